// What all drawing shares: the camps' colours and shapes, and a few strokes.

import { FULL_TURN } from '../model/geometry.js';

/**
 * @import {Vec} from '../model/geometry.js'
 * @typedef {CanvasRenderingContext2D} Context
 * @typedef {{main: string, dark: string, light: string}} Colours
 *
 * @typedef {object} Frame What is being drawn. The context's unit is a CSS pixel.
 * @property {Context} ctx
 * @property {number} pixelRatio
 * @property {import('./camera.js').Camera} camera
 * @property {import('../model/geometry.js').Box} box The part of the map in view, with a margin.
 * @property {import('../model/scene.js').Scene} scene
 * @property {import('./looks.js').Looks} looks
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
export function contextOf(canvas, settings) {
    return /** @type {Context} */ (canvas.getContext('2d', settings));
}

/** The context of a new, offscreen canvas. @param {number} width @param {number} height */
export function newContext(width, height) {
    const canvas = document.createElement('canvas');
    canvas.width = Math.max(Math.ceil(width), 1);
    canvas.height = Math.max(Math.ceil(height), 1);
    return contextOf(canvas);
}

/** Resizing clears a canvas, even to its own size. @param {Context} ctx @param {number[]} size */
export function fitCanvas({ canvas }, ...size) {
    const [width, height] = size.map((side) => Math.max(Math.round(side), 1));
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
}

/** @param {Context} ctx @param {Vec} centre @param {number} radius */
export function traceCircle(ctx, { x, y }, radius) {
    ctx.beginPath();
    ctx.arc(x, y, radius, 0, FULL_TURN);
}

/** @param {Context} ctx @param {Vec[]} points */
export function traceLine(ctx, points) {
    ctx.beginPath();
    for (const { x, y } of points) ctx.lineTo(x, y);
}

/** @param {Context} ctx @param {number[]} coordinates x, y, x, y, … */
export function tracePolygon(ctx, coordinates) {
    ctx.beginPath();
    for (let i = 0; i < coordinates.length; i += 2) ctx.lineTo(coordinates[i], coordinates[i + 1]);
    ctx.closePath();
}

/**
 * Red is a triangle, blue a disc and nobody a square, here and in the page's styles.
 * @param {Context} ctx @param {string} camp @param {Vec} centre @param {number} radius
 */
export function traceEmblem(ctx, camp, { x, y }, radius) {
    if (camp === 'red') {
        const foot = y + radius * 0.8;
        tracePolygon(ctx, [x, y - radius * 1.2, x + radius * 1.15, foot, x - radius * 1.15, foot]);
    } else if (camp === 'blue') {
        traceCircle(ctx, { x, y }, radius);
    } else {
        ctx.beginPath();
        ctx.rect(x - radius * 0.8, y - radius * 0.8, radius * 1.6, radius * 1.6);
    }
}

/** @param {Context} ctx @param {string} colour @param {number} alpha */
export function fill(ctx, colour, alpha = 1) {
    ctx.globalAlpha = alpha;
    ctx.fillStyle = colour;
    ctx.fill();
    ctx.globalAlpha = 1;
}

/** @param {Context} ctx @param {string} colour @param {number} width @param {number} alpha */
export function stroke(ctx, colour, width, alpha = 1) {
    ctx.globalAlpha = alpha;
    ctx.strokeStyle = colour;
    ctx.lineWidth = width;
    ctx.stroke();
    ctx.globalAlpha = 1;
}

/** @type {Map<string, HTMLCanvasElement>} */
const glows = new Map();

/**
 * A soft round spot.
 * @param {Context} ctx @param {string} colour As #rrggbb. @param {Vec} centre
 * @param {number} radius @param {number} alpha
 */
export function drawGlow(ctx, colour, { x, y }, radius, alpha) {
    const image = glows.get(colour) ?? paintGlow(colour);
    ctx.globalAlpha = alpha;
    ctx.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
    ctx.globalAlpha = 1;
}

/** @param {string} colour */
function paintGlow(colour) {
    const ctx = newContext(64, 64);
    const gradient = ctx.createRadialGradient(32, 32, 0, 32, 32, 32);
    gradient.addColorStop(0, colour);
    gradient.addColorStop(0.45, `${colour}a0`);
    gradient.addColorStop(1, `${colour}00`);
    ctx.fillStyle = gradient;
    ctx.fillRect(0, 0, 64, 64);
    glows.set(colour, ctx.canvas);
    return ctx.canvas;
}
