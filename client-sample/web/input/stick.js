// A thumb stick that appears wherever the thumb comes down.

import { pixelOf } from './navigation.js';

const THROW_PX = 48;

export class Stick {
    /** How far the stick is pushed, up to a length of 1. */
    push = { x: 0, y: 0 };

    /** @type {number | null} */
    #pointer = null;
    #centre = { x: 0, y: 0 };
    #base;

    /** @param {HTMLElement} base @param {() => void} [onLift] Called while `push` still holds. */
    constructor(base, onLift) {
        this.#base = base;
        addEventListener('pointermove', (event) => this.#move(event));
        addEventListener('pointerup', (event) => {
            if (event.pointerId === this.#pointer) onLift?.();
            this.#release(event);
        });
        addEventListener('pointercancel', (event) => this.#release(event));
    }

    /** @param {PointerEvent} event */
    grab(event) {
        if (this.#pointer !== null) return;
        this.#pointer = event.pointerId;
        this.#centre = pixelOf(event);
        this.#base.style.translate = `${this.#centre.x}px ${this.#centre.y}px`;
        this.#base.hidden = false;
        this.#move(event);
    }

    /** @param {PointerEvent} event */
    #move(event) {
        if (event.pointerId !== this.#pointer) return;
        const dx = event.clientX - this.#centre.x;
        const dy = event.clientY - this.#centre.y;
        const reach = Math.max(Math.hypot(dx, dy), THROW_PX);
        this.push = { x: dx / reach, y: dy / reach };
        const knob = /** @type {HTMLElement} */ (this.#base.firstElementChild);
        knob.style.translate = `${this.push.x * THROW_PX}px ${this.push.y * THROW_PX}px`;
    }

    /** @param {PointerEvent} event */
    #release(event) {
        if (event.pointerId !== this.#pointer) return;
        this.#pointer = null;
        this.push = { x: 0, y: 0 };
        this.#base.hidden = true;
    }
}
