// The tick on screen: it runs evenly, and follows the ticks that arrive unevenly.

import { easing, mix } from './geometry.js';
import { TICK_RATE } from './messages.js';

// The clock runs a little behind the newest snapshot, so that less has to be guessed.
const BEHIND_TICKS = 1;
const MAX_GUESS_S = 0.3;
const CATCH_UP_S = 0.25;
const JUMP_S = 0.5;
const MEASURE_OVER_S = 1;

export class Clock {
    tick = 0;

    /** The rate is measured, because a server can run faster or slower than real time. */
    #ticksPerSecond = TICK_RATE;
    #newest = { tick: 0, at: -Infinity };
    #measuredFrom = this.#newest;
    /** @type {number | null} */
    #speed = null;

    /** A replay says how fast it runs, and 0 while it stands. @param {number | null} speed */
    setSpeed(speed) {
        if (speed === this.#speed) return;
        this.#speed = speed;
        if (speed) this.#ticksPerSecond = speed * TICK_RATE;
        this.#measuredFrom = { tick: 0, at: -Infinity };
    }

    /** @param {number} tick Of a snapshot. @param {number} now In seconds. */
    hear(tick, now) {
        if (tick <= this.#newest.tick) return;
        this.#newest = { tick, at: now };
        const span = now - this.#measuredFrom.at;
        if (span < MEASURE_OVER_S) return;
        if (span < 3 * MEASURE_OVER_S) {
            const measured = (tick - this.#measuredFrom.tick) / span;
            this.#ticksPerSecond = mix(this.#ticksPerSecond, measured, 0.5);
        }
        this.#measuredFrom = this.#newest;
    }

    /** @param {number} now @param {number} seconds Since the last frame. */
    advance(now, seconds) {
        if (this.#speed === 0) {
            this.hold();
            return;
        }
        const rate = this.#ticksPerSecond;
        const silence = now - this.#newest.at;
        const target = this.#newest.tick + Math.min(silence, MAX_GUESS_S) * rate - BEHIND_TICKS;
        if (silence < MAX_GUESS_S) this.tick += seconds * rate;
        const isFarOff = Math.abs(target - this.tick) > JUMP_S * rate;
        this.tick = mix(this.tick, target, isFarOff ? 1 : easing(seconds, CATCH_UP_S));
    }

    /** Stops at the newest tick, for a world that stands still. */
    hold() {
        this.tick = this.#newest.tick;
    }
}
