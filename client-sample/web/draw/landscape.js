// Paints any part of the map at any scale. The context's unit here is a cell.

import { grown, overlap, scatter } from '../model/geometry.js';
import { OFF_MAP, OPEN, WALL, WATER } from '../model/ground.js';
import { findBuildings } from './buildings.js';
import { fill, newContext, stroke, tracePolygon } from './canvas.js';
import { Soil } from './soil.js';

/**
 * @import {Building} from './buildings.js'
 * @import {Context} from './canvas.js'
 * @import {Box} from '../model/geometry.js'
 */

const ROOFED = 9;
const DETAIL_PX_PER_CELL = 8;
const SHADOW = '#1a203048';

// No roof is red or blue: those colours belong to the camps.
const ROOFS = ['#7f8182', '#8b8374', '#77807a', '#948672', '#75787d'];

export class Landscape {
    #ground;
    #buildings;
    #soil;
    /** The ground's cells, with the walls under a roof told apart. */
    #cells;

    /** @param {import('../model/scene.js').Scene} scene */
    constructor(scene) {
        this.#ground = scene.ground;
        this.#buildings = findBuildings(scene.ground);
        this.#soil = new Soil(scene, this.#buildings);
        this.#cells = scene.ground.cells.slice();
        for (const { left, top, right, bottom, isSolid } of this.#buildings) {
            for (let row = top; isSolid && row < bottom; row++) {
                const start = row * scene.ground.columns;
                this.#cells.fill(ROOFED, start + left, start + right);
            }
        }
    }

    /** @param {Box} box In cells. @param {number} scale Pixels to a cell. */
    paint(box, scale) {
        const ctx = newContext((box.right - box.left) * scale, (box.bottom - box.top) * scale);
        ctx.scale(scale, scale);
        ctx.translate(-box.left, -box.top);
        const { image, step } = this.#soil;
        ctx.drawImage(image, 0, 0, image.width * step, image.height * step);

        // Shadows and shores reach in from outside the box.
        const around = grown(box, 3);
        const buildings = this.#buildings.filter((building) => overlap(building, around));
        const isDetailed = scale >= DETAIL_PX_PER_CELL;
        if (isDetailed) this.#paintGrain(ctx, around);
        this.#paintWater(ctx, around, isDetailed);
        for (const house of buildings) if (!house.isSolid) paintFloor(ctx, house, isDetailed);
        this.#paintWalls(ctx, around, scale);
        const blocks = buildings.filter(({ isSolid }) => isSolid);
        for (const block of blocks) paintRoofShadow(ctx, block);
        for (const block of blocks) paintRoof(ctx, block, isDetailed);
        return ctx.canvas;
    }

    /** @param {Box} box @param {number} kind @returns {number[][]} Column, row and length. */
    #runs(box, kind) {
        const { columns, rows } = this.#ground;
        const right = Math.min(box.right, columns);
        const runs = [];
        for (let row = Math.max(box.top, 0); row < Math.min(box.bottom, rows); row++) {
            for (let column = Math.max(box.left, 0); column < right; column++) {
                const first = column;
                while (column < right && this.#cells[row * columns + column] === kind) column++;
                if (column > first) runs.push([first, row, column - first]);
            }
        }
        return runs;
    }

    /** @param {Box} box @param {number} kind @returns {Generator<number[]>} Column and row. */
    * #cellsOf(box, kind) {
        for (const [first, row, length] of this.#runs(box, kind)) {
            for (let column = first; column < first + length; column++) yield [column, row];
        }
    }

    /** Tufts on the grass, and flagstones in the paving. @param {Context} ctx @param {Box} box */
    #paintGrain(ctx, box) {
        for (const [column, row] of this.#cellsOf(box, OPEN)) {
            const luck = scatter(row, column);
            const grass = this.#soil.grassAt(column, row);
            if (grass < 0.1 && luck < 0.4) {
                ctx.fillStyle = luck < 0.2 ? '#0000000a' : '#ffffff12';
                ctx.fillRect(column + 0.05, row + 0.05, 0.9, 0.9);
            } else if (grass > 0.7 && luck < 0.25) {
                const x = column + luck * 4;
                const y = row + scatter(column + 7, row);
                tracePolygon(ctx, [x - 0.2, y - 0.2, x - 0.05, y - 0.08, x, y - 0.3,
                    x + 0.05, y - 0.08, x + 0.2, y - 0.2, x + 0.06, y, x - 0.06, y]);
                fill(ctx, '#4d663a', 0.4);
            }
        }
    }

    /** @param {Context} ctx @param {Box} box @param {boolean} isDetailed */
    #paintWater(ctx, box, isDetailed) {
        const runs = this.#runs(box, WATER);
        paintRuns(ctx, runs, '#cfc7a4', 0.5, true);
        paintRuns(ctx, runs, '#6aa5a8', 0.15, true);
        for (const [column, row] of this.#cellsOf(box, WATER)) {
            const isDeep = [[-1, -1], [1, -1], [-1, 1], [1, 1]].every(([dx, dy]) => (
                [WATER, OFF_MAP].includes(this.#ground.at(column + dx, row + dy))));
            ctx.fillStyle = '#4f8e99';
            if (isDeep) ctx.fillRect(column, row, 1, 1);
            if (!isDetailed || scatter(column, row) > 0.12) continue;
            ctx.beginPath();
            ctx.arc(column + 0.5, row, 0.5, 0.8, Math.PI - 0.8);
            stroke(ctx, '#d7f0ee', 0.07, 0.45);
        }
    }

    /** @param {Context} ctx @param {Box} box @param {number} scale */
    #paintWalls(ctx, box, scale) {
        const runs = this.#runs(box, WALL);
        ctx.translate(0.5, 0.5);
        paintRuns(ctx, runs, SHADOW, 0, false);
        ctx.translate(-0.5, -0.5);
        // From afar, dark walls would draw the eye away from the units.
        const isDetailed = scale >= DETAIL_PX_PER_CELL;
        paintRuns(ctx, runs, isDetailed ? '#44464b' : '#6a6a69', 0, false);
        if (!isDetailed) return;

        // The top of the wall: each cell's, joined to those on its right and below.
        const isWall = (/** @type {number} */ x, /** @type {number} */ y) => (
            this.#ground.at(x, y) === WALL);
        ctx.fillStyle = '#6e6f72';
        for (const [x, y] of this.#cellsOf(box, WALL)) {
            const right = isWall(x + 1, y);
            const below = isWall(x, y + 1);
            ctx.fillRect(x + 0.125, y + 0.125, right ? 1 : 0.75, 0.75);
            const isThick = right && isWall(x + 1, y + 1);
            if (below) ctx.fillRect(x + 0.125, y + 0.125, isThick ? 1 : 0.75, 1);
        }
    }
}

/**
 * @param {Context} ctx @param {number[][]} runs @param {string} colour
 * @param {number} spread How far beyond their cells. @param {boolean} isRounded
 */
function paintRuns(ctx, runs, colour, spread, isRounded) {
    ctx.fillStyle = colour;
    for (const [column, row, length] of runs) {
        ctx.beginPath();
        ctx.roundRect(column - spread, row - spread, length + 2 * spread, 1 + 2 * spread,
            isRounded ? 0.25 + spread : 0);
        ctx.fill();
    }
}

/** @param {Context} ctx @param {Building} house @param {boolean} isDetailed */
function paintFloor(ctx, { left, top, right, bottom }, isDetailed) {
    ctx.fillStyle = scatter(left, top) < 0.5 ? '#c4b494' : '#c8c0a9';
    ctx.fillRect(left, top, right - left, bottom - top);
    ctx.fillStyle = '#4a351516';
    for (let y = top; isDetailed && y < bottom; y += 0.5) ctx.fillRect(left, y, right - left, 0.06);
}

/** @param {Context} ctx @param {Building} block */
function paintRoofShadow(ctx, { left, top, right, bottom }) {
    const reach = 1.3;
    tracePolygon(ctx, [right, top, right + reach, top + reach, right + reach, bottom + reach,
        left + reach, bottom + reach, left, bottom]);
    fill(ctx, SHADOW);
}

/**
 * A hipped roof, lit from the top left.
 * @param {Context} ctx @param {Building} block @param {boolean} isDetailed
 */
function paintRoof(ctx, { left, top, right, bottom }, isDetailed) {
    const width = right - left;
    const height = bottom - top;
    ctx.fillStyle = ROOFS[Math.floor(scatter(left, top) * ROOFS.length)];
    ctx.fillRect(left, top, width, height);

    const slope = Math.min(width, height) / 2;
    const ridgeStart = [left + slope, top + slope];
    const ridgeEnd = [right - slope, bottom - slope];
    const upperRight = [right - slope, top + slope];
    const lowerLeft = [left + slope, bottom - slope];
    tracePolygon(ctx, [left, top, right, top, ...upperRight, ...ridgeStart]);
    fill(ctx, '#ffffff', 0.16);
    tracePolygon(ctx, [right, top, right, bottom, ...ridgeEnd, ...upperRight]);
    fill(ctx, '#0a1020', 0.16);
    tracePolygon(ctx, [right, bottom, left, bottom, ...lowerLeft, ...ridgeEnd]);
    fill(ctx, '#0a1020', 0.27);

    ctx.lineWidth = 0.05;
    ctx.strokeStyle = '#0000001c';
    for (let inset = 0.6; isDetailed && inset < slope; inset += 0.6) {
        ctx.strokeRect(left + inset, top + inset, width - 2 * inset, height - 2 * inset);
    }
    ctx.lineWidth = 0.2;
    ctx.strokeStyle = '#44464b';
    ctx.strokeRect(left + 0.1, top + 0.1, width - 0.2, height - 0.2);
}
