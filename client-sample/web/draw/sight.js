// What a unit can see, worked out from the scenario's rules and the walls.

import { ahead, mix, RADIANS } from '../model/geometry.js';
import { WALL } from '../model/ground.js';

/**
 * @import {Actor} from './actors.js'
 * @import {Vec} from '../model/geometry.js'
 * @import {Scene} from '../model/scene.js'
 * @typedef {(column: number, row: number) => boolean} Blocks
 */

/** @param {Scene} scene @returns {Blocks} */
export function wallsOf({ ground }) {
    return (column, row) => ground.at(column, row) === WALL;
}

/**
 * The outline of what is visible within a cone.
 * @param {Scene} scene @param {Vec & {heading: number}} eye
 * @param {{range: number, cone: number, rays: number}} view @param {Blocks} blocks
 */
export function fan({ ground }, eye, { range, cone, rays }, blocks) {
    const outline = cone < 360 ? [{ x: eye.x, y: eye.y }] : [];
    const step = ground.cellSize / 4;
    for (let ray = 0; ray <= rays; ray++) {
        const heading = eye.heading + cone * (ray / rays - 0.5);
        const dx = Math.cos(heading * RADIANS);
        const dy = Math.sin(heading * RADIANS);
        let reach = 0;
        while (reach < range &&
            !blocks(ground.cellOf(eye.x + dx * reach), ground.cellOf(eye.y + dy * reach))) {
            reach += step;
        }
        outline.push(ahead(eye, heading, Math.min(reach, range)));
    }
    return outline;
}

/** @param {Scene} scene @param {Actor} actor @returns {Vec[]} */
export function fieldOfView(scene, actor) {
    const { rules } = scene;
    const { kind } = actor.entity;
    if (kind === 'drone') {
        const corner = rules['drone.box_m'] / Math.SQRT2;
        return [45, 135, 225, 315].map((heading) => ahead(actor, heading, corner));
    }
    const byDay = rules['senses.sight_m'];
    const range = mix(rules['senses.night_sight_m'], byDay, scene.score?.daylight ?? 1);
    const view = { range, cone: rules['senses.cone_deg'], rays: 180 };
    if (kind === 'tank') Object.assign(view, { range: rules['tank.scan_m'], cone: 360, rays: 360 });
    if (kind === 'aircraft') view.range *= rules['aircraft.sight_m'] / byDay;
    if (actor.entity.altitude > 0) return fan(scene, actor, view, () => false);

    const isWall = wallsOf(scene);
    const hasCrate = scene.findCrates();
    return fan(scene, actor, view, (column, row) => isWall(column, row) || hasCrate(column, row));
}
