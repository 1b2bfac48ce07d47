// Chooses each type's figures and size from its row, so that a new type needs no new drawing.

import { clamp } from '../model/geometry.js';
import { Mark, markOf } from './figures/marks.js';
import { placed, stacked } from './figures/parts.js';
import { guard, inHand, ITEMS, LONG_RANGE_M, soldier } from './figures/people.js';
import * as things from './figures/things.js';
import * as vehicles from './figures/vehicles.js';

/**
 * @import {Figure} from './figures/parts.js'
 * @import {Entity} from '../model/entity.js'
 * @import {Tables, UnitType, Weapon} from '../model/tables.js'
 *
 * @typedef {{name: string, figure: Figure, markX: number, markSize: number}} Body
 * @typedef {object} Look
 * @property {UnitType} type
 * @property {Figure} body
 * @property {number} metres Its radius when drawn to scale,
 * @property {number} minPx and from afar.
 * @property {Map<Weapon | string, Figure>} armed A person with each weapon or item in hand.
 */

// For each kind, how large a type of the usual radius is drawn. People are larger than life.
const SIZES = new Map([
    ['soldier', { usualM: 0.25, metres: 0.46, minPx: 4.6 }],
    ['guard', { usualM: 0.25, metres: 0.46, minPx: 4.6 }],
    ['drone', { usualM: 0.4, metres: 0.5, minPx: 4.4 }],
    ['tank', { usualM: 1.35, metres: 1.3, minPx: 7 }],
    ['aircraft', { usualM: 2, metres: 2, minPx: 8 }],
    ['missile', { usualM: 0.4, metres: 0.4, minPx: 3 }],
    ['shell', { usualM: 0.4, metres: 0.4, minPx: 3 }],
]);
const OTHER_SIZE = { usualM: 0.5, metres: 0.5, minPx: 4.4 };

// A person with a mark is larger, so that as much of its camp's colour shows.
const MARKED_SIZE = 1.18;

const TROOP_SEATS = 5;
const WHEELED_MPS = 10;

/** @param {string} name @param {Figure} figure @returns {Body} */
function body(name, figure, markX = 0, markSize = 0.45) {
    return { name, figure, markX, markSize };
}

/** @param {UnitType} type */
function hullOf({ seats, speed_mps: speed, arms }) {
    const armament = arms[0]?.delivery;
    if (seats >= TROOP_SEATS) return body(`troop ${armament}`, vehicles.troopHull(seats), -0.8);
    if (speed >= WHEELED_MPS) return body(`wheeled ${armament}`, vehicles.wheeledHull, -0.65, 0.32);
    return body(`tracked ${armament}`, vehicles.trackedHull, -0.85, 0.32);
}

/** @param {UnitType} type */
function bodyOf(type) {
    switch (type.kind) {
        case 'soldier': return body('soldier', soldier, -0.5, 0.56);
        case 'guard': return body('guard', guard, -0.55, 0.56);
        case 'drone': return body('drone', vehicles.drone, 0, 0.55);
        case 'tank': return hullOf(type);
        case 'aircraft': return type.hovers
            ? body('rotor', vehicles.rotorcraft, -0.3, 0.3)
            : body('wings', vehicles.aeroplane, -0.2, 0.32);
        case 'crate': return type.blocks_sight
            ? body('tall', things.crate) : body('low', things.lowCrate);
        case 'missile': return body('missile', things.missile);
        case 'shell': return body('shell', things.shell);
        default: return body('unknown', things.unknown);
    }
}

/** The marks that would say what it is for, best first. @param {UnitType} type */
function fittingMarks({ arms }) {
    /** @type {[number, (weapon: Weapon) => boolean][]} */
    const signs = [
        [Mark.HEALS, ({ delivery }) => delivery === 'heal'],
        [Mark.PIERCES, ({ delivery }) => delivery === 'missile' || delivery === 'shell'],
        [Mark.SNIPES, (weapon) => weapon.range_m >= LONG_RANGE_M],
        [Mark.THROWS, ({ delivery }) => delivery === 'thrown'],
    ];
    return signs.filter(([, fits]) => arms.some(fits)).map(([mark]) => mark);
}

export class Looks {
    /** @type {Map<UnitType, Look>} */
    #looks = new Map();
    /** @type {Map<string, Set<number>>} For each body in use, the marks that its types have. */
    #marks = new Map();
    #tables;

    /** @param {Tables} tables */
    constructor(tables) {
        this.#tables = tables;
        // In the table's order, so that everyone sees the same marks.
        for (const type of tables.types) this.ofType(type);
    }

    /** @param {Entity} entity */
    of(entity) {
        return this.ofType(this.#tables.typeOf(entity));
    }

    /** @param {UnitType} type */
    ofType(type) {
        let look = this.#looks.get(type);
        if (!look) this.#looks.set(type, look = this.#make(type));
        return look;
    }

    /** @param {Look} look @param {Weapon | string} held A weapon, or else an item. */
    armed(look, held) {
        let figure = look.armed.get(held);
        if (!figure) {
            const inHands = heldFigure(held);
            look.armed.set(held, figure = inHands ? stacked(inHands, look.body) : look.body);
        }
        return figure;
    }

    /** @param {UnitType} type @returns {Look} */
    #make(type) {
        const { usualM, metres, minPx } = SIZES.get(type.kind) ?? OTHER_SIZE;
        const marked = this.#marked(type);
        const room = marked && (type.kind === 'soldier' || type.kind === 'guard') ? MARKED_SIZE : 1;
        const scale = room * (type.radius_m > 0 ? type.radius_m / usualM : 1);
        return {
            type,
            body: marked ?? bodyOf(type).figure,
            metres: metres * scale,
            minPx: minPx * clamp(scale, 0.85, 1.5),
            armed: new Map(),
        };
    }

    /** Null for the first type to have its body, which needs no mark. @param {UnitType} type */
    #marked(type) {
        const { name, figure, markX, markSize } = bodyOf(type);
        const taken = this.#marks.get(name);
        if (!taken) {
            this.#marks.set(name, new Set());
            return null;
        }
        let mark = fittingMarks(type).find((fitting) => !taken.has(fitting)) ?? Mark.OTHER;
        while (taken.has(mark)) mark++;
        taken.add(mark);
        return stacked(figure, placed(markOf(mark), markX, markSize));
    }
}

/** @type {WeakMap<Weapon, Figure | undefined>} */
const heldFigures = new WeakMap();

/** @param {Weapon | string} held A weapon, or else an item. */
export function heldFigure(held) {
    if (typeof held === 'string') return ITEMS.get(held);
    if (!heldFigures.has(held)) heldFigures.set(held, inHand(held));
    return heldFigures.get(held);
}

/** That of its first weapon. A type with no row has a cannon. @param {UnitType} type */
export function turretOf({ index, arms }) {
    return vehicles.TURRETS.get(index < 0 ? 'shell' : arms[0]?.delivery) ?? vehicles.cupola;
}
