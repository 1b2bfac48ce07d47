// Small people, each copied from a picture that already faces their way. Without a GPU, turning a
// sprite costs several times as much as copying one.

import { newContext } from './canvas.js';
import { drawSprite, REACH } from './sprites.js';

/**
 * @import {Actor} from './actors.js'
 * @import {Frame} from './canvas.js'
 * @import {Figure} from './figures/parts.js'
 */

// Headings and sizes are few, so that zooming and turning soon find every picture painted.
const HEADINGS = 32;
const SIZES_PER_DOUBLING = 8;

/** @type {WeakMap<Figure, Map<string, HTMLCanvasElement>>} */
const pictures = new WeakMap();

/**
 * Draws on a whole device pixel.
 * @param {Frame} frame @param {Actor} actor @param {Figure} figure @param {number} radius
 */
export function drawRotatedPerson(frame, actor, figure, radius) {
    const { ctx, camera, pixelRatio } = frame;
    const { camp } = actor.entity;
    const turn = Math.round((actor.heading / 360) * HEADINGS) & (HEADINGS - 1);
    const size = Math.round(SIZES_PER_DOUBLING * Math.log2(radius * pixelRatio));
    const key = `${camp} ${turn} ${size}`;
    let painted = pictures.get(figure);
    if (!painted) pictures.set(figure, painted = new Map());
    let picture = painted.get(key);
    if (!picture) {
        picture = paint(figure, camp, (turn * 360) / HEADINGS, 2 ** (size / SIZES_PER_DOUBLING));
        painted.set(key, picture);
    }
    const { x, y } = camera.toScreen(actor);
    const side = picture.width;
    ctx.drawImage(picture, Math.round(x * pixelRatio - side / 2) / pixelRatio,
        Math.round(y * pixelRatio - side / 2) / pixelRatio, side / pixelRatio, side / pixelRatio);
}

/**
 * @param {Figure} figure @param {string} camp @param {number} heading
 * @param {number} radius In device pixels.
 */
function paint(figure, camp, heading, radius) {
    const half = Math.ceil(REACH * radius);
    const sheet = { ctx: newContext(2 * half, 2 * half), pixelRatio: 1 };
    drawSprite(sheet, figure, camp, { x: half, y: half }, heading, radius);
    return sheet.ctx.canvas;
}
