// Which snapshot packets to ack, and when.

const INTERVAL_MS = 150;
const MAX_UNACKED = 32;
const REPEAT_FOR_MS = 1000;
const MAX_RANGES = 64;

export class Acks {
    /** @type {{sequence: number, atMs: number}[]} */
    #recent = [];
    #unacked = 0;
    #sentAtMs = -Infinity;

    /**
     * Notes a packet, and returns the ranges to send if an ack is due. Packets set the pace and
     * not a timer, because browsers slow the timers of a hidden tab.
     * @param {number} sequence @param {number} nowMs
     */
    add(sequence, nowMs) {
        this.#recent.push({ sequence, atMs: nowMs });
        if (++this.#unacked < MAX_UNACKED && nowMs - this.#sentAtMs < INTERVAL_MS) return null;
        const ranges = this.#ranges();
        this.#recent = this.#recent.filter(({ atMs }) => nowMs - atMs < REPEAT_FOR_MS);
        this.#unacked = 0;
        this.#sentAtMs = nowMs;
        return ranges;
    }

    #ranges() {
        /** @type {[first: number, count: number][]} */
        const ranges = [];
        for (const { sequence } of this.#recent) {
            const last = ranges.at(-1);
            if (last && last[0] + last[1] === sequence) last[1]++;
            else ranges.push([sequence, 1]);
        }
        return ranges.slice(-MAX_RANGES).flat();
    }
}
