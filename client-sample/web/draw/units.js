// Everything that is an entity, as a figure.

import { clamp, scatter } from '../model/geometry.js';
import { coloursOf, GOLD, INK, stroke, traceCircle } from './canvas.js';
import { drawRotatedPerson } from './rotated_people.js';
import { drawSprite } from './sprites.js';

/**
 * @import {Actor} from './actors.js'
 * @import {Frame} from './canvas.js'
 */

/** @type {Record<string, {metres: number, minPx: number} | undefined>} */
const RADII = {
    soldier: { metres: 0.46, minPx: 4.6 },
    guard: { metres: 0.46, minPx: 4.6 },
    drone: { metres: 0.5, minPx: 4.4 },
    tank: { metres: 1.3, minPx: 7 },
    aircraft: { metres: 2, minPx: 8 },
    missile: { metres: 0.4, minPx: 3 },
    shell: { metres: 0.4, minPx: 3 },
};

const HEALTH_BAR_ZOOM = 6;

// When so many units are so far off, people move by whole pixels, which is far cheaper to draw.
const THRONG = { units: 300, zoom: 8 };

/**
 * A radius in pixels: true to scale up close, and never too small to read.
 * @param {Frame} frame @param {Actor} actor
 */
export function radiusOf({ camera: { zoom } }, { entity, altitude }) {
    const { metres, minPx } = RADII[entity.kind] ?? { metres: 0.5, minPx: 3 };
    const farShrink = clamp(Math.sqrt(zoom / 3), 0.45, 1);
    return Math.hypot(metres * zoom, minPx * farShrink) * (1 + 0.25 * altitude);
}

/** @param {Actor} actor */
function isAloft({ entity, altitude }) {
    return !entity.isDead && (entity.isProjectile || entity.kind === 'drone' || altitude > 0.05);
}

/**
 * Crates, corpses and wrecks, which the night darkens.
 * @param {Frame} frame @param {Actor[]} actors
 */
export function drawScenery(frame, actors) {
    for (const actor of actors) {
        if (actor.entity.kind === 'crate') drawCrate(frame, actor);
        else if (actor.entity.isDead && actor.entity.isUnit) drawRemains(frame, actor);
    }
}

/** @param {Frame} frame @param {Actor[]} actors */
export function drawGroundUnits(frame, actors) {
    const units = actors.filter((actor) => (
        actor.entity.isUnit && !actor.entity.isDead && !isAloft(actor)));
    for (const unit of units) if (unit.entity.isVehicle) drawFigure(frame, unit);
    const isThrong = units.length > THRONG.units && frame.camera.zoom < THRONG.zoom;
    for (const person of units.filter(({ entity }) => entity.isPerson)) {
        if (isThrong) drawRotatedPerson(frame, person, radiusOf(frame, person));
        else drawFigure(frame, person);
    }
    if (frame.camera.zoom >= HEALTH_BAR_ZOOM) for (const unit of units) drawHealth(frame, unit);
}

/** @param {Frame} frame @param {Actor[]} actors */
export function drawAirUnits(frame, actors) {
    const fliers = actors.filter(isAloft);
    for (const flier of fliers) if (flier.entity.isUnit) drawShadow(frame, flier);
    for (const flier of fliers) drawFigure(frame, flier);
    if (frame.camera.zoom >= HEALTH_BAR_ZOOM) for (const flier of fliers) drawHealth(frame, flier);
}

/**
 * Vehicles and drones keep their figures in a crowd.
 * @param {Frame} frame @param {Actor[]} actors
 */
export function drawMachines(frame, actors) {
    for (const actor of actors) drawFigure(frame, actor);
}

/**
 * Rings the people who play, and names them.
 * @param {Frame} frame @param {Actor[]} actors @param {import('../model/scene.js').Stream} stream
 */
export function drawPlayers(frame, actors, stream) {
    for (const actor of actors) {
        const { player, camp } = actor.entity;
        const isOwn = player === frame.scene.welcome.player;
        const pixel = frame.camera.toScreen(actor);
        const radius = radiusOf(frame, actor) * 1.5 + 3;
        traceCircle(frame.ctx, pixel, radius);
        stroke(frame.ctx, isOwn ? GOLD : '#ffffff', 2, 0.9);
        const name = stream.nameOf(player);
        if (name && !isOwn) {
            frame.labels.add(name, coloursOf(camp).light, { x: pixel.x, y: pixel.y - radius - 12 });
        }
    }
}

/** @param {Frame} frame @param {Actor} actor */
function drawFigure(frame, actor) {
    const { kind, camp, item, state, isPerson, isDead } = actor.entity;
    const pixel = frame.camera.toScreen(actor);
    const radius = radiusOf(frame, actor);
    const look = isDead ? 'dead' : 'live';
    if (kind === 'tank') {
        drawSprite(frame, 'hull', camp, pixel, actor.heading, radius, look);
        frame.ctx.globalAlpha = state === 'parked' ? 0.6 : 1;
        drawSprite(frame, 'turret', camp, pixel, actor.turret, radius, look);
        frame.ctx.globalAlpha = 1;
        return;
    }
    if (isPerson) drawSprite(frame, item, camp, pixel, actor.heading, radius);
    drawSprite(frame, kind, camp, pixel, actor.heading, radius, look);
}

/** @param {Frame} frame @param {Actor} actor */
function drawRemains(frame, actor) {
    const { camp, item, isPerson, id } = actor.entity;
    if (!isPerson) {
        drawFigure(frame, actor);
        return;
    }
    const pixel = frame.camera.toScreen(actor);
    const radius = radiusOf(frame, actor) * 0.9;
    frame.ctx.globalAlpha = 0.5;
    drawSprite(frame, item, camp, pixel, actor.heading + 50 + 60 * scatter(id, 0), radius);
    drawSprite(frame, 'corpse', camp, pixel, actor.heading, radius);
    frame.ctx.globalAlpha = 1;
}

/** @param {Frame} frame @param {Actor} actor */
function drawCrate(frame, actor) {
    const radius = (frame.scene.ground.cellSize * frame.camera.zoom) / 2;
    const name = actor.entity.isDead ? 'splinters' : 'crate';
    drawSprite(frame, name, 'none', frame.camera.toScreen(actor), 0, radius);
}

/** @param {Frame} frame @param {Actor} actor */
function drawShadow(frame, actor) {
    const { kind, camp } = actor.entity;
    const { x, y } = frame.camera.toScreen(actor);
    const radius = radiusOf(frame, actor);
    const offset = radius * (kind === 'drone' ? 0.9 : 1.5 * actor.altitude);
    frame.ctx.globalAlpha = 0.3;
    drawSprite(frame, kind, camp, { x: x + offset, y: y + offset }, actor.heading, radius * 0.8,
        'shadow');
    frame.ctx.globalAlpha = 1;
}

/** Draws a bar only for a unit that is hurt. @param {Frame} frame @param {Actor} actor */
function drawHealth(frame, actor) {
    const { ctx, camera, scene } = frame;
    const share = actor.entity.hp / scene.rules[`${actor.entity.kind}.hp`];
    if (!(share < 1)) return;
    const { x, y } = camera.toScreen(actor);
    const radius = radiusOf(frame, actor);
    const top = y - radius * 1.3 - 5;
    ctx.fillStyle = INK;
    ctx.fillRect(x - radius - 1, top - 1, 2 * radius + 2, 4);
    ctx.fillStyle = share > 0.5 ? '#7be08a' : GOLD;
    ctx.fillRect(x - radius, top, 2 * radius * share, 2);
}
