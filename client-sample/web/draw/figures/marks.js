// The coloured signs that tell apart types whose bodies are the same.

import { fill, traceCircle, tracePolygon } from '../canvas.js';
import { CENTRE, solid } from './parts.js';

/** @import {Figure} from './parts.js' */

const CROSS = [1, 0.36, 0.36, 0.36, 0.36, 1, -0.36, 1, -0.36, 0.36, -1, 0.36, -1, -0.36, -0.36,
    -0.36, -0.36, -1, 0.36, -1, 0.36, -0.36, 1, -0.36];

// Corners, or none for a disc.
const SHAPES = [
    [0.6, 1, -1.1, 0, 0.6, -1],
    [0.7, 0.8, -0.7, 0.8, -0.7, -0.8, 0.7, -0.8],
    [1.1, 0, 0, 1, -1.1, 0, 0, -1],
    null,
];

// None is near a camp's red or blue.
const COLOURS = ['#ffffff', '#ffd21f', '#1b1d24', '#4ff06a', '#f28bff', '#4ff2e6', '#c98a3a'];

/** The numbers of the marks that say what a person is for. */
export const Mark = Object.freeze({ HEALS: 0, PIERCES: 1, SNIPES: 2, THROWS: 3, OTHER: 4 });

/**
 * The two lists' lengths share no factor, so every pairing is used. Later marks add a dot.
 * @param {number} number
 */
export function markOf(number) {
    const corners = number === Mark.HEALS ? CROSS : SHAPES[number % SHAPES.length];
    const round = Math.floor(number / (SHAPES.length * COLOURS.length));
    return /** @type {Figure} */ ((ctx, style) => {
        if (corners) tracePolygon(ctx, corners);
        else traceCircle(ctx, CENTRE, 0.82);
        solid(ctx, { ...style, outline: 0.7 * style.outline }, COLOURS[number % COLOURS.length]);
        if (round === 0) return;
        traceCircle(ctx, CENTRE, 0.42);
        fill(ctx, COLOURS[(number + round) % COLOURS.length]);
    });
}
