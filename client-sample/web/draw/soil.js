// The colour of open ground: paved near buildings, points and bases, and grass elsewhere.

import { clamp, mix, scatter } from '../model/geometry.js';
import { newContext } from './canvas.js';

/**
 * @import {Building} from './buildings.js'
 * @import {Scene} from '../model/scene.js'
 */

const MAX_SIDE_PX = 768;
const STREET_CELLS = 4.5;
const BASE_YARD_M = 7;
const PAVING = [186, 178, 157];
const GRASS = [131, 150, 102];

export class Soil {
    /** How many cells each pixel is across. */
    step;
    #width;
    /** For each pixel, from 0 for paving to 1 for grass. */
    #grass;

    /** @param {Scene} scene @param {Building[]} buildings */
    constructor(scene, buildings) {
        const { columns, rows } = scene.ground;
        this.step = Math.ceil(Math.max(columns, rows) / MAX_SIDE_PX);
        this.#width = Math.ceil(columns / this.step);
        const height = Math.ceil(rows / this.step);
        this.#grass = this.#findGrass(scene, buildings, height);
        this.image = this.#paint(height);
    }

    /** @param {number} column @param {number} row */
    grassAt(column, row) {
        const { step } = this;
        return this.#grass[Math.floor(row / step) * this.#width + Math.floor(column / step)];
    }

    /** @param {Scene} scene @param {Building[]} buildings @param {number} height */
    #findGrass({ ground, points, match }, buildings, height) {
        const width = this.#width;
        const ctx = newContext(width, height);
        ctx.scale(1 / this.step, 1 / this.step);
        // Paving is piled up in thin coats, which leaves a soft edge for the noise to fray.
        ctx.globalAlpha = 0.3;
        const yards = [...points, ...match.bases.map((base) => ({ ...base, radius: BASE_YARD_M }))];
        for (let reach = STREET_CELLS + 1; reach > 1; reach -= 1.25) {
            for (const { left, top, right, bottom } of buildings) {
                ctx.fillRect(left - reach, top - reach,
                    right - left + 2 * reach, bottom - top + 2 * reach);
            }
            for (const { x, y, radius } of yards) {
                const { cellSize } = ground;
                ctx.beginPath();
                ctx.arc(x / cellSize, y / cellSize, radius / cellSize + reach, 0, 2 * Math.PI);
                ctx.fill();
            }
        }
        const coats = ctx.getImageData(0, 0, width, height).data;
        return new Float32Array(width * height).map((_, i) => {
            const fray = noise(i % width, Math.floor(i / width), 3) - 0.5;
            return clamp(1.35 - coats[4 * i + 3] / 110 + fray * 0.9, 0, 1);
        });
    }

    /** @param {number} height */
    #paint(height) {
        const width = this.#width;
        const ctx = newContext(width, height);
        const image = ctx.createImageData(width, height);
        this.#grass.forEach((grass, i) => {
            const x = i % width;
            const y = Math.floor(i / width);
            const shade = (noise(x, y, 11) - 0.5) * mix(10, 22, grass) + (scatter(x, y) - 0.5) * 5;
            for (let channel = 0; channel < 3; channel++) {
                image.data[4 * i + channel] = mix(PAVING[channel], GRASS[channel], grass) + shade;
            }
            image.data[4 * i + 3] = 255;
        });
        ctx.putImageData(image, 0, 0);
        return ctx.canvas;
    }
}

/** Smooth patches, in [0, 1). @param {number} x @param {number} y @param {number} patchSize */
function noise(x, y, patchSize) {
    const column = Math.floor(x / patchSize);
    const row = Math.floor(y / patchSize);
    const across = x / patchSize - column;
    return mix(mix(scatter(column, row), scatter(column + 1, row), across),
        mix(scatter(column, row + 1), scatter(column + 1, row + 1), across), y / patchSize - row);
}
