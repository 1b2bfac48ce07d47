// What each thing looks like from above. A figure has a radius of about 1, and faces +x.
// Red's shapes are pointed and blue's are round, so that colour is not the only difference.

import { RADIANS } from '../model/geometry.js';
import {
    coloursOf, fill, INK, newPen, stroke, traceCircle, traceLine, tracePolygon,
} from './canvas.js';

/**
 * @import {Colours, Frame, Pen} from './canvas.js'
 * @import {Vec} from '../model/geometry.js'
 * @typedef {Colours & {isPointed: boolean, outline: number}} Style
 * @typedef {(pen: Pen, style: Style) => void} Figure
 * @typedef {'live' | 'dead' | 'shadow'} Look
 */

// How far a figure may reach, in radii.
export const REACH = 2.3;
const CENTRE = { x: 0, y: 0 };

/** @param {Pen} pen @param {Style} style @param {string} colour */
function solid(pen, style, colour) {
    stroke(pen, INK, 2 * style.outline);
    fill(pen, colour);
}

/** @param {Pen} pen @param {number[]} box x, y, width and height. @param {number} rounding */
function traceBar(pen, [x, y, width, height], rounding = 0.06) {
    pen.beginPath();
    pen.roundRect(x, y, width, height, rounding);
}

/** @param {Pen} pen @param {number[]} half One side's corners, from nose to tail. */
function traceMirrored(pen, half) {
    const other = [];
    for (let i = half.length - 2; i >= 0; i -= 2) other.push(half[i], -half[i + 1]);
    tracePolygon(pen, [...half, ...other]);
}

/** @param {Pen} pen @param {Style} style @param {number} size */
function traceBadge(pen, { isPointed }, size) {
    if (isPointed) traceMirrored(pen, [1.2 * size, 0, -0.8 * size, 1.05 * size]);
    else traceCircle(pen, CENTRE, 0.88 * size);
}

/** @type {Figure} */
function soldier(pen, style) {
    traceBadge(pen, style, 1);
    solid(pen, style, style.main);
    traceCircle(pen, { x: style.isPointed ? -0.12 : 0, y: 0 }, 0.36);
    fill(pen, style.light);
}

/** @type {Figure} */
function guard(pen, style) {
    traceBadge(pen, style, 1.12);
    solid(pen, style, '#ffffff');
    traceBadge(pen, style, 0.72);
    fill(pen, style.main);
    traceCircle(pen, CENTRE, 0.24);
    fill(pen, INK);
}

/** @type {Figure} */
function corpse(pen, style) {
    traceBadge(pen, style, 0.95);
    fill(pen, style.dark);
    for (const side of [-0.32, 0.32]) {
        traceLine(pen, [{ x: -0.37, y: side }, { x: 0.27, y: -side }]);
        stroke(pen, style.light, 0.18);
    }
}

/** @type {Figure} */
function rifle(pen, style) {
    traceBar(pen, [0, 0.2, 1.9, 0.2]);
    stroke(pen, INK, 1.4 * style.outline);
    fill(pen, '#9aa1ac');
}

/** @type {Figure} */
function launcher(pen, style) {
    traceBar(pen, [-1.2, 0.4, 2.6, 0.5]);
    solid(pen, style, '#55673a');
    tracePolygon(pen, [1.35, 0.3, 2.05, 0.65, 1.35, 1]);
    solid(pen, style, '#ffd75e');
}

/** @type {Figure} */
function medkit(pen, style) {
    traceBar(pen, [0.75, -0.55, 1.1, 1.1], 0.15);
    solid(pen, style, '#ffffff');
    pen.fillStyle = '#14a356';
    pen.fillRect(0.88, -0.14, 0.84, 0.28);
    pen.fillRect(1.16, -0.42, 0.28, 0.84);
}

/** @type {Figure} */
function drone(pen, style) {
    for (const rotor of [[1, 1], [1, -1], [-1, 1], [-1, -1]]) {
        const hub = { x: 0.8 * rotor[0], y: 0.8 * rotor[1] };
        traceCircle(pen, hub, 0.52);
        fill(pen, style.light, 0.7);
        stroke(pen, INK, style.outline);
        traceLine(pen, [CENTRE, hub]);
        stroke(pen, INK, 0.2);
    }
    traceBadge(pen, style, 0.62);
    solid(pen, style, style.main);
}

/** @type {Figure} */
function hull(pen, style) {
    for (const y of [-0.88, 0.46]) {
        traceBar(pen, [-1.12, y, 2.24, 0.42], 0.14);
        solid(pen, style, '#30333a');
        pen.fillStyle = '#585c64';
        for (let x = -1; x < 1; x += 0.24) pen.fillRect(x, y + 0.04, 0.08, 0.34);
    }
    if (style.isPointed) traceMirrored(pen, [1.3, 0, 0.75, 0.6, -1, 0.6]);
    else traceBar(pen, [-1, -0.6, 2.1, 1.2], 0.35);
    solid(pen, style, style.dark);
    fill(pen, style.main, 0.55);
    pen.fillStyle = '#00000055';
    for (const x of [-0.9, -0.76]) pen.fillRect(x, -0.35, 0.07, 0.7);
}

/** @type {Figure} */
function turret(pen, style) {
    traceBar(pen, [0, -0.09, 1.85, 0.18]);
    solid(pen, style, style.light);
    traceBadge(pen, style, 0.66);
    solid(pen, style, style.main);
    traceCircle(pen, { x: -0.12, y: 0 }, 0.19);
    fill(pen, style.light);
}

/** @type {Figure} */
function aircraft(pen, style) {
    if (style.isPointed) {
        traceMirrored(pen, [0.9, 0, -0.75, 1.15, -1, 1.15, -0.75, 0.25, -1.25, 0.4, -1.1, 0]);
        solid(pen, style, style.main);
    } else {
        traceBar(pen, [-1.2, -0.55, 0.34, 1.1], 0.17);
        solid(pen, style, style.main);
        traceBar(pen, [-0.15, -1.35, 0.6, 2.7], 0.3);
        solid(pen, style, style.main);
    }
    traceMirrored(pen, [1.45, 0, 0.85, 0.2, -0.4, 0.2, -1.2, 0.08]);
    solid(pen, style, style.dark);
    traceBar(pen, [0.35, -0.11, 0.55, 0.22], 0.11);
    fill(pen, style.light);
}

/** @type {Figure} */
function missile(pen, style) {
    tracePolygon(pen, [-0.9, -0.3, -2.2, 0, -0.9, 0.3]);
    fill(pen, '#ffb02e');
    traceMirrored(pen, [1.3, 0, 0.8, 0.22, -0.5, 0.22, -1, 0.55]);
    solid(pen, style, '#f4f1e8');
}

/** @type {Figure} */
function shell(pen) {
    traceMirrored(pen, [0.7, 0, 0.3, 0.4, -2.2, 0]);
    fill(pen, '#ff9d2e');
    traceCircle(pen, { x: 0.2, y: 0 }, 0.35);
    fill(pen, '#fffbe0');
}

/** @type {Figure} */
function crate(pen) {
    traceBar(pen, [-0.7, -0.7, 2, 2]);
    fill(pen, '#1a2030', 0.25);
    traceBar(pen, [-0.92, -0.92, 1.84, 1.84]);
    fill(pen, '#c9954f');
    stroke(pen, '#66431c', 0.18);
    tracePolygon(pen, [-0.85, -0.85, 0.85, 0.85, 0.85, -0.85, -0.85, 0.85]);
    stroke(pen, '#7d5526', 0.16);
}

/** @type {Figure} */
function splinters(pen) {
    const planks = [[-0.9, -0.6, 1, 0.3], [0.7, -0.8, -0.2, 1], [-0.6, 0.9, 0.9, -0.5]];
    for (const [x, y, dx, dy] of planks) {
        traceLine(pen, [{ x, y }, { x: x + dx, y: y + dy }]);
        stroke(pen, '#8a6535', 0.25, 0.8);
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
    const pen = newPen(2 * REACH * radius, 2 * REACH * radius);
    const scale = pen.canvas.width / (2 * REACH);
    pen.setTransform(scale, 0, 0, scale, REACH * scale, REACH * scale);
    pen.lineJoin = pen.lineCap = 'round';
    const outline = Math.min(0.035 + 0.9 / radius, 0.2);
    FIGURES[name]?.(pen, { ...coloursOf(camp), isPointed: camp === 'red', outline });

    const tint = TINTS[look];
    if (tint) {
        pen.globalCompositeOperation = 'source-atop';
        pen.fillStyle = tint;
        pen.fillRect(-REACH, -REACH, 2 * REACH, 2 * REACH);
    }
    return pen.canvas;
}

/**
 * Draws nothing for a name that has no figure.
 * @param {Frame} frame @param {string} name @param {string} camp @param {Vec} pixel
 * @param {number} heading @param {number} radius In pixels. @param {Look} look
 */
export function drawSprite({ pen, pixelRatio }, name, camp, pixel, heading, radius, look = 'live') {
    // Painted a little large and in few sizes: turning blurs, and zooming must not fill the cache.
    const size = Math.ceil(2 * Math.log2(radius * pixelRatio * 1.2));
    const key = `${name} ${camp} ${look} ${size}`;
    let sprite = sprites.get(key);
    if (!sprite) sprites.set(key, sprite = paintSprite(name, camp, look, 2 ** (size / 2)));

    const cos = Math.cos(heading * RADIANS) * radius * pixelRatio;
    const sin = Math.sin(heading * RADIANS) * radius * pixelRatio;
    pen.setTransform(cos, sin, -sin, cos, pixel.x * pixelRatio, pixel.y * pixelRatio);
    pen.drawImage(sprite, -REACH, -REACH, 2 * REACH, 2 * REACH);
    pen.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
}
