// Text on the map. Labels are gathered first, and one that finds no free place is left out.

import { overlap } from '../model/geometry.js';
import { fill, INK } from './canvas.js';

/**
 * @import {Context} from './canvas.js'
 * @import {Box, Vec} from '../model/geometry.js'
 */

const FONT = '600 11px system-ui, sans-serif';
const HEIGHT_PX = 17;
const PADDING_PX = 6;
const MAX_TEXT_PX = 260;
const MAX_LABELS = 120;

export class Labels {
    /** @type {{text: string, colour: string, places: Vec[]}[]} The earlier, the more important. */
    #wanted = [];

    /** @param {string} text @param {string} colour @param {Vec[]} places Pixels, best first. */
    add(text, colour, ...places) {
        if (this.#wanted.length < MAX_LABELS) this.#wanted.push({ text, colour, places });
    }

    /** @param {Context} ctx */
    draw(ctx) {
        ctx.font = FONT;
        ctx.textAlign = 'left';
        ctx.textBaseline = 'middle';
        /** @type {Box[]} */
        const taken = [];
        for (const { text, colour, places } of this.#wanted) {
            const width = Math.min(ctx.measureText(text).width, MAX_TEXT_PX) + 2 * PADDING_PX;
            const box = places.map((place) => boxAround(place, width))
                .find((candidate) => !taken.some((other) => overlap(candidate, other)));
            if (!box) continue;
            taken.push(box);
            ctx.beginPath();
            ctx.roundRect(box.left, box.top, width, HEIGHT_PX, 5);
            fill(ctx, INK, 0.78);
            ctx.fillStyle = colour;
            ctx.fillText(text, box.left + PADDING_PX, box.top + HEIGHT_PX / 2 + 0.5, MAX_TEXT_PX);
        }
    }
}

/** @param {Vec} centre @param {number} width @returns {Box} */
function boxAround({ x, y }, width) {
    const left = x - width / 2;
    const top = y - HEIGHT_PX / 2;
    return { left, top, right: left + width, bottom: top + HEIGHT_PX };
}
