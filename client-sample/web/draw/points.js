// Capture points and bases.

import { clamp, contains, FULL_TURN, grown } from '../model/geometry.js';
import { coloursOf, fill, GOLD, INK, stroke, traceCircle, traceEmblem } from './canvas.js';
import { drawStamp, snapped } from './stamps.js';

/**
 * @import {Frame, Context} from './canvas.js'
 * @import {Vec} from '../model/geometry.js'
 * @import {Point} from '../model/scene.js'
 */

const BASE_RADIUS_M = 4;
const NAME_ZOOM = 2.5;
const MAX_ALWAYS_NAMED = 9;

/** @param {Frame} frame */
export function drawBases(frame) {
    const { camera, box, scene } = frame;
    const radius = BASE_RADIUS_M * camera.zoom;
    const width = clamp(radius / 8, 1, 3);
    for (const base of scene.match.bases) {
        if (!contains(box, base)) continue;
        const { camp } = base;
        const reach = radius * 1.2 + width;
        drawStamp(frame, `base ${camp}`, camera.toScreen(base), reach, (ctx, centre) => {
            const colours = coloursOf(camp);
            traceEmblem(ctx, camp, centre, radius);
            fill(ctx, colours.main, 0.2);
            stroke(ctx, colours.dark, width, 0.6);
            traceEmblem(ctx, camp, centre, radius * 0.55);
            stroke(ctx, colours.dark, width, 0.4);
        });
    }
}

/** @param {Frame} frame */
export function drawPoints(frame) {
    const { camera, scene, labels } = frame;
    for (const point of scene.points) {
        if (!contains(grown(camera.box, point.radius), point)) continue;
        drawRing(frame, point);
        if (camera.zoom < NAME_ZOOM && scene.points.length > MAX_ALWAYS_NAMED) continue;
        const { x, y } = camera.toScreen(point);
        labels.add(point.name.toUpperCase(), point.contested ? GOLD : coloursOf(point.owner).light,
            { x, y: y - point.radius * camera.zoom - 14 });
    }
}

/**
 * The ring fills with the colour of the camp that is taking it.
 * @param {Frame} frame @param {Point} point
 */
function drawRing(frame, point) {
    const { ctx, camera, pixelRatio, now } = frame;
    const pixel = snapped(camera.toScreen(point), pixelRatio);
    const radius = point.radius * camera.zoom;
    const width = clamp(radius / 9, 1.5, 6);
    drawStamp(frame, `point ${point.owner}`, pixel, radius + width + 1,
        (stampCtx, centre) => paintEmptyRing(stampCtx, centre, point.owner, radius, width));

    if (point.progress !== 0) {
        const top = -FULL_TURN / 4;
        ctx.beginPath();
        ctx.arc(pixel.x, pixel.y, radius, top, top + Math.abs(point.progress) * FULL_TURN);
        stroke(ctx, coloursOf(point.progress > 0 ? 'red' : 'blue').main, width);
    }

    if (!point.contested) return;
    const pulse = now % 1;
    traceCircle(ctx, pixel, radius + width + pulse * 10);
    stroke(ctx, GOLD, 2, 1 - pulse);
}

/**
 * @param {Context} ctx @param {Vec} centre @param {string} owner @param {number} radius
 * @param {number} width
 */
function paintEmptyRing(ctx, centre, owner, radius, width) {
    const colours = coloursOf(owner);
    traceCircle(ctx, centre, radius);
    fill(ctx, colours.main, 0.12);
    stroke(ctx, INK, width + 2, 0.35);
    stroke(ctx, '#ffffff', width, 0.75);
    traceEmblem(ctx, owner, centre, radius * 0.3);
    fill(ctx, colours.main, 0.15);
    stroke(ctx, colours.light, width / 2, 0.7);
}
