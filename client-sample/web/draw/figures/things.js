// Projectiles, crates, and whatever is of a kind that this client does not know.

import { fill, INK, stroke, traceCircle, traceLine, tracePolygon } from '../canvas.js';
import { CENTRE, OLIVE, solid, traceBadge, traceBar, traceMirrored } from './parts.js';

/** @import {Figure} from './parts.js' */

/** @type {Figure} */
export function missile(ctx, style) {
    tracePolygon(ctx, [-0.9, -0.3, -2.2, 0, -0.9, 0.3]);
    fill(ctx, '#ffb02e');
    traceMirrored(ctx, [1.3, 0, 0.8, 0.22, -0.5, 0.22, -1, 0.55]);
    solid(ctx, style, '#f4f1e8');
}

/** @type {Figure} */
export function shell(ctx) {
    traceMirrored(ctx, [0.7, 0, 0.3, 0.4, -2.2, 0]);
    fill(ctx, '#ff9d2e');
    traceCircle(ctx, { x: 0.2, y: 0 }, 0.35);
    fill(ctx, '#fffbe0');
}

/** @type {Figure} */
export function grenade(ctx, style) {
    traceBar(ctx, [0.4, -0.25, 0.75, 0.5]);
    solid(ctx, style, '#ffd75e');
    traceCircle(ctx, CENTRE, 0.78);
    solid(ctx, style, OLIVE);
    traceCircle(ctx, { x: -0.15, y: -0.2 }, 0.3);
    fill(ctx, '#b5cf85');
}

/** @type {Figure} */
export function canister(ctx, style) {
    traceBar(ctx, [-0.9, -0.55, 1.8, 1.1], 0.2);
    solid(ctx, style, '#e3e6ea');
    traceBar(ctx, [0.1, -0.55, 0.35, 1.1], 0);
    fill(ctx, '#6d7480');
}

/** @type {Figure} */
export function crate(ctx) {
    traceBar(ctx, [-0.7, -0.7, 2, 2]);
    fill(ctx, '#1a2030', 0.25);
    traceBar(ctx, [-0.92, -0.92, 1.84, 1.84]);
    fill(ctx, '#c9954f');
    stroke(ctx, '#66431c', 0.18);
    tracePolygon(ctx, [-0.85, -0.85, 0.85, 0.85, 0.85, -0.85, -0.85, 0.85]);
    stroke(ctx, '#7d5526', 0.16);
}

/** Sandbags, with next to no shadow. @type {Figure} */
export function lowCrate(ctx) {
    for (const [row, edges] of [[-1, 0, 1], [-1, -0.5, 0.5, 1], [-1, 0, 1]].entries()) {
        for (let i = 1; i < edges.length; i++) {
            traceBar(ctx, [edges[i - 1], row * 0.6 - 0.9, edges[i] - edges[i - 1], 0.6], 0.26);
            fill(ctx, row === 1 ? '#ddd2a8' : '#c4b88c');
            stroke(ctx, '#6f6645', 0.1);
        }
    }
}

/** @type {Figure} */
export function splinters(ctx) {
    const planks = [[-0.9, -0.6, 1, 0.3], [0.7, -0.8, -0.2, 1], [-0.6, 0.9, 0.9, -0.5]];
    for (const [x, y, dx, dy] of planks) {
        traceLine(ctx, [{ x, y }, { x: x + dx, y: y + dy }]);
        stroke(ctx, '#8a6535', 0.25, 0.8);
    }
}

/** @type {Figure} */
export function unknown(ctx, style) {
    traceMirrored(ctx, [1.35, 0, 0.5, 0.95, -0.5, 0.95, -1.05, 0]);
    solid(ctx, style, style.light);
    traceBadge(ctx, style, 0.62);
    fill(ctx, style.main);
    stroke(ctx, INK, style.outline);
}
