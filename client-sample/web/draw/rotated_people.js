// Small people, each copied from a picture that already faces their way. Without a GPU, turning a
// sprite costs several times as much as copying one.

import { newContext } from './canvas.js';
import { drawSprite, REACH } from './sprites.js';

/**
 * @import {Actor} from './actors.js'
 * @import {Frame} from './canvas.js'
 * @import {Entity} from '../model/entity.js'
 */

// Headings and sizes are few, so that zooming and turning soon find every picture painted.
const HEADINGS = 32;
const SIZES_PER_DOUBLING = 8;

/** @type {Map<string, HTMLCanvasElement>} */
const pictures = new Map();

/**
 * Draws on a whole device pixel.
 * @param {Frame} frame @param {Actor} actor @param {number} radius
 */
export function drawRotatedPerson(frame, actor, radius) {
    const { ctx, camera, pixelRatio } = frame;
    const { entity } = actor;
    const turn = Math.round((actor.heading / 360) * HEADINGS) & (HEADINGS - 1);
    const size = Math.round(SIZES_PER_DOUBLING * Math.log2(radius * pixelRatio));
    const key = `${entity.kind} ${entity.camp} ${entity.item} ${turn} ${size}`;
    let picture = pictures.get(key);
    if (!picture) {
        picture = paint(frame, entity, (turn * 360) / HEADINGS, 2 ** (size / SIZES_PER_DOUBLING));
        pictures.set(key, picture);
    }
    const { x, y } = camera.toScreen(actor);
    const side = picture.width;
    ctx.drawImage(picture, Math.round(x * pixelRatio - side / 2) / pixelRatio,
        Math.round(y * pixelRatio - side / 2) / pixelRatio, side / pixelRatio, side / pixelRatio);
}

/**
 * @param {Frame} frame @param {Entity} entity @param {number} heading
 * @param {number} radius In device pixels.
 */
function paint(frame, { kind, camp, item }, heading, radius) {
    const half = Math.ceil(REACH * radius);
    const sheet = { ...frame, ctx: newContext(2 * half, 2 * half), pixelRatio: 1 };
    for (const name of [item, kind]) {
        drawSprite(sheet, name, camp, { x: half, y: half }, heading, radius);
    }
    return sheet.ctx.canvas;
}
