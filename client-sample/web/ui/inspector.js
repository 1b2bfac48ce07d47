// The facts about the unit that was clicked.

import { byId, capitalised, element, emblem, onClick, setPressed } from '../dom.js';
import { distance } from '../model/geometry.js';
import { describeOrder } from './order_list.js';

/**
 * @import {Camera} from '../draw/camera.js'
 * @import {Entity} from '../model/entity.js'
 * @import {Scene, Stream} from '../model/scene.js'
 */

const FOLLOW_ZOOM = 12;

export class Inspector {
    /** The unit's id, or 0. */
    id = 0;
    #camera;

    /** @param {Camera} camera @param {import('../input/keyboard.js').Keyboard} keyboard */
    constructor(camera, keyboard) {
        this.#camera = camera;
        keyboard.on('KeyF', () => this.#toggleFollowing());
        keyboard.on('Escape', () => this.select(0));
        onClick('follow', () => this.#toggleFollowing());
        onClick('close-inspector', () => this.select(0));
    }

    /** @param {number} id */
    select(id) {
        if (this.#isFollowing) this.#camera.following = id;
        this.id = id;
    }

    /** @param {Stream} stream @param {Scene} scene */
    update(stream, scene) {
        const unit = scene.find(this.id);
        if (unit?.vehicle) this.select(unit.vehicle);
        byId('inspector').hidden = !unit;
        if (!unit) return;
        const { label } = scene.tables.typeOf(unit);
        const title = stream.nameOf(unit.player) ?? `${capitalised(unit.camp)} ${label}`;
        byId('inspected').replaceChildren(emblem(unit.camp, title));
        byId('facts').replaceChildren(...Object.entries(factsOf(scene, unit)).flatMap(
            ([name, fact]) => (fact ? [element('dt', '', name), element('dd', '', fact)] : [])));
        setPressed(byId('follow'), this.#isFollowing);
    }

    get #isFollowing() {
        return this.id !== 0 && this.#camera.following === this.id;
    }

    #toggleFollowing() {
        if (this.id === 0) return;
        const camera = this.#camera;
        camera.following = this.#isFollowing ? 0 : this.id;
        if (this.#isFollowing) camera.zoomTo(Math.max(camera.zoom, FOLLOW_ZOOM));
    }
}

/** @param {Scene} scene @param {Entity} unit @returns {Record<string, string | false>} */
function factsOf(scene, unit) {
    const { goal, tick, tables } = scene;
    const type = tables.typeOf(unit);
    const weapon = tables.weaponOf(unit);
    const team = scene.teams[unit.team];
    const place = { x: unit.xAt(tick), y: unit.yAt(tick) };
    const knowsSupplies = ['none', unit.camp].includes(scene.welcome.camp);
    // The count of missiles takes in all that looks like a launcher, such as grenades.
    const countsMissiles = type.arms.every(({ item, delivery, carried }) => (
        item !== 'launcher' || carried === 0 || delivery === 'missile'));
    return {
        Type: type.index >= 0 && type.label,
        State: unit.enemyInSight ? `${unit.state}, enemy in sight` : unit.state,
        Health: `${unit.hp} / ${type.hp || '?'}`,
        Speed: `${Math.hypot(unit.vx, unit.vy).toFixed(1)} m/s`,
        Weapon: weapon?.label ?? false,
        Ammunition: knowsSupplies && weapon !== null && weapon.carried > 0 &&
            `${unit.ammo} / ${weapon.carried}`,
        Carries: type.arms.filter((other) => other !== weapon).map(({ label }) => label).join(', '),
        Passengers: knowsSupplies && type.seats > 1 && `${unit.passengers} / ${type.seats - 1}`,
        Holds: !weapon && unit.item !== 'none' && unit.item,
        Missiles: knowsSupplies && countsMissiles && unit.missiles > 0 && String(unit.missiles),
        Medkits: knowsSupplies && unit.medkits > 0 && String(unit.medkits),
        Team: team && `${team.name}: ${describeOrder(scene, team)}`,
        Goal: goal?.id === unit.id && goal.radius > 0 &&
            `${Math.round(distance(place, goal))} m away`,
        Id: String(unit.id),
    };
}
