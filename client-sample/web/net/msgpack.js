// The part of msgpack that the protocol uses: everything but binary and extension types.

const textEncoder = new TextEncoder();
const textDecoder = new TextDecoder('utf-8', { ignoreBOM: true });

class Reader {
    /** @param {Uint8Array} bytes */
    constructor(bytes) {
        this.bytes = bytes;
        this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
        this.at = 0;
    }

    /** Steps over some bytes and returns where they start. @param {number} count */
    take(count) {
        if (this.at + count > this.bytes.length) throw new Error('the message is cut short');
        this.at += count;
        return this.at - count;
    }

    /** @returns {any} */
    value() {
        const tag = this.bytes[this.take(1)];
        if (tag < 0x80) return tag;
        if (tag < 0x90) return this.map(tag - 0x80);
        if (tag < 0xa0) return this.array(tag - 0x90);
        if (tag < 0xc0) return this.text(tag - 0xa0);
        if (tag >= 0xe0) return tag - 0x100;
        return this.longValue(tag);
    }

    /** @param {number} tag */
    longValue(tag) {
        const { view } = this;
        switch (tag) {
            case 0xc0: return null;
            case 0xc2: return false;
            case 0xc3: return true;
            case 0xca: return view.getFloat32(this.take(4));
            case 0xcb: return view.getFloat64(this.take(8));
            case 0xcc: return view.getUint8(this.take(1));
            case 0xcd: return view.getUint16(this.take(2));
            case 0xce: return view.getUint32(this.take(4));
            case 0xcf: return Number(view.getBigUint64(this.take(8)));
            case 0xd0: return view.getInt8(this.take(1));
            case 0xd1: return view.getInt16(this.take(2));
            case 0xd2: return view.getInt32(this.take(4));
            case 0xd3: return Number(view.getBigInt64(this.take(8)));
            case 0xd9: return this.text(view.getUint8(this.take(1)));
            case 0xda: return this.text(view.getUint16(this.take(2)));
            case 0xdb: return this.text(view.getUint32(this.take(4)));
            case 0xdc: return this.array(view.getUint16(this.take(2)));
            case 0xdd: return this.array(view.getUint32(this.take(4)));
            case 0xde: return this.map(view.getUint16(this.take(2)));
            case 0xdf: return this.map(view.getUint32(this.take(4)));
            default: throw new Error(`the protocol does not use the tag 0x${tag.toString(16)}`);
        }
    }

    /** @param {number} size */
    text(size) {
        const start = this.take(size);
        return textDecoder.decode(this.bytes.subarray(start, start + size));
    }

    /** @param {number} count */
    array(count) {
        const items = [];
        for (let i = 0; i < count; i++) items.push(this.value());
        return items;
    }

    /** Built from entries, so that "__proto__" is an ordinary key. @param {number} count */
    map(count) {
        const entries = [];
        for (let i = 0; i < count; i++) entries.push([this.value(), this.value()]);
        return Object.fromEntries(entries);
    }
}

/** Throws if the bytes are not msgpack. @param {Uint8Array} bytes */
export function decode(bytes) {
    return new Reader(bytes).value();
}

/** @param {number[]} out @param {number} tag @param {number} value @param {number} size */
function writeTagged(out, tag, value, size) {
    out.push(tag);
    for (let i = size - 1; i >= 0; i--) out.push((value >>> (8 * i)) & 0xff);
}

/** @param {number[]} out @param {number} value */
function writeNumber(out, value) {
    if (!Number.isInteger(value) || value < -32 || value > 0xffffffff) {
        const view = new DataView(new ArrayBuffer(8));
        view.setFloat64(0, value);
        out.push(0xcb, ...new Uint8Array(view.buffer));
    } else if (value < 0x80) {
        out.push(value & 0xff);
    } else if (value <= 0xffff) {
        writeTagged(out, 0xcd, value, 2);
    } else {
        writeTagged(out, 0xce, value, 4);
    }
}

/** @param {number[]} out @param {number} count @param {number} shortTag @param {number} longTag */
function writeCount(out, count, shortTag, longTag) {
    if (count < 16) out.push(shortTag + count);
    else writeTagged(out, longTag, count, 4);
}

/** @param {number[]} out @param {unknown} value */
function write(out, value) {
    if (value === null || value === undefined) {
        out.push(0xc0);
    } else if (typeof value === 'boolean') {
        out.push(value ? 0xc3 : 0xc2);
    } else if (typeof value === 'number') {
        writeNumber(out, value);
    } else if (typeof value === 'string') {
        const bytes = textEncoder.encode(value);
        writeCount(out, bytes.length, 0xa0, 0xdb);
        for (const byte of bytes) out.push(byte);
    } else if (Array.isArray(value)) {
        writeCount(out, value.length, 0x90, 0xdd);
        for (const item of value) write(out, item);
    } else {
        const entries = Object.entries(value);
        writeCount(out, entries.length, 0x80, 0xdf);
        for (const item of entries.flat()) write(out, item);
    }
}

/** @param {unknown} value */
export function encode(value) {
    /** @type {number[]} */
    const out = [];
    write(out, value);
    return Uint8Array.from(out);
}
