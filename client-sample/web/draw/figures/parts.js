// What figures are made of. A figure is seen from above, has a radius of about 1, and faces +x.
// Red's shapes are pointed and blue's are round, so that colour is not the only difference.

import { fill, INK, stroke, traceCircle, tracePolygon } from '../canvas.js';

/**
 * @import {Colours, Context} from '../canvas.js'
 * @typedef {Colours & {isPointed: boolean, outline: number}} Style
 * @typedef {(ctx: Context, style: Style) => void} Figure
 */

export const CENTRE = { x: 0, y: 0 };
export const STEEL = '#9aa1ac';
export const OLIVE = '#55673a';

/** @param {Context} ctx @param {Style} style @param {string} colour */
export function solid(ctx, style, colour) {
    stroke(ctx, INK, 2 * style.outline);
    fill(ctx, colour);
}

/** @param {Context} ctx @param {number[]} box x, y, width and height. @param {number} rounding */
export function traceBar(ctx, [x, y, width, height], rounding = 0.06) {
    ctx.beginPath();
    ctx.roundRect(x, y, width, height, rounding);
}

/** @param {Context} ctx @param {number[]} half One side's corners, from nose to tail. */
export function traceMirrored(ctx, half) {
    const other = [];
    for (let i = half.length - 2; i >= 0; i -= 2) other.push(half[i], -half[i + 1]);
    tracePolygon(ctx, [...half, ...other]);
}

/** @param {Context} ctx @param {Style} style @param {number} size */
export function traceBadge(ctx, { isPointed }, size) {
    if (isPointed) traceMirrored(ctx, [1.2 * size, 0, -0.8 * size, 1.05 * size]);
    else traceCircle(ctx, CENTRE, 0.88 * size);
}

/** One figure on top of another. @param {Figure[]} figures @returns {Figure} */
export function stacked(...figures) {
    return (ctx, style) => figures.forEach((figure) => figure(ctx, style));
}

/** Moved along x, and scaled. @param {Figure} figure @param {number} x @param {number} size */
export function placed(figure, x, size) {
    return /** @type {Figure} */ ((ctx, style) => {
        ctx.save();
        ctx.transform(size, 0, 0, size, x, 0);
        figure(ctx, { ...style, outline: style.outline / size });
        ctx.restore();
    });
}
