// The chosen unit's sight, path and goal.

import { fill, GOLD, INK, stroke, traceCircle, traceLine } from './canvas.js';
import { fieldOfView } from './sight.js';
import { radiusOf } from './units.js';

/**
 * @import {Actor} from './actors.js'
 * @import {Frame} from './canvas.js'
 */

/** @param {Frame} frame @param {Actor} actor */
export function drawInspection(frame, actor) {
    const { isDead, state } = actor.entity;
    if (!isDead && state !== 'parked') {
        drawSight(frame, actor);
        drawGoal(frame, actor);
    }
    traceCircle(frame.pen, frame.camera.toScreen(actor), radiusOf(frame, actor) * 1.6 + 3);
    stroke(frame.pen, INK, 4, 0.6);
    stroke(frame.pen, '#ffffff', 2);
}

/** @param {Frame} frame @param {Actor} actor */
function drawSight({ pen, camera, scene }, actor) {
    const colour = actor.entity.enemyInSight ? GOLD : '#ffffff';
    traceLine(pen, fieldOfView(scene, actor).map((corner) => camera.toScreen(corner)));
    pen.closePath();
    fill(pen, colour, 0.25);
    stroke(pen, colour, 1, 0.7);
}

/** @param {Frame} frame @param {Actor} actor */
function drawGoal({ pen, camera, scene: { goal }, labels }, actor) {
    if (goal?.id !== actor.entity.id || goal.radius === 0) return;
    traceLine(pen, [actor, ...goal.waypoints].map((place) => camera.toScreen(place)));
    stroke(pen, INK, 4, 0.5);
    stroke(pen, '#ffffff', 2);

    const pixel = camera.toScreen(goal);
    const radius = Math.max(goal.radius * camera.zoom, 6);
    pen.setLineDash([4, 5]);
    traceCircle(pen, pixel, radius);
    stroke(pen, INK, 4, 0.5);
    stroke(pen, '#ffffff', 2);
    pen.setLineDash([]);
    labels.add('goal', '#ffffff', { x: pixel.x, y: pixel.y + radius + 12 });
}
