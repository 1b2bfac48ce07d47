// The server knows only walls. This finds the rectangles among them that look like buildings.

import { grown } from '../model/geometry.js';
import { OPEN, WALL } from '../model/ground.js';

/**
 * @import {Box} from '../model/geometry.js'
 * @import {Ground} from '../model/ground.js'
 * @typedef {Box & {isSolid: boolean}} Building In cells; right and bottom are just outside it.
 */

const MIN_SIDE = 3;
const MAX_SIDE = 40;
const MAX_DOORWAY = 3;

/** @param {Ground} ground */
export function findBuildings(ground) {
    /** @type {Building[]} */
    const buildings = [];
    // For each column, the first row below the buildings so far. A doorpost is no corner.
    const builtUntil = new Int32Array(ground.columns);
    for (let top = 0; top < ground.rows; top++) {
        for (let left = 0; left < ground.columns; left++) {
            const isCorner = top >= builtUntil[left] && ground.at(left, top) === WALL &&
                ground.at(left - 1, top) !== WALL && ground.at(left, top - 1) !== WALL;
            const building = isCorner && buildingFrom(ground, left, top);
            if (!building) continue;
            buildings.push(building);
            builtUntil.fill(building.bottom, left, building.right);
        }
    }
    return buildings;
}

/** @param {Ground} ground @param {number} left @param {number} top @returns {Building | null} */
function buildingFrom(ground, left, top) {
    const heights = sideLengths((step) => ground.at(left, top + step));
    for (const width of sideLengths((step) => ground.at(left + step, top))) {
        for (const height of heights) {
            const box = { left, top, right: left + width, bottom: top + height };
            if (isBlock(ground, box)) return { ...box, isSolid: true };
            if (isHouse(ground, box)) return { ...box, isSolid: false };
        }
    }
    return null;
}

/** Where a wall might end: at its doorway, or after it. @param {(step: number) => number} cellAt */
function sideLengths(cellAt) {
    const lengths = [];
    for (let step = 0, gaps = 0; step < MAX_SIDE && gaps <= MAX_DOORWAY; step++) {
        if (cellAt(step) !== WALL) gaps++;
        else if (cellAt(step + 1) !== WALL && step + 1 >= MIN_SIDE) lengths.push(step + 1);
    }
    return lengths;
}

/** Whether the box is all wall, and stands alone. @param {Ground} ground @param {Box} box */
function isBlock(ground, box) {
    const area = (box.right - box.left) * (box.bottom - box.top);
    return count(ground, box, WALL) === area && count(ground, grown(box, 1), WALL) === area;
}

/**
 * Finds an empty room with four walls, each with at most a doorway.
 * @param {Ground} ground @param {Box} box
 */
function isHouse(ground, box) {
    const { left, top, right, bottom } = box;
    const room = { left: left + 1, top: top + 1, right: right - 1, bottom: bottom - 1 };
    const sides = [
        { ...box, bottom: room.top }, { ...box, top: room.bottom },
        { ...box, right: room.left }, { ...box, left: room.right },
    ];
    return ground.at(room.right, room.bottom) === WALL && count(ground, room, WALL) === 0 &&
        sides.every((side) => count(ground, side, OPEN) <= MAX_DOORWAY);
}

/** @param {Ground} ground @param {Box} box @param {number} kind */
function count(ground, { left, top, right, bottom }, kind) {
    let found = 0;
    for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) {
            if (ground.at(column, row) === kind) found++;
        }
    }
    return found;
}
