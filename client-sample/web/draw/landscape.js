// Paints any part of the map at any scale. The pen's unit here is a cell.

import { grown, overlap, scatter } from '../model/geometry.js';
import { OFF_MAP, OPEN, WALL, WATER } from '../model/ground.js';
import { findBuildings } from './buildings.js';
import { fill, newPen, stroke, tracePolygon } from './canvas.js';
import { Soil } from './soil.js';

/**
 * @import {Building} from './buildings.js'
 * @import {Pen} from './canvas.js'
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
        const pen = newPen((box.right - box.left) * scale, (box.bottom - box.top) * scale);
        pen.scale(scale, scale);
        pen.translate(-box.left, -box.top);
        const { image, step } = this.#soil;
        pen.drawImage(image, 0, 0, image.width * step, image.height * step);

        // Shadows and shores reach in from outside the box.
        const around = grown(box, 3);
        const buildings = this.#buildings.filter((building) => overlap(building, around));
        const isDetailed = scale >= DETAIL_PX_PER_CELL;
        if (isDetailed) this.#paintGrain(pen, around);
        this.#paintWater(pen, around, isDetailed);
        for (const house of buildings) if (!house.isSolid) paintFloor(pen, house, isDetailed);
        this.#paintWalls(pen, around, scale);
        const blocks = buildings.filter(({ isSolid }) => isSolid);
        for (const block of blocks) paintRoofShadow(pen, block);
        for (const block of blocks) paintRoof(pen, block, isDetailed);
        return pen.canvas;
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

    /** Tufts on the grass, and flagstones in the paving. @param {Pen} pen @param {Box} box */
    #paintGrain(pen, box) {
        for (const [column, row] of this.#cellsOf(box, OPEN)) {
            const luck = scatter(row, column);
            const grass = this.#soil.grassAt(column, row);
            if (grass < 0.1 && luck < 0.4) {
                pen.fillStyle = luck < 0.2 ? '#0000000a' : '#ffffff12';
                pen.fillRect(column + 0.05, row + 0.05, 0.9, 0.9);
            } else if (grass > 0.7 && luck < 0.25) {
                const x = column + luck * 4;
                const y = row + scatter(column + 7, row);
                tracePolygon(pen, [x - 0.2, y - 0.2, x - 0.05, y - 0.08, x, y - 0.3,
                    x + 0.05, y - 0.08, x + 0.2, y - 0.2, x + 0.06, y, x - 0.06, y]);
                fill(pen, '#4d663a', 0.4);
            }
        }
    }

    /** @param {Pen} pen @param {Box} box @param {boolean} isDetailed */
    #paintWater(pen, box, isDetailed) {
        const runs = this.#runs(box, WATER);
        paintRuns(pen, runs, '#cfc7a4', 0.5, true);
        paintRuns(pen, runs, '#6aa5a8', 0.15, true);
        for (const [column, row] of this.#cellsOf(box, WATER)) {
            const isDeep = [[-1, -1], [1, -1], [-1, 1], [1, 1]].every(([dx, dy]) => (
                [WATER, OFF_MAP].includes(this.#ground.at(column + dx, row + dy))));
            pen.fillStyle = '#4f8e99';
            if (isDeep) pen.fillRect(column, row, 1, 1);
            if (!isDetailed || scatter(column, row) > 0.12) continue;
            pen.beginPath();
            pen.arc(column + 0.5, row, 0.5, 0.8, Math.PI - 0.8);
            stroke(pen, '#d7f0ee', 0.07, 0.45);
        }
    }

    /** @param {Pen} pen @param {Box} box @param {number} scale */
    #paintWalls(pen, box, scale) {
        const runs = this.#runs(box, WALL);
        pen.translate(0.5, 0.5);
        paintRuns(pen, runs, SHADOW, 0, false);
        pen.translate(-0.5, -0.5);
        // From afar, dark walls would draw the eye away from the units.
        const isDetailed = scale >= DETAIL_PX_PER_CELL;
        paintRuns(pen, runs, isDetailed ? '#44464b' : '#6a6a69', 0, false);
        if (!isDetailed) return;

        // The top of the wall: each cell's, joined to those on its right and below.
        const isWall = (/** @type {number} */ x, /** @type {number} */ y) => (
            this.#ground.at(x, y) === WALL);
        pen.fillStyle = '#6e6f72';
        for (const [x, y] of this.#cellsOf(box, WALL)) {
            const right = isWall(x + 1, y);
            const below = isWall(x, y + 1);
            pen.fillRect(x + 0.125, y + 0.125, right ? 1 : 0.75, 0.75);
            const isThick = right && isWall(x + 1, y + 1);
            if (below) pen.fillRect(x + 0.125, y + 0.125, isThick ? 1 : 0.75, 1);
        }
    }
}

/**
 * @param {Pen} pen @param {number[][]} runs @param {string} colour
 * @param {number} spread How far beyond their cells. @param {boolean} isRounded
 */
function paintRuns(pen, runs, colour, spread, isRounded) {
    pen.fillStyle = colour;
    for (const [column, row, length] of runs) {
        pen.beginPath();
        pen.roundRect(column - spread, row - spread, length + 2 * spread, 1 + 2 * spread,
            isRounded ? 0.25 + spread : 0);
        pen.fill();
    }
}

/** @param {Pen} pen @param {Building} house @param {boolean} isDetailed */
function paintFloor(pen, { left, top, right, bottom }, isDetailed) {
    pen.fillStyle = scatter(left, top) < 0.5 ? '#c4b494' : '#c8c0a9';
    pen.fillRect(left, top, right - left, bottom - top);
    pen.fillStyle = '#4a351516';
    for (let y = top; isDetailed && y < bottom; y += 0.5) pen.fillRect(left, y, right - left, 0.06);
}

/** @param {Pen} pen @param {Building} block */
function paintRoofShadow(pen, { left, top, right, bottom }) {
    const reach = 1.3;
    tracePolygon(pen, [right, top, right + reach, top + reach, right + reach, bottom + reach,
        left + reach, bottom + reach, left, bottom]);
    fill(pen, SHADOW);
}

/**
 * A hipped roof, lit from the top left.
 * @param {Pen} pen @param {Building} block @param {boolean} isDetailed
 */
function paintRoof(pen, { left, top, right, bottom }, isDetailed) {
    const width = right - left;
    const height = bottom - top;
    pen.fillStyle = ROOFS[Math.floor(scatter(left, top) * ROOFS.length)];
    pen.fillRect(left, top, width, height);

    const slope = Math.min(width, height) / 2;
    const ridgeStart = [left + slope, top + slope];
    const ridgeEnd = [right - slope, bottom - slope];
    const upperRight = [right - slope, top + slope];
    const lowerLeft = [left + slope, bottom - slope];
    tracePolygon(pen, [left, top, right, top, ...upperRight, ...ridgeStart]);
    fill(pen, '#ffffff', 0.16);
    tracePolygon(pen, [right, top, right, bottom, ...ridgeEnd, ...upperRight]);
    fill(pen, '#0a1020', 0.16);
    tracePolygon(pen, [right, bottom, left, bottom, ...lowerLeft, ...ridgeEnd]);
    fill(pen, '#0a1020', 0.27);

    pen.lineWidth = 0.05;
    pen.strokeStyle = '#0000001c';
    for (let inset = 0.6; isDetailed && inset < slope; inset += 0.6) {
        pen.strokeRect(left + inset, top + inset, width - 2 * inset, height - 2 * inset);
    }
    pen.lineWidth = 0.2;
    pen.strokeStyle = '#44464b';
    pen.strokeRect(left + 0.1, top + 0.1, width - 0.2, height - 0.2);
}
