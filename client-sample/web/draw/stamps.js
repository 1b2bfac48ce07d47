// Small shapes that repeat across the map. Copying one is far cheaper than tracing it again.

import { newPen } from './canvas.js';

/**
 * @import {Frame, Pen} from './canvas.js'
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
 * @param {(pen: Pen, centre: Vec) => void} paint
 */
export function drawStamp({ pen, pixelRatio, camera: { zoom } }, name, centre, reach, paint) {
    if (reach > MAX_REACH_PX) {
        paint(pen, centre);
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
    pen.drawImage(stamp, x - half, y - half, 2 * half, 2 * half);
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
 * @param {(pen: Pen, centre: Vec) => void} paint
 */
function paintStamp(half, pixelRatio, paint) {
    const side = Math.round(2 * half * pixelRatio);
    const pen = newPen(side, side);
    pen.scale(pixelRatio, pixelRatio);
    pen.lineJoin = 'round';
    paint(pen, { x: half, y: half });
    return pen.canvas;
}
