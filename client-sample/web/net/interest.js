// What to ask the server for, so that a huge battle costs only what is on screen.

import { grown } from '../model/geometry.js';

/** @import {Box} from '../model/geometry.js' */

// A match with fewer slots is cheap enough to get whole, which keeps the minimap complete.
const LARGE_MATCH_SLOTS = 3000;
const MARGIN_M = 40;

// Below this many pixels to a metre, a step between snapshots is too small to see.
const FAR_ZOOM = 1.5;

/**
 * @param {import('../model/scene.js').Scene} scene @param {{box: Box, zoom: number}} camera
 * @param {number} inspect
 * @returns {import('../model/messages.js').View}
 */
export function viewFor({ match, ground, welcome }, { box, zoom }, inspect) {
    const rate = welcome.role === 'player' ? 30 : 15;
    if (match.slots < LARGE_MATCH_SLOTS) return { rate, inspect };

    // The area ends on sector edges, so that a small pan asks for nothing new.
    const { size } = match.sectors;
    const wanted = grown(box, MARGIN_M);
    const left = Math.floor(Math.max(wanted.left, 0) / size) * size;
    const top = Math.floor(Math.max(wanted.top, 0) / size) * size;
    const right = Math.ceil(Math.min(wanted.right, ground.width) / size) * size;
    const bottom = Math.ceil(Math.min(wanted.bottom, ground.height) / size) * size;
    const area = [left, top, right - left, bottom - top];
    return { rate: zoom < FAR_ZOOM ? 5 : rate, inspect, area };
}
