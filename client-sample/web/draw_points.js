// Capture points and bases.

import { coloursOf, fill, GOLD, INK, stroke, traceCircle, traceEmblem } from './canvas.js';
import { clamp, contains, FULL_TURN, grown } from './geometry.js';

/**
 * @import {Frame} from './canvas.js'
 * @import {Point} from './scene.js'
 */

const BASE_RADIUS_M = 4;
const NAME_ZOOM = 2.5;
const MAX_ALWAYS_NAMED = 9;

/** @param {Frame} frame */
export function drawBases({ pen, camera, box, scene }) {
    for (const base of scene.match.bases) {
        if (!contains(box, base)) continue;
        const colours = coloursOf(base.camp);
        const pixel = camera.toScreen(base);
        const radius = BASE_RADIUS_M * camera.zoom;
        traceEmblem(pen, base.camp, pixel, radius);
        fill(pen, colours.main, 0.2);
        stroke(pen, colours.dark, clamp(radius / 8, 1, 3), 0.6);
        traceEmblem(pen, base.camp, pixel, radius * 0.55);
        stroke(pen, colours.dark, clamp(radius / 8, 1, 3), 0.4);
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
function drawRing({ pen, camera, now }, point) {
    const pixel = camera.toScreen(point);
    const radius = point.radius * camera.zoom;
    const width = clamp(radius / 9, 1.5, 6);
    const owner = coloursOf(point.owner);
    traceCircle(pen, pixel, radius);
    fill(pen, owner.main, 0.12);
    stroke(pen, INK, width + 2, 0.35);
    stroke(pen, '#ffffff', width, 0.75);

    const top = -FULL_TURN / 4;
    pen.beginPath();
    pen.arc(pixel.x, pixel.y, radius, top, top + Math.abs(point.progress) * FULL_TURN);
    stroke(pen, coloursOf(point.progress > 0 ? 'red' : 'blue').main, width);

    traceEmblem(pen, point.owner, pixel, radius * 0.3);
    fill(pen, owner.main, 0.15);
    stroke(pen, owner.light, width / 2, 0.7);

    if (!point.contested) return;
    const pulse = now % 1;
    traceCircle(pen, pixel, radius + width + pulse * 10);
    stroke(pen, GOLD, 2, 1 - pulse);
}
