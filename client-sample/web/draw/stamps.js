// Small shapes that repeat across the map. Copying one is far cheaper than tracing it again.

import { newContext } from './canvas.js';

/**
 * @import {Frame, Context} from './canvas.js'
 * @import {Vec} from '../model/geometry.js'
 */

// Few larger shapes fit on the screen, and copying their empty middles would cost more.
const MAX_REACH_PX = 32;

/** @type {Map<string, HTMLCanvasElement>} */
const stamps = new Map();
let stampedAt = { zoom: 0, pixelRatio: 0 };

/**
 * @param {Frame} frame @param {string} name The same for all that look the same at one zoom.
 * @param {Vec} centre @param {number} reach In pixels, from the centre.
 * @param {(ctx: Context, centre: Vec) => void} paint
 */
export function drawStamp({ ctx, pixelRatio, camera: { zoom } }, name, centre, reach, paint) {
    if (reach > MAX_REACH_PX) {
        paint(ctx, centre);
        return;
    }
    if (zoom !== stampedAt.zoom || pixelRatio !== stampedAt.pixelRatio) {
        stamps.clear();
        stampedAt = { zoom, pixelRatio };
    }
    const key = `${name} ${reach}`;
    const half = Math.ceil(reach * pixelRatio) / pixelRatio;
    let stamp = stamps.get(key);
    if (!stamp) stamps.set(key, stamp = paintStamp(half, pixelRatio, paint));
    const { x, y } = snapped(centre, pixelRatio);
    ctx.drawImage(stamp, x - half, y - half, 2 * half, 2 * half);
}

/** Where a stamp goes: on a whole device pixel. @param {Vec} pixel @param {number} pixelRatio */
export function snapped({ x, y }, pixelRatio) {
    return {
        x: Math.round(x * pixelRatio) / pixelRatio,
        y: Math.round(y * pixelRatio) / pixelRatio,
    };
}

/**
 * @param {number} half Of its side. @param {number} pixelRatio
 * @param {(ctx: Context, centre: Vec) => void} paint
 */
function paintStamp(half, pixelRatio, paint) {
    const side = Math.round(2 * half * pixelRatio);
    const ctx = newContext(side, side);
    ctx.scale(pixelRatio, pixelRatio);
    ctx.lineJoin = 'round';
    paint(ctx, { x: half, y: half });
    return ctx.canvas;
}
