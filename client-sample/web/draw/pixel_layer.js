// A clear sheet whose pixels are written one by one, and which is then laid on the picture at once.
// Each canvas call costs more than a small shape's few pixels do, and a crowd needs thousands.

import { fitCanvas, newContext } from './canvas.js';

/** @import {Context} from './canvas.js' */

// Only the strips that were written to are cleared and copied.
const STRIP_ROWS = 16;

const channels = new Uint8Array(4);
const packed = new Int32Array(channels.buffer);

/** A colour as one pixel, in this machine's byte order. @param {string} colour As #rrggbb. */
export function inkOf(colour) {
    const rgb = parseInt(colour.slice(1), 16);
    channels.set([rgb >> 16, rgb >> 8, rgb, 255]);
    return packed[0];
}

/** @param {number} ink @param {number} alpha */
export function faded(ink, alpha) {
    packed[0] = ink;
    channels[3] = Math.round(255 * alpha);
    return packed[0];
}

/** Works in device pixels. What is written replaces what was there, and is cut at the edges. */
export class PixelLayer {
    #ctx = newContext(1, 1);
    #image = new ImageData(1, 1);
    #pixels = new Int32Array(this.#image.data.buffer);
    #width = 1;
    #height = 1;
    /** For each strip, the first column that was written to and the one after the last. */
    #lefts = Int32Array.of(1);
    #rights = Int32Array.of(0);

    /** Clears the layer, at a canvas's size. @param {{width: number, height: number}} size */
    clear({ width, height }) {
        if (width !== this.#width || height !== this.#height) this.#resize(width, height);
        this.#eachStrip((left, top, columns, rows) => {
            for (let start = top * width + left; rows > 0; rows--, start += width) {
                this.#pixels.fill(0, start, start + columns);
            }
        });
        this.#lefts.fill(width);
        this.#rights.fill(0);
    }

    /**
     * All in whole pixels.
     * @param {number} x @param {number} y @param {number} width @param {number} height
     * @param {number} ink
     */
    fillRect(x, y, width, height, ink) {
        const left = Math.max(x, 0);
        const right = Math.min(x + width, this.#width);
        const bottom = Math.min(y + height, this.#height);
        if (left >= right) return;
        const pixels = this.#pixels;
        for (let row = Math.max(y, 0); row < bottom; row++) {
            const start = row * this.#width;
            for (let column = left; column < right; column++) pixels[start + column] = ink;
            const strip = Math.floor(row / STRIP_ROWS);
            if (left < this.#lefts[strip]) this.#lefts[strip] = left;
            if (right > this.#rights[strip]) this.#rights[strip] = right;
        }
    }

    /**
     * @param {number} x @param {number} y @param {number} dx @param {number} dy
     * @param {number} width In whole pixels. @param {number} ink
     */
    drawLine(x, y, dx, dy, width, ink) {
        const steps = Math.max(Math.ceil(Math.abs(dx)), Math.ceil(Math.abs(dy)), 1);
        for (let step = 0; step <= steps; step++) {
            this.fillRect(Math.round(x + (dx * step) / steps - width / 2),
                Math.round(y + (dy * step) / steps - width / 2), width, width, ink);
        }
    }

    /** @param {Context} ctx */
    layOn(ctx) {
        // In two passes, because a canvas that has been drawn from is copied when it next changes.
        this.#eachStrip((...box) => this.#ctx.putImageData(this.#image, 0, 0, ...box));
        ctx.save();
        ctx.resetTransform();
        this.#eachStrip((...box) => ctx.drawImage(this.#ctx.canvas, ...box, ...box));
        ctx.restore();
    }

    /** @param {number} width @param {number} height */
    #resize(width, height) {
        fitCanvas(this.#ctx, width, height);
        this.#image = new ImageData(width, height);
        this.#pixels = new Int32Array(this.#image.data.buffer);
        this.#width = width;
        this.#height = height;
        this.#lefts = new Int32Array(Math.ceil(height / STRIP_ROWS));
        this.#rights = new Int32Array(this.#lefts.length);
    }

    /** @param {(left: number, top: number, columns: number, rows: number) => void} visit */
    #eachStrip(visit) {
        this.#lefts.forEach((left, strip) => {
            const top = strip * STRIP_ROWS;
            const columns = this.#rights[strip] - left;
            if (columns > 0) visit(left, top, columns, Math.min(STRIP_ROWS, this.#height - top));
        });
    }
}
