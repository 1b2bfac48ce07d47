// Smoke that blocks sight. A cloud is an entity, but it billows out and lingers for a moment.

import { ahead, clamp, scatter } from '../model/geometry.js';
import { drawGlow, stroke, traceCircle } from './canvas.js';
import { daylightOf } from './night.js';

/** @import {Vec} from '../model/geometry.js' */

const GROW_S = 0.6;
const FADE_S = 1.2;
const PUFFS = 7;
const SWIRL_DPS = 7;

// A cloud with a smaller radius, in pixels, is one puff.
const DETAIL_PX = 14;

// From night to day. Each is a picture that is kept, so there are few.
const SHADES = ['#79839f', '#b3adb5', '#e4e6e8'];

export class Clouds {
    /** @type {Map<number, Vec & {radius: number, born: number, seen: number}>} By entity. */
    #clouds = new Map();

    /**
     * Keeps a cloud for another frame.
     * @param {import('./actors.js').Actor} actor @param {number} radius @param {number} now
     */
    keep({ entity, x, y }, radius, now) {
        const known = this.#clouds.get(entity.id);
        this.#clouds.set(entity.id, { x, y, radius, born: known?.born ?? now, seen: now });
    }

    /** @param {import('./canvas.js').Frame} frame */
    draw(frame) {
        const { ctx, camera, now } = frame;
        const shade = SHADES[Math.round(daylightOf(frame) * (SHADES.length - 1))];
        for (const [id, cloud] of this.#clouds) {
            const density = 1 - (now - cloud.seen) / FADE_S;
            if (density <= 0) {
                this.#clouds.delete(id);
                continue;
            }
            const growth = 1 - (1 - clamp((now - cloud.born) / GROW_S, 0.05, 1)) ** 3;
            const radius = cloud.radius * camera.zoom * growth;
            const centre = camera.toScreen(cloud);
            drawGlow(ctx, shade, centre, radius * 1.25, 0.85 * density);
            if (radius < DETAIL_PX) continue;
            for (let puff = 0; puff < PUFFS; puff++) {
                const turn = (360 * (puff + 0.5 * scatter(id, puff))) / PUFFS + now * SWIRL_DPS;
                const size = 0.5 + 0.08 * Math.sin(now + 9 * scatter(puff, id));
                drawGlow(ctx, shade, ahead(centre, turn, radius * 0.64), radius * size,
                    0.75 * density);
            }
            traceCircle(ctx, centre, radius);
            stroke(ctx, shade, 1, 0.35 * density);
        }
    }
}
