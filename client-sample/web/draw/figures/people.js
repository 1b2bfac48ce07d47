// People, and what they hold.

import { clamp } from '../../model/geometry.js';
import { fill, INK, stroke, traceCircle, traceLine, tracePolygon } from '../canvas.js';
import { CENTRE, OLIVE, placed, solid, STEEL, traceBadge, traceBar } from './parts.js';
import { canister, grenade } from './things.js';

/** @import {Figure} from './parts.js' */

export const LONG_RANGE_M = 60;
const RIFLE = { range_m: 45, interval_s: 0.5 };
const RAPID_S = 0.2;

/** @type {Figure} */
export function soldier(ctx, style) {
    traceBadge(ctx, style, 1);
    solid(ctx, style, style.main);
    traceCircle(ctx, { x: style.isPointed ? -0.12 : 0, y: 0 }, 0.36);
    fill(ctx, style.light);
}

/** @type {Figure} */
export function guard(ctx, style) {
    traceBadge(ctx, style, 1.12);
    solid(ctx, style, '#ffffff');
    traceBadge(ctx, style, 0.72);
    fill(ctx, style.main);
    traceCircle(ctx, CENTRE, 0.24);
    fill(ctx, INK);
}

/** @type {Figure} */
export function corpse(ctx, style) {
    traceBadge(ctx, style, 0.95);
    fill(ctx, style.dark);
    for (const side of [-0.32, 0.32]) {
        traceLine(ctx, [{ x: -0.37, y: side }, { x: 0.27, y: -side }]);
        stroke(ctx, style.light, 0.18);
    }
}

/**
 * Its length shows its range, and a drum that it fires fast.
 * @param {{range_m: number, interval_s: number}} weapon @returns {Figure}
 */
function gun(weapon) {
    const length = clamp(1.9 + (weapon.range_m - RIFLE.range_m) / 45, 1.3, 2.15);
    return (ctx, style) => {
        traceBar(ctx, [0, 0.2, length, 0.2]);
        stroke(ctx, INK, 1.4 * style.outline);
        fill(ctx, STEEL);
        if (weapon.range_m >= LONG_RANGE_M) {
            traceBar(ctx, [0.95, 0.12, 0.55, 0.36], 0.1);
            fill(ctx, INK);
        }
        if (weapon.interval_s <= RAPID_S) {
            traceCircle(ctx, { x: 1, y: 0.55 }, 0.26);
            solid(ctx, style, OLIVE);
        }
    };
}

/** @type {Figure} */
function launcher(ctx, style) {
    traceBar(ctx, [-1.2, 0.4, 2.6, 0.5]);
    solid(ctx, style, OLIVE);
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
function blade(ctx, style) {
    tracePolygon(ctx, [0.4, 0.25, 1.8, 0.25, 1.4, 0.55, 0.4, 0.55]);
    solid(ctx, style, '#e8edf2');
}

/** For what has no row, or a delivery that is new. @type {Map<string, Figure>} */
export const ITEMS = new Map([['rifle', gun(RIFLE)], ['launcher', launcher], ['medkit', medkit]]);

/** @param {import('../../model/tables.js').Weapon} weapon @returns {Figure | undefined} */
export function inHand(weapon) {
    switch (weapon.delivery) {
        case 'bullet': return gun(weapon);
        case 'thrown': return placed(weapon.smoke_m > 0 ? canister : grenade, 1.45, 0.5);
        case 'contact': return blade;
        default: return ITEMS.get(weapon.item);
    }
}
