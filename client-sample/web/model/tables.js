// The match's types and weapons. A recording from before there were any gets a type for each kind.

/**
 * @import {Entity} from './entity.js'
 *
 * @typedef {{name: string, meta?: any}} WireRow
 * @typedef {WireRow & {delivery: string, item: string, range_m: number, interval_s: number,
 *                      carried: number, splash_m: number, smoke_m: number}} WireWeapon
 * @typedef {WireRow & {kind: string, hp: number, radius_m: number, speed_mps: number,
 *                      turn_dps: number, seats: number, hovers: boolean, blocks_sight: boolean,
 *                      weapons: number[], soldiers: number[]}} WireType
 * @typedef {{index: number, label: string}} Listed
 * @typedef {WireWeapon & Listed} Weapon
 * @typedef {WireType & Listed & {arms: Weapon[]}} UnitType
 *     `arms` has the rows of its `weapons`, in the order of their number keys.
 */

export const CAMPS = ['red', 'blue'];

const MAX_LABEL = 40;

/** What people call it. @param {WireRow} row */
function labelOf({ name, meta }) {
    const given = typeof meta?.label === 'string' ? meta.label.trim() : '';
    const letters = [...given || name.replaceAll('_', ' ')];
    return letters.slice(0, MAX_LABEL).join('') + (letters.length > MAX_LABEL ? '…' : '');
}

/** @param {Weapon} a @param {Weapon} b */
function healingLast(a, b) {
    return Number(a.delivery === 'heal') - Number(b.delivery === 'heal');
}

export class Tables {
    /** @type {Map<string, UnitType>} */
    #byKind = new Map();
    #rules;

    /** @param {import('./scene.js').MatchStart} match */
    constructor({ types, weapons, rules }) {
        this.#rules = rules;
        /** @type {Weapon[]} */
        this.weapons = (weapons ?? []).map((row, index) => (
            { ...row, index, label: labelOf(row) }));
        /** @type {UnitType[]} */
        this.types = (types ?? []).map((row, index) => ({
            ...row, index, label: labelOf(row),
            arms: row.weapons.flatMap((weapon) => this.weapons[weapon] ?? []).sort(healingLast),
        }));
        /** How far every person keeps from walls, in metres. */
        this.personRadius = Math.max(0, ...this.types
            .filter(({ kind }) => kind === 'soldier' || kind === 'guard')
            .map((type) => type.radius_m));
    }

    /** @param {{type: number, kind: string}} entity */
    typeOf({ type, kind }) {
        const row = this.types[type];
        return row?.kind === kind ? row : this.builtIn(kind);
    }

    /** The one in hand, or that it came from. @param {Entity} entity @returns {Weapon | null} */
    weaponOf({ weapon }) {
        return weapon < 0 ? null : this.weapons[weapon] ?? null;
    }

    /** The types that a camp's players can be. With no camp, either's. @param {string} camp */
    playable(camp) {
        return this.types.filter(({ soldiers }) => soldiers.some((count, side) => (
            count > 0 && (camp === 'none' || camp === CAMPS[side]))));
    }

    /** A number that is not in its row, or 0. @param {UnitType} type @param {string} key */
    ruleOf({ name, kind }, key) {
        return this.#rules[`types.${name}.${key}`] ?? this.#rules[`${kind}.${key}`] ?? 0;
    }

    /** The type that all others of its kind descend from. @param {string} kind */
    builtIn(kind) {
        let type = this.#byKind.get(kind);
        if (!type) {
            type = this.types.find((row) => row.name === kind && row.kind === kind) ?? {
                name: kind, label: kind, kind, index: -1, hp: this.#rules[`${kind}.hp`] ?? 0,
                radius_m: 0, speed_mps: 0, turn_dps: 0, seats: 0, hovers: false,
                blocks_sight: true, weapons: [], arms: [], soldiers: [0, 0],
            };
            this.#byKind.set(kind, type);
        }
        return type;
    }
}
