// Draws the landscape from cached tiles, since painting it is too slow for every frame.

import { Landscape } from './landscape.js';

/**
 * @import {Frame} from './canvas.js'
 * @import {Box} from '../model/geometry.js'
 */

const TILE_PX = 512;
const OVERVIEW_PX = 2048;
const MAX_OVERVIEW_SCALE = 4;
const MAX_SCALE = 64;
const MAX_SPARE_TILES = 48;
const PAINT_MS_PER_FRAME = 6;

export class Terrain {
    #ground;
    #landscape;
    #overviewScale;
    /** @type {Map<string, HTMLCanvasElement>} The least recently drawn first. */
    #tiles = new Map();

    /** @param {import('../model/scene.js').Scene} scene Its map must be whole. */
    constructor(scene) {
        const { columns, rows } = scene.ground;
        this.#ground = scene.ground;
        this.#landscape = new Landscape(scene);
        const fitting = 2 ** Math.floor(Math.log2(OVERVIEW_PX / Math.max(columns, rows)));
        this.#overviewScale = Math.min(fitting, MAX_OVERVIEW_SCALE);
        /** The whole map, for far views, the minimap, and tiles that are not painted yet. */
        this.overview = this.#landscape.paint(this.#wholeMap, this.#overviewScale);
    }

    get #wholeMap() {
        return { left: 0, top: 0, right: this.#ground.columns, bottom: this.#ground.rows };
    }

    /** Returns false while the overview stands in for some tiles. @param {Frame} frame */
    draw(frame) {
        const needed = frame.camera.zoom * frame.pixelRatio * this.#ground.cellSize;
        const scale = Math.min(2 ** Math.ceil(Math.log2(needed) - 0.15), MAX_SCALE);
        if (scale <= this.#overviewScale) {
            this.#drawImage(frame, this.overview, this.#wholeMap);
            return true;
        }
        const deadline = performance.now() + PAINT_MS_PER_FRAME;
        const boxes = this.#boxesIn(frame.camera.box, TILE_PX / scale);
        const tiles = boxes.map((box) => this.#tile(box, scale, performance.now() < deadline));
        if (tiles.includes(null)) this.#drawImage(frame, this.overview, this.#wholeMap);
        tiles.forEach((tile, i) => tile && this.#drawImage(frame, tile, boxes[i]));
        for (const key of this.#tiles.keys()) {
            if (this.#tiles.size > boxes.length + MAX_SPARE_TILES) this.#tiles.delete(key);
        }
        return !tiles.includes(null);
    }

    /** @param {Box} view In metres. @param {number} side In cells. */
    #boxesIn(view, side) {
        const ground = this.#ground;
        const startOf = (/** @type {number} */ metres) => (
            Math.max(Math.floor(ground.cellOf(metres) / side), 0) * side);
        const lastColumn = Math.min(ground.cellOf(view.right), ground.columns - 1);
        const lastRow = Math.min(ground.cellOf(view.bottom), ground.rows - 1);
        const boxes = [];
        for (let top = startOf(view.top); top <= lastRow; top += side) {
            for (let left = startOf(view.left); left <= lastColumn; left += side) {
                const right = Math.min(left + side, ground.columns);
                boxes.push({ left, top, right, bottom: Math.min(top + side, ground.rows) });
            }
        }
        return boxes;
    }

    /** @param {Box} box @param {number} scale @param {boolean} mayPaint */
    #tile(box, scale, mayPaint) {
        const key = `${scale} ${box.left} ${box.top}`;
        const tile = this.#tiles.get(key) ?? (mayPaint ? this.#landscape.paint(box, scale) : null);
        this.#tiles.delete(key);
        if (tile) this.#tiles.set(key, tile);
        return tile;
    }

    /**
     * Tiles go on whole device pixels, or seams would show between tiles.
     * @param {Frame} frame @param {HTMLCanvasElement} image @param {Box} box In cells.
     */
    #drawImage({ ctx, camera, pixelRatio }, image, box) {
        const { cellSize } = this.#ground;
        const from = camera.toScreen({ x: box.left * cellSize, y: box.top * cellSize });
        const to = camera.toScreen({ x: box.right * cellSize, y: box.bottom * cellSize });
        const [left, top, right, bottom] = [from.x, from.y, to.x, to.y]
            .map((edge) => Math.round(edge * pixelRatio) / pixelRatio);
        ctx.drawImage(image, left, top, right - left, bottom - top);
    }
}
