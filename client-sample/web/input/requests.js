// The weapon and the seat that a player has asked for, repeated until the server has given them.

import { VehicleSeat } from '../model/messages.js';

/**
 * @import {Scene} from '../model/scene.js'
 * @import {Weapon} from '../model/tables.js'
 */

// The server ignores use for 15 ticks after a change of seat, so a press waits for that to pass.
// Any longer, and one press could make two changes.
const USE_TICKS = 12;

/** Where the player is, as a value to compare. @param {Scene} scene */
function placeOf({ ownUnit }) {
    return `${ownUnit?.id} ${ownUnit?.seat}`;
}

/** The weapons that the player may use now, by number key. @param {Scene} scene */
export function armsOf({ controlled, ownUnit, tables }) {
    const hasNone = !controlled || ownUnit?.seat === VehicleSeat.PASSENGER;
    return hasNone ? [] : tables.typeOf(controlled).arms;
}

/** @param {Scene} scene */
export function weaponInHand(scene) {
    return armsOf(scene).find(({ index }) => index === scene.controlled?.weapon) ?? null;
}

/** The seat that the player could change to, or take from outside. @param {Scene} scene */
export function otherSeat({ controlled, ownUnit, tables }) {
    if (!controlled) return VehicleSeat.NONE;
    if (ownUnit?.seat === VehicleSeat.PASSENGER) return VehicleSeat.DRIVER;
    // A pilot's use in the air would land the aircraft.
    const isStuck = controlled.isVehicle &&
        (controlled.altitude > 0 || tables.typeOf(controlled).seats < 2);
    return isStuck ? VehicleSeat.NONE : VehicleSeat.PASSENGER;
}

export class Requests {
    /** @type {Weapon | null} */
    #weapon = null;
    #use = { seat: 0, ticks: 0 };
    /** Where the player was when it asked. */
    #place = '';

    /** @param {Scene} scene @param {Weapon | undefined} weapon */
    take(scene, weapon) {
        this.#forgetIfMoved(scene);
        if (weapon && scene.ammoOf(weapon) !== 0) this.#weapon = weapon;
    }

    /** @param {Scene} scene @param {number} seat */
    use(scene, seat) {
        this.#forgetIfMoved(scene);
        this.#use = { seat, ticks: USE_TICKS };
    }

    /** Their part of the next input. @param {Scene} scene */
    read(scene) {
        this.#forgetIfMoved(scene);
        const wanted = this.#weapon;
        if (wanted && (wanted === weaponInHand(scene) || scene.ammoOf(wanted) === 0)) {
            this.#weapon = null;
        }
        const use = this.#use.ticks > 0;
        if (use) this.#use.ticks--;
        return { use, seat: use ? this.#use.seat : 0, weapon: (this.#weapon?.index ?? -1) + 1 };
    }

    /** @param {Scene} scene */
    #forgetIfMoved(scene) {
        if (this.#place === placeOf(scene)) return;
        this.#place = placeOf(scene);
        this.#weapon = null;
        this.#use.ticks = 0;
    }
}
