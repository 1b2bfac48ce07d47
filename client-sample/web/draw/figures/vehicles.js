// Hulls and their turrets, aircraft and drones.

import { fill, INK, stroke, traceCircle, traceLine } from '../canvas.js';
import { CENTRE, OLIVE, solid, STEEL, traceBadge, traceBar, traceMirrored } from './parts.js';

/**
 * @import {Context} from '../canvas.js'
 * @import {Figure, Style} from './parts.js'
 */

const RUBBER = '#30333a';
const GLASS = '#d9f3ff';

/** @param {Context} ctx @param {Style} style @param {number[]} axles @param {number} track */
function wheels(ctx, style, axles, track) {
    for (const x of axles) {
        traceBar(ctx, [x - 0.24, -track, 0.48, 2 * track], 0.12);
        solid(ctx, style, RUBBER);
    }
}

/** @param {Context} ctx @param {Style} style @param {number} length @param {number} half */
function traceBody(ctx, { isPointed }, length, half) {
    if (isPointed) traceMirrored(ctx, [length + 0.2, 0, length - 0.25, half, -length, half]);
    else traceBar(ctx, [-length, -half, 2 * length + 0.08, 2 * half], 0.3);
}

/** @type {Figure} */
export function trackedHull(ctx, style) {
    for (const y of [-0.88, 0.46]) {
        traceBar(ctx, [-1.12, y, 2.24, 0.42], 0.14);
        solid(ctx, style, RUBBER);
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

/** An open car. @type {Figure} */
export function wheeledHull(ctx, style) {
    wheels(ctx, style, [-0.62, 0.6], 0.8);
    traceCircle(ctx, { x: -1.08, y: 0 }, 0.26);
    solid(ctx, style, RUBBER);
    traceBody(ctx, style, 1.02, 0.54);
    solid(ctx, style, style.main);
    traceBar(ctx, [-0.9, -0.4, 1.2, 0.8], 0.1);
    fill(ctx, style.dark);
    traceBar(ctx, [0.3, -0.46, 0.2, 0.92]);
    fill(ctx, GLASS);
}

/** A long box with a pale roof, and a hatch in it for each seat. @param {number} seats */
export function troopHull(seats) {
    const pairs = Math.min(Math.floor(seats / 2), 4);
    return /** @type {Figure} */ ((ctx, style) => {
        wheels(ctx, style, [-1, -0.4, 0.2, 0.8], 0.86);
        traceBody(ctx, style, 1.35, 0.66);
        solid(ctx, style, style.main);
        traceBar(ctx, [-1.24, -0.54, 1.5, 1.08], 0.12);
        fill(ctx, style.light);
        for (let pair = 0; pair < pairs; pair++) {
            for (const y of [-0.44, 0.12]) {
                traceBar(ctx, [-1.14 + (1.36 * pair) / pairs, y, 1.36 / pairs - 0.12, 0.32]);
                fill(ctx, style.dark);
            }
        }
        traceBar(ctx, [0.82, -0.42, 0.16, 0.84]);
        fill(ctx, INK, 0.7);
    });
}

/** @type {Figure} */
function cannon(ctx, style) {
    traceBar(ctx, [0, -0.09, 1.85, 0.18]);
    solid(ctx, style, style.light);
    traceBadge(ctx, style, 0.66);
    solid(ctx, style, style.main);
    traceCircle(ctx, { x: -0.12, y: 0 }, 0.19);
    fill(ctx, style.light);
}

/** @type {Figure} */
function machineGun(ctx, style) {
    traceBar(ctx, [0, -0.05, 1.2, 0.1]);
    solid(ctx, style, STEEL);
    traceCircle(ctx, CENTRE, 0.26);
    solid(ctx, style, RUBBER);
}

/** @type {Figure} */
function rack(ctx, style) {
    traceBadge(ctx, style, 0.45);
    solid(ctx, style, style.main);
    for (const y of [-0.38, 0.38]) {
        traceBar(ctx, [0.4, y - 0.1, 0.5, 0.2], 0.1);
        solid(ctx, style, '#ffd75e');
        traceBar(ctx, [-0.55, y - 0.16, 1.15, 0.32]);
        solid(ctx, style, OLIVE);
    }
}

/** @type {Figure} */
function mortar(ctx, style) {
    traceBadge(ctx, style, 0.5);
    solid(ctx, style, style.main);
    traceBar(ctx, [-0.15, -0.22, 0.95, 0.44], 0.2);
    solid(ctx, style, STEEL);
    traceCircle(ctx, { x: 0.58, y: 0 }, 0.15);
    fill(ctx, INK);
}

/** @type {Figure} */
export function cupola(ctx, style) {
    traceBadge(ctx, style, 0.35);
    solid(ctx, style, style.light);
}

/** By the weapon's delivery. @type {Map<string, Figure>} */
export const TURRETS = new Map(
    [['shell', cannon], ['bullet', machineGun], ['missile', rack], ['thrown', mortar]]);

/** @type {Figure} */
export function aeroplane(ctx, style) {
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
export function rotorcraft(ctx, style) {
    for (const y of [-0.52, 0.46]) {
        traceBar(ctx, [-0.45, y, 1.1, 0.06]);
        solid(ctx, style, STEEL);
    }
    traceBar(ctx, [-1.62, -0.32, 0.2, 0.64], 0.08);
    solid(ctx, style, style.main);
    traceMirrored(ctx, [-0.3, 0.16, -1.7, 0.05]);
    solid(ctx, style, style.dark);
    if (style.isPointed) traceMirrored(ctx, [1.15, 0, 0.45, 0.4, -0.35, 0.4, -0.7, 0.1]);
    else traceBar(ctx, [-0.65, -0.4, 1.65, 0.8], 0.4);
    solid(ctx, style, style.main);
    traceMirrored(ctx, [0.88, 0.06, 0.42, 0.28]);
    fill(ctx, GLASS);
}

/** @type {Figure} */
export function rotor(ctx, style) {
    traceCircle(ctx, CENTRE, 1.3);
    fill(ctx, style.light, 0.2);
    stroke(ctx, style.light, style.outline, 0.6);
    for (const tip of [{ x: 1.3, y: 0 }, { x: 0, y: 1.3 }]) {
        traceLine(ctx, [tip, { x: -tip.x, y: -tip.y }]);
        stroke(ctx, INK, 0.09, 0.75);
    }
}

/** @type {Figure} */
export function drone(ctx, style) {
    for (const arm of [[1, 1], [1, -1], [-1, 1], [-1, -1]]) {
        const hub = { x: 0.8 * arm[0], y: 0.8 * arm[1] };
        traceCircle(ctx, hub, 0.52);
        fill(ctx, style.light, 0.7);
        stroke(ctx, INK, style.outline);
        traceLine(ctx, [CENTRE, hub]);
        stroke(ctx, INK, 0.2);
    }
    traceBadge(ctx, style, 0.62);
    solid(ctx, style, style.main);
}
