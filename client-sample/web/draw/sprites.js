// Figures, painted once for each camp and size, and then copied.

import { RADIANS } from '../model/geometry.js';
import { coloursOf, newContext } from './canvas.js';

/**
 * @import {Frame} from './canvas.js'
 * @import {Figure} from './figures/parts.js'
 * @import {Vec} from '../model/geometry.js'
 * @typedef {'live' | 'dead' | 'shadow'} Tint
 */

// How far a figure may reach, in radii.
export const REACH = 2.3;

/** @type {Record<Tint, string | null>} */
const TINTS = { live: null, dead: '#26262bb8', shadow: '#10141c' };

/** @type {WeakMap<Figure, Map<string, HTMLCanvasElement>>} */
const sprites = new WeakMap();

/** @param {Figure} figure @param {string} camp @param {Tint} tint @param {number} radius */
function paintSprite(figure, camp, tint, radius) {
    const ctx = newContext(2 * REACH * radius, 2 * REACH * radius);
    const scale = ctx.canvas.width / (2 * REACH);
    ctx.setTransform(scale, 0, 0, scale, REACH * scale, REACH * scale);
    ctx.lineJoin = ctx.lineCap = 'round';
    const outline = Math.min(0.035 + 0.9 / radius, 0.2);
    figure(ctx, { ...coloursOf(camp), isPointed: camp === 'red', outline });

    const colour = TINTS[tint];
    if (colour) {
        ctx.globalCompositeOperation = 'source-atop';
        ctx.fillStyle = colour;
        ctx.fillRect(-REACH, -REACH, 2 * REACH, 2 * REACH);
    }
    return ctx.canvas;
}

/**
 * @param {Pick<Frame, 'ctx' | 'pixelRatio'>} frame @param {Figure} figure @param {string} camp
 * @param {Vec} pixel @param {number} heading @param {number} radius In pixels. @param {Tint} tint
 */
export function drawSprite(frame, figure, camp, pixel, heading, radius, tint = 'live') {
    const { ctx, pixelRatio } = frame;
    // Painted a little large and in few sizes: turning blurs, and zooming must not fill the cache.
    const size = Math.ceil(2 * Math.log2(radius * pixelRatio * 1.2));
    const key = `${camp} ${tint} ${size}`;
    let painted = sprites.get(figure);
    if (!painted) sprites.set(figure, painted = new Map());
    let sprite = painted.get(key);
    if (!sprite) painted.set(key, sprite = paintSprite(figure, camp, tint, 2 ** (size / 2)));

    const cos = Math.cos(heading * RADIANS) * radius * pixelRatio;
    const sin = Math.sin(heading * RADIANS) * radius * pixelRatio;
    ctx.setTransform(cos, sin, -sin, cos, pixel.x * pixelRatio, pixel.y * pixelRatio);
    ctx.drawImage(sprite, -REACH, -REACH, 2 * REACH, 2 * REACH);
    ctx.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
}
