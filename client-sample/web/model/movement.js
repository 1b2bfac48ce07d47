// How a player's soldier moves in one tick, exactly as docs/protocol.md gives it.

import { clamp, turnBetween } from './geometry.js';
import { TICK_RATE } from './messages.js';

/**
 * @import {Vec} from './geometry.js'
 * @typedef {Vec & {driveX: number, driveY: number, heading: number}} Motion
 * @typedef {{cellSize: number, isClosed: (column: number, row: number) => boolean}} Obstacles
 * @typedef {{speedMps: number, turnDps: number, radiusM: number, easeS: number}} Gait
 * @typedef {{column: number, row: number}} Cell
 */

const DT = 1 / TICK_RATE;
const AT_REST_MPS = 0.05;

/**
 * @param {Motion} motion
 * @param {{moveX: number, moveY: number, aim: number}} input
 * @param {Gait} gait
 * @param {Obstacles} obstacles
 * @returns {Motion}
 */
export function stepSoldier(motion, { moveX, moveY, aim }, gait, obstacles) {
    const ease = Math.min((2.5 * DT) / Math.max(gait.easeS, DT), 1);
    const speed = gait.speedMps / Math.max(Math.hypot(moveX, moveY), 1);
    let driveX = motion.driveX + (moveX * speed - motion.driveX) * ease;
    let driveY = motion.driveY + (moveY * speed - motion.driveY) * ease;
    if (moveX === 0 && moveY === 0 && Math.hypot(driveX, driveY) <= AT_REST_MPS) {
        driveX = driveY = 0;
    }

    const maxTurn = gait.turnDps * DT;
    const turn = clamp(turnBetween(motion.heading, aim), -maxTurn, maxTurn);
    const margin = Math.max(gait.radiusM, 0.2 * obstacles.cellSize);
    const { x, y } = slide(motion, { x: driveX * DT, y: driveY * DT }, margin, obstacles);
    return { x, y, driveX, driveY, heading: (motion.heading + turn + 360) % 360 };
}

/** @param {Vec} point @param {Obstacles} obstacles @returns {Cell} */
function cellOf({ x, y }, { cellSize }) {
    return { column: Math.floor(x / cellSize), row: Math.floor(y / cellSize) };
}

/** @param {Vec} start @param {Vec} step @param {number} margin @param {Obstacles} obstacles */
function slide(start, step, margin, obstacles) {
    const parts = 1 + Math.floor(Math.hypot(step.x, step.y) / (0.9 * margin));
    let position = start;
    for (let part = 0; part < parts; part++) {
        const cell = cellOf(position, obstacles);
        const wanted = { x: position.x + step.x / parts, y: position.y + step.y / parts };
        const moved = keep(cell, wanted, margin, obstacles);
        const entered = cellOf(moved, obstacles);
        if (obstacles.isClosed(entered.column, entered.row)) break;
        const hasStayed = entered.column === cell.column && entered.row === cell.row;
        position = hasStayed ? moved : keep(entered, moved, margin, obstacles);
    }
    return position;
}

/**
 * Keeps a point its margin away from the cell's closed neighbours.
 * @param {Cell} cell @param {Vec} point @param {number} margin @param {Obstacles} obstacles
 * @returns {Vec}
 */
function keep({ column, row }, { x, y }, margin, { cellSize, isClosed }) {
    const half = cellSize / 2;
    const centreX = column * cellSize + half;
    const centreY = row * cellSize + half;
    const sideX = x > centreX ? 1 : -1;
    const sideY = y > centreY ? 1 : -1;
    const isClosedX = isClosed(column + sideX, row);
    const isClosedY = isClosed(column, row + sideY);
    if (!isClosedX && !isClosedY && isClosed(column + sideX, row + sideY)) {
        return pushAway({ x, y }, { x: centreX + sideX * half, y: centreY + sideY * half }, margin);
    }
    const room = half - margin;
    return {
        x: isClosedX ? clamp(x, centreX - room, centreX + room) : x,
        y: isClosedY ? clamp(y, centreY - room, centreY + room) : y,
    };
}

/** @param {Vec} point @param {Vec} corner @param {number} margin @returns {Vec} */
function pushAway(point, corner, margin) {
    const dx = point.x - corner.x;
    const dy = point.y - corner.y;
    const gap = Math.hypot(dx, dy);
    if (gap >= margin || gap === 0) return point;
    return { x: corner.x + (dx * margin) / gap, y: corner.y + (dy * margin) / gap };
}
