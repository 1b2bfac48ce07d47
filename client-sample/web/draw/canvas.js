// What all drawing shares: the camps' colours and shapes, and a few strokes.

import { FULL_TURN } from '../model/geometry.js';

/**
 * @import {Vec} from '../model/geometry.js'
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {{main: string, dark: string, light: string}} Colours
 *
 * @typedef {object} Frame What is being drawn. The pen's unit is a CSS pixel.
 * @property {Pen} pen
 * @property {number} pixelRatio
 * @property {import('./camera.js').Camera} camera
 * @property {import('../model/geometry.js').Box} box The part of the map in view, with a margin.
 * @property {import('../model/scene.js').Scene} scene
 * @property {import('./labels.js').Labels} labels
 * @property {number} now In seconds.
 */

export const INK = '#14181f';
export const GOLD = '#ffd75e';

/** @type {Record<string, Colours>} */
const CAMP_COLOURS = {
    red: { main: '#f5432f', dark: '#992316', light: '#ffb3a3' },
    blue: { main: '#2b8cff', dark: '#124b9e', light: '#b0d6ff' },
    none: { main: '#f1eee4', dark: '#5d6068', light: '#ffffff' },
};

/** @param {string} camp */
export function coloursOf(camp) {
    return CAMP_COLOURS[camp] ?? CAMP_COLOURS.none;
}

/** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} [settings] */
export function penOf(canvas, settings) {
    return /** @type {Pen} */ (canvas.getContext('2d', settings));
}

/** The pen of a new canvas that is not on the page. @param {number} width @param {number} height */
export function newPen(width, height) {
    const canvas = document.createElement('canvas');
    canvas.width = Math.max(Math.ceil(width), 1);
    canvas.height = Math.max(Math.ceil(height), 1);
    return penOf(canvas);
}

/** Resizing clears a canvas, even to its own size. @param {Pen} pen @param {number[]} size */
export function fitCanvas({ canvas }, ...size) {
    const [width, height] = size.map((side) => Math.max(Math.round(side), 1));
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
}

/** @param {Pen} pen @param {Vec} centre @param {number} radius */
export function traceCircle(pen, { x, y }, radius) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, FULL_TURN);
}

/** @param {Pen} pen @param {Vec[]} points */
export function traceLine(pen, points) {
    pen.beginPath();
    for (const { x, y } of points) pen.lineTo(x, y);
}

/** @param {Pen} pen @param {number[]} coordinates x, y, x, y, … */
export function tracePolygon(pen, coordinates) {
    pen.beginPath();
    for (let i = 0; i < coordinates.length; i += 2) pen.lineTo(coordinates[i], coordinates[i + 1]);
    pen.closePath();
}

/**
 * Red is a triangle, blue a disc and nobody a square, here and in the page's styles.
 * @param {Pen} pen @param {string} camp @param {Vec} centre @param {number} radius
 */
export function traceEmblem(pen, camp, { x, y }, radius) {
    if (camp === 'red') {
        const foot = y + radius * 0.8;
        tracePolygon(pen, [x, y - radius * 1.2, x + radius * 1.15, foot, x - radius * 1.15, foot]);
    } else if (camp === 'blue') {
        traceCircle(pen, { x, y }, radius);
    } else {
        pen.beginPath();
        pen.rect(x - radius * 0.8, y - radius * 0.8, radius * 1.6, radius * 1.6);
    }
}

/** @param {Pen} pen @param {string} colour @param {number} alpha */
export function fill(pen, colour, alpha = 1) {
    pen.globalAlpha = alpha;
    pen.fillStyle = colour;
    pen.fill();
    pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {string} colour @param {number} width @param {number} alpha */
export function stroke(pen, colour, width, alpha = 1) {
    pen.globalAlpha = alpha;
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
    pen.globalAlpha = 1;
}

/** @type {Map<string, HTMLCanvasElement>} */
const glows = new Map();

/**
 * A soft round spot.
 * @param {Pen} pen @param {string} colour As #rrggbb. @param {Vec} centre
 * @param {number} radius @param {number} alpha
 */
export function drawGlow(pen, colour, { x, y }, radius, alpha) {
    const image = glows.get(colour) ?? paintGlow(colour);
    pen.globalAlpha = alpha;
    pen.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
    pen.globalAlpha = 1;
}

/** @param {string} colour */
function paintGlow(colour) {
    const pen = newPen(64, 64);
    const gradient = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
    gradient.addColorStop(0, colour);
    gradient.addColorStop(0.45, `${colour}a0`);
    gradient.addColorStop(1, `${colour}00`);
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, 64, 64);
    glows.set(colour, pen.canvas);
    return pen.canvas;
}
