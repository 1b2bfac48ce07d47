// A player's health, weapons and seats, and its time to respawn.

import { byId, capitalised, element, onPress, setPressed, setShare, setText } from '../dom.js';
import { armsOf, otherSeat } from '../input/requests.js';
import { distance } from '../model/geometry.js';
import { TICK_RATE, VehicleSeat } from '../model/messages.js';

/**
 * @import {Entity} from '../model/entity.js'
 * @import {Scene} from '../model/scene.js'
 * @import {Weapon} from '../model/tables.js'
 */

export class PlayerBar {
    #last = { id: 0, hp: 0 };
    /** @type {Weapon[]} Those that have buttons. */
    #arms = [];
    #onWeapon;

    /** @param {(place: number) => void} onWeapon */
    constructor(onWeapon) {
        this.#onWeapon = onWeapon;
        // What stands above the bar has to know how many rows it has wrapped into.
        const bar = byId('player-bar');
        new ResizeObserver(() => {
            document.body.style.setProperty('--player-bar', `${bar.offsetHeight}px`);
        }).observe(bar);
    }

    /** @param {Scene} scene */
    update(scene) {
        const isPlaying = scene.welcome.role === 'player';
        byId('player-bar').hidden = !isPlaying;
        if (!isPlaying) return;

        const unit = scene.controlled;
        showHealth(scene, unit);
        this.#showWeapons(scene);
        showSeats(scene, unit);
        const hint = unit ? hintFor(scene, unit) : '';
        setText(byId('player-hint'), hint);
        if (unit?.id === this.#last.id && unit.hp < this.#last.hp) {
            byId('wound').animate({ opacity: [0.6, 0] }, 450);
        }
        this.#last = { id: unit?.id ?? 0, hp: unit?.hp ?? 0 };
    }

    /** @param {Scene} scene */
    #showWeapons(scene) {
        const arms = armsOf(scene);
        const list = byId('weapons');
        if (arms !== this.#arms) {
            this.#arms = arms;
            list.replaceChildren(...arms.map((weapon, place) => this.#makeButton(weapon, place)));
        }
        arms.forEach((weapon, place) => {
            const button = list.children[place];
            const ammo = scene.ammoOf(weapon);
            setText(button.children[2], ammo < 0 ? '' : ammo);
            setPressed(button, weapon.index === scene.controlled?.weapon);
            button.toggleAttribute('disabled', ammo === 0);
        });
    }

    /** @param {Weapon} weapon @param {number} place */
    #makeButton({ label }, place) {
        const button = element('button', '', element('kbd', '', String(place + 1)),
            element('bdi', '', capitalised(label)), element('b', ''));
        onPress(button, () => this.#onWeapon(place));
        return button;
    }
}

/** Null unless the player is waiting to come back. @param {Scene} scene */
export function respawnText({ ownUnit, tick }) {
    if (!ownUnit || ownUnit.id !== 0) return null;
    if (ownUnit.respawnTick === 0) return 'Your camp has no soldier free. Try the other.';
    const seconds = Math.ceil((ownUnit.respawnTick - tick) / TICK_RATE);
    return seconds > 0 ? `Back in ${seconds} s` : 'Back with the next wave';
}

/** @param {Scene} scene @param {Entity | null} unit */
function showHealth(scene, unit) {
    const type = unit && scene.tables.typeOf(unit);
    setShare(byId('health-bar'), type ? unit.hp / type.hp : 0);
    const riders = type && unit.passengers > 0
        ? ` · ${unit.passengers} of ${type.seats - 1} riding` : '';
    setText(byId('health-text'), type
        ? `${capitalised(unit.camp)} ${type.label} · ${unit.hp} / ${type.hp}${riders}`
        : respawnText(scene) ?? '');
}

/** @param {Scene} scene @param {Entity | null} unit */
function showSeats(scene, unit) {
    const isPassenger = scene.ownUnit?.seat === VehicleSeat.PASSENGER;
    const isAloft = unit !== null && unit.altitude > 0;
    const near = unit && !unit.isVehicle ? vehiclesInReach(scene, unit) : [];
    const canRide = near.some((vehicle) => scene.tables.typeOf(vehicle).seats > 1);

    const exit = isAloft && !isPassenger ? 'Land' : 'Leave';
    setText(byId('use-text'), unit?.isVehicle ? exit : 'Board');
    setPressed(byId('use'), canRide || near.some(({ player }) => player === 0));
    byId('use').toggleAttribute('disabled', !unit || (isPassenger && isAloft));

    const control = unit?.kind === 'aircraft' ? 'Fly' : 'Drive';
    setText(byId('change-seat-text'), isPassenger ? control : 'Ride');
    byId('change-seat').hidden = unit?.isVehicle ? otherSeat(scene) === VehicleSeat.NONE : !canRide;
    byId('change-seat').toggleAttribute('disabled', isPassenger && unit?.player !== 0);
}

/** What the player could not guess from the buttons. @param {Scene} scene @param {Entity} unit */
function hintFor({ ownUnit, tables }, unit) {
    if (ownUnit?.seat === VehicleSeat.PASSENGER) {
        const takeOver = unit.player === 0 ? 'take the controls, or ' : '';
        const when = unit.altitude > 0 ? ' once it has landed' : '';
        return `A passenger cannot steer or fire. You can ${takeOver}leave${when}.`;
    }
    if (unit.kind === 'aircraft' && unit.altitude === 0) return 'Move to take off.';
    const weapon = tables.weaponOf(unit);
    if (weapon?.delivery === 'heal') return 'Stand still and hold fire to heal.';
    const isByThumb = matchMedia('(pointer: coarse)').matches;
    return weapon?.delivery === 'thrown' && isByThumb
        ? 'Aim with your right thumb, and lift it to throw.' : '';
}

/** @param {Scene} scene @param {Entity} soldier */
function vehiclesInReach({ entities, tables, tick, ownUnit }, soldier) {
    const reach = tables.ruleOf(tables.typeOf(soldier), 'board_reach_m');
    return [...entities.values()].filter((other) => (
        ownUnit && other.isVehicle && other.camp === soldier.camp && !other.isDead &&
        other.altitude === 0 && distance(ownUnit, { x: other.xAt(tick), y: other.yAt(tick) }) <=
            tables.typeOf(other).radius_m + reach));
}
