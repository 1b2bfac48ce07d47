// What each thing looks like from above. A figure has a radius of about 1, and faces +x.
// Red's shapes are pointed and blue's are round, so that colour is not the only difference.

import { RADIANS } from '../model/geometry.js';
import {
    coloursOf, fill, INK, newContext, stroke, traceCircle, traceLine, tracePolygon,
} from './canvas.js';

/**
 * @import {Colours, Frame, Context} from './canvas.js'
 * @import {Vec} from '../model/geometry.js'
 * @typedef {Colours & {isPointed: boolean, outline: number}} Style
 * @typedef {(ctx: Context, style: Style) => void} Figure
 * @typedef {'live' | 'dead' | 'shadow'} Look
 */

// How far a figure may reach, in radii.
export const REACH = 2.3;
const CENTRE = { x: 0, y: 0 };

/** @param {Context} ctx @param {Style} style @param {string} colour */
function solid(ctx, style, colour) {
    stroke(ctx, INK, 2 * style.outline);
    fill(ctx, colour);
}

/** @param {Context} ctx @param {number[]} box x, y, width and height. @param {number} rounding */
function traceBar(ctx, [x, y, width, height], rounding = 0.06) {
    ctx.beginPath();
    ctx.roundRect(x, y, width, height, rounding);
}

/** @param {Context} ctx @param {number[]} half One side's corners, from nose to tail. */
function traceMirrored(ctx, half) {
    const other = [];
    for (let i = half.length - 2; i >= 0; i -= 2) other.push(half[i], -half[i + 1]);
    tracePolygon(ctx, [...half, ...other]);
}

/** @param {Context} ctx @param {Style} style @param {number} size */
function traceBadge(ctx, { isPointed }, size) {
    if (isPointed) traceMirrored(ctx, [1.2 * size, 0, -0.8 * size, 1.05 * size]);
    else traceCircle(ctx, CENTRE, 0.88 * size);
}

/** @type {Figure} */
function soldier(ctx, style) {
    traceBadge(ctx, style, 1);
    solid(ctx, style, style.main);
    traceCircle(ctx, { x: style.isPointed ? -0.12 : 0, y: 0 }, 0.36);
    fill(ctx, style.light);
}

/** @type {Figure} */
function guard(ctx, style) {
    traceBadge(ctx, style, 1.12);
    solid(ctx, style, '#ffffff');
    traceBadge(ctx, style, 0.72);
    fill(ctx, style.main);
    traceCircle(ctx, CENTRE, 0.24);
    fill(ctx, INK);
}

/** @type {Figure} */
function corpse(ctx, style) {
    traceBadge(ctx, style, 0.95);
    fill(ctx, style.dark);
    for (const side of [-0.32, 0.32]) {
        traceLine(ctx, [{ x: -0.37, y: side }, { x: 0.27, y: -side }]);
        stroke(ctx, style.light, 0.18);
    }
}

/** @type {Figure} */
function rifle(ctx, style) {
    traceBar(ctx, [0, 0.2, 1.9, 0.2]);
    stroke(ctx, INK, 1.4 * style.outline);
    fill(ctx, '#9aa1ac');
}

/** @type {Figure} */
function launcher(ctx, style) {
    traceBar(ctx, [-1.2, 0.4, 2.6, 0.5]);
    solid(ctx, style, '#55673a');
    tracePolygon(ctx, [1.35, 0.3, 2.05, 0.65, 1.35, 1]);
    solid(ctx, style, '#ffd75e');
}

/** @type {Figure} */
function medkit(ctx, style) {
    traceBar(ctx, [0.75, -0.55, 1.1, 1.1], 0.15);
    solid(ctx, style, '#ffffff');
    ctx.fillStyle = '#14a356';
    ctx.fillRect(0.88, -0.14, 0.84, 0.28);
    ctx.fillRect(1.16, -0.42, 0.28, 0.84);
}

/** @type {Figure} */
function drone(ctx, style) {
    for (const rotor of [[1, 1], [1, -1], [-1, 1], [-1, -1]]) {
        const hub = { x: 0.8 * rotor[0], y: 0.8 * rotor[1] };
        traceCircle(ctx, hub, 0.52);
        fill(ctx, style.light, 0.7);
        stroke(ctx, INK, style.outline);
        traceLine(ctx, [CENTRE, hub]);
        stroke(ctx, INK, 0.2);
    }
    traceBadge(ctx, style, 0.62);
    solid(ctx, style, style.main);
}

/** @type {Figure} */
function hull(ctx, style) {
    for (const y of [-0.88, 0.46]) {
        traceBar(ctx, [-1.12, y, 2.24, 0.42], 0.14);
        solid(ctx, style, '#30333a');
        ctx.fillStyle = '#585c64';
        for (let x = -1; x < 1; x += 0.24) ctx.fillRect(x, y + 0.04, 0.08, 0.34);
    }
    if (style.isPointed) traceMirrored(ctx, [1.3, 0, 0.75, 0.6, -1, 0.6]);
    else traceBar(ctx, [-1, -0.6, 2.1, 1.2], 0.35);
    solid(ctx, style, style.dark);
    fill(ctx, style.main, 0.55);
    ctx.fillStyle = '#00000055';
    for (const x of [-0.9, -0.76]) ctx.fillRect(x, -0.35, 0.07, 0.7);
}

/** @type {Figure} */
function turret(ctx, style) {
    traceBar(ctx, [0, -0.09, 1.85, 0.18]);
    solid(ctx, style, style.light);
    traceBadge(ctx, style, 0.66);
    solid(ctx, style, style.main);
    traceCircle(ctx, { x: -0.12, y: 0 }, 0.19);
    fill(ctx, style.light);
}

/** @type {Figure} */
function aircraft(ctx, style) {
    if (style.isPointed) {
        traceMirrored(ctx, [0.9, 0, -0.75, 1.15, -1, 1.15, -0.75, 0.25, -1.25, 0.4, -1.1, 0]);
        solid(ctx, style, style.main);
    } else {
        traceBar(ctx, [-1.2, -0.55, 0.34, 1.1], 0.17);
        solid(ctx, style, style.main);
        traceBar(ctx, [-0.15, -1.35, 0.6, 2.7], 0.3);
        solid(ctx, style, style.main);
    }
    traceMirrored(ctx, [1.45, 0, 0.85, 0.2, -0.4, 0.2, -1.2, 0.08]);
    solid(ctx, style, style.dark);
    traceBar(ctx, [0.35, -0.11, 0.55, 0.22], 0.11);
    fill(ctx, style.light);
}

/** @type {Figure} */
function missile(ctx, style) {
    tracePolygon(ctx, [-0.9, -0.3, -2.2, 0, -0.9, 0.3]);
    fill(ctx, '#ffb02e');
    traceMirrored(ctx, [1.3, 0, 0.8, 0.22, -0.5, 0.22, -1, 0.55]);
    solid(ctx, style, '#f4f1e8');
}

/** @type {Figure} */
function shell(ctx) {
    traceMirrored(ctx, [0.7, 0, 0.3, 0.4, -2.2, 0]);
    fill(ctx, '#ff9d2e');
    traceCircle(ctx, { x: 0.2, y: 0 }, 0.35);
    fill(ctx, '#fffbe0');
}

/** @type {Figure} */
function crate(ctx) {
    traceBar(ctx, [-0.7, -0.7, 2, 2]);
    fill(ctx, '#1a2030', 0.25);
    traceBar(ctx, [-0.92, -0.92, 1.84, 1.84]);
    fill(ctx, '#c9954f');
    stroke(ctx, '#66431c', 0.18);
    tracePolygon(ctx, [-0.85, -0.85, 0.85, 0.85, 0.85, -0.85, -0.85, 0.85]);
    stroke(ctx, '#7d5526', 0.16);
}

/** @type {Figure} */
function splinters(ctx) {
    const planks = [[-0.9, -0.6, 1, 0.3], [0.7, -0.8, -0.2, 1], [-0.6, 0.9, 0.9, -0.5]];
    for (const [x, y, dx, dy] of planks) {
        traceLine(ctx, [{ x, y }, { x: x + dx, y: y + dy }]);
        stroke(ctx, '#8a6535', 0.25, 0.8);
    }
}

/** @type {Record<string, Figure | undefined>} */
const FIGURES = {
    soldier, guard, corpse, rifle, launcher, medkit, drone, hull, turret, aircraft, missile, shell,
    crate, splinters,
};

/** @type {Record<Look, string | null>} */
const TINTS = { live: null, dead: '#26262bb8', shadow: '#10141c' };

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** @param {string} name @param {string} camp @param {Look} look @param {number} radius */
function paintSprite(name, camp, look, radius) {
    const ctx = newContext(2 * REACH * radius, 2 * REACH * radius);
    const scale = ctx.canvas.width / (2 * REACH);
    ctx.setTransform(scale, 0, 0, scale, REACH * scale, REACH * scale);
    ctx.lineJoin = ctx.lineCap = 'round';
    const outline = Math.min(0.035 + 0.9 / radius, 0.2);
    FIGURES[name]?.(ctx, { ...coloursOf(camp), isPointed: camp === 'red', outline });

    const tint = TINTS[look];
    if (tint) {
        ctx.globalCompositeOperation = 'source-atop';
        ctx.fillStyle = tint;
        ctx.fillRect(-REACH, -REACH, 2 * REACH, 2 * REACH);
    }
    return ctx.canvas;
}

/**
 * Draws nothing for a name that has no figure.
 * @param {Frame} frame @param {string} name @param {string} camp @param {Vec} pixel
 * @param {number} heading @param {number} radius In pixels. @param {Look} look
 */
export function drawSprite({ ctx, pixelRatio }, name, camp, pixel, heading, radius, look = 'live') {
    // Painted a little large and in few sizes: turning blurs, and zooming must not fill the cache.
    const size = Math.ceil(2 * Math.log2(radius * pixelRatio * 1.2));
    const key = `${name} ${camp} ${look} ${size}`;
    let sprite = sprites.get(key);
    if (!sprite) sprites.set(key, sprite = paintSprite(name, camp, look, 2 ** (size / 2)));

    const cos = Math.cos(heading * RADIANS) * radius * pixelRatio;
    const sin = Math.sin(heading * RADIANS) * radius * pixelRatio;
    ctx.setTransform(cos, sin, -sin, cos, pixel.x * pixelRatio, pixel.y * pixelRatio);
    ctx.drawImage(sprite, -REACH, -REACH, 2 * REACH, 2 * REACH);
    ctx.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
}
