// All that the server has said about the present match. It knows nothing of sockets or screens.

import { Entity, FieldTable, slotOf } from './entity.js';
import { Ground, OPEN } from './ground.js';
import { Type } from './messages.js';
import { Tables } from './tables.js';

/**
 * @import {Names, WireFields} from './entity.js'
 * @import {Vec} from './geometry.js'
 * @import {Role} from './messages.js'
 * @import {Weapon, WireType, WireWeapon} from './tables.js'
 *
 * @typedef {Names & {fields: WireFields, role: Role, camp: string, name: string, player: number,
 *                    resume: string, spectators_only?: boolean}} Welcome
 * @typedef {Vec & {name: string, radius: number, owner: string, progress: number,
 *                  contested: boolean}} Point
 * @typedef {{name: string, camp: string, order: string, point: number, loop: boolean,
 *            reason: string, waypoints: Vec[]}} Team
 * @typedef {{tickets: number[], outcome: string, timeOfDay: number, daylight: number}} Score
 * @typedef {Vec & {input: number, id: number, respawnTick: number, driveX: number, driveY: number,
 *                  heading: number, turnRate: number, seat: number, nextType: number,
 *                  ammo: number[]}} OwnUnit
 * @typedef {Vec & {id: number, radius: number, waypoints: Vec[]}} Goal
 * @typedef {{name: string, role: Role, camp: string, player: number, kills: number,
 *            deaths: number, captures: number}} Member
 *
 * @typedef {object} MatchStart
 * @property {number} match
 * @property {string} scenario
 * @property {string} description
 * @property {{width: number, height: number, cell_size: number}} map
 * @property {{size: number, columns: number}} sectors
 * @property {number} slots
 * @property {number} [delay_s]
 * @property {(Vec & {name: string, radius: number})[]} points
 * @property {{name: string, camp: string}[]} teams
 * @property {(Vec & {camp: string})[]} bases
 * @property {string[]} commanders
 * @property {Record<string, number>} rules
 * @property {WireType[]} [types]
 * @property {WireWeapon[]} [weapons]
 */

const Row = Object.freeze({ SCORE: -1, POINT: -2, TEAM: -3, OWN_UNIT: -4, GOAL: -5 });

/** @param {number[]} eighths @returns {Vec[]} */
function readWaypoints(eighths) {
    const waypoints = [];
    for (let i = 0; i + 1 < eighths.length; i += 2) {
        waypoints.push({ x: eighths[i] / 8, y: eighths[i + 1] / 8 });
    }
    return waypoints;
}

/** One match. The next one gets a new scene, so nothing can be left over. */
export class Scene {
    tick = 0;
    /** @type {Map<number, Entity>} By slot. */
    entities = new Map();
    /** @type {Score | null} */
    score = null;
    /** @type {OwnUnit | null} */
    ownUnit = null;
    /** @type {Goal | null} */
    goal = null;
    /** Whether every packet of the newest tick has come. */
    isWhole = false;
    /** Counts the packets applied, so that what is worked out from them can be kept. */
    revision = 0;

    /** @type {Map<number, Set<Entity>>} */
    #bySector = new Map();
    #packetsOfTick = 0;
    #table;

    /** @param {Welcome} welcome @param {MatchStart} match */
    constructor(welcome, match) {
        this.welcome = welcome;
        this.match = match;
        this.rules = match.rules;
        this.tables = new Tables(match);
        this.ground = new Ground(match.map.width, match.map.height, match.map.cell_size);
        /** @type {Point[]} */
        this.points = match.points.map((point) => (
            { ...point, owner: 'none', progress: 0, contested: false }));
        /** @type {Team[]} */
        this.teams = match.teams.map((team) => (
            { ...team, order: 'none', point: -1, loop: false, reason: '', waypoints: [] }));
        this.#table = new FieldTable(welcome.fields);
    }

    get isOver() {
        return this.score !== null && this.score.outcome !== 'undecided';
    }

    /** The player's soldier, or the vehicle that it drives or rides in. */
    get controlled() {
        return this.find(this.ownUnit?.id ?? 0);
    }

    /** What is left in a weapon of the player's unit; −1 never runs out. @param {Weapon} weapon */
    ammoOf(weapon) {
        const unit = this.controlled;
        const place = unit ? this.tables.typeOf(unit).weapons.indexOf(weapon.index) : -1;
        return this.ownUnit?.ammo[place] ?? 0;
    }

    /** @param {number} id */
    find(id) {
        const entity = this.entities.get(slotOf(id));
        return id !== 0 && entity?.id === id ? entity : null;
    }

    /**
     * @param {{onlyTall?: boolean}} [which] Tall crates are those that block sight.
     * @returns {(column: number, row: number) => boolean} Whether a cell has a standing crate.
     */
    findCrates({ onlyTall } = {}) {
        const { ground } = this;
        const cells = new Set();
        for (const entity of this.entities.values()) {
            const { kind, isDead, anchorX, anchorY } = entity;
            if (kind !== 'crate' || isDead) continue;
            if (onlyTall && !this.tables.typeOf(entity).blocks_sight) continue;
            cells.add(ground.cellOf(anchorY) * ground.columns + ground.cellOf(anchorX));
        }
        return (column, row) => cells.has(row * ground.columns + column);
    }

    /** @returns {import('./movement.js').Obstacles} */
    findObstacles() {
        const hasCrate = this.findCrates();
        return {
            cellSize: this.ground.cellSize,
            isClosed: (column, row) => (
                this.ground.at(column, row) !== OPEN || hasCrate(column, row)),
        };
    }

    /** Returns whether the packet was applied, and so is to be acked. @param {any[]} packet */
    applyPacket([, , match, tick, packetCount, ...items]) {
        if (match !== this.match.match || tick < this.tick) return false;
        this.#packetsOfTick = tick === this.tick ? this.#packetsOfTick + 1 : 1;
        this.isWhole = this.#packetsOfTick >= packetCount;
        this.tick = tick;
        this.revision++;
        for (const item of items) {
            if (!Array.isArray(item)) continue;
            if (item[0] >= 0) this.#applyBlock(item);
            else this.#applyRow(item);
        }
        return true;
    }

    /** @param {number[]} block */
    #applyBlock(block) {
        const sector = Math.floor(block[0] / 2);
        const isFull = block[0] % 2 === 1;
        if (isFull) this.#clear(sector, block[1], block[2]);

        const { size, columns } = this.match.sectors;
        const left = (sector % columns) * size;
        const top = Math.floor(sector / columns) * size;
        const origin = { names: this.welcome, left, top, tick: this.tick };
        let slot = 0;
        for (let at = isFull ? 3 : 1; at + 1 < block.length;) {
            slot += block[at];
            const entity = this.#targetOfRecord(slot, sector, block[at + 1]);
            at = this.#table.read(block, at + 1, entity, origin);
        }
    }

    /**
     * A record that is to be ignored gets an entity that nobody holds.
     * @param {number} slot @param {number} sector @param {number} mask
     */
    #targetOfRecord(slot, sector, mask) {
        const held = this.entities.get(slot);
        if (this.#table.isComplete(mask)) {
            if (held) this.#remove(held);
            return this.#add(new Entity(slot, sector));
        }
        if (held?.sector !== sector) return new Entity(slot, sector);
        if (mask === 0) this.#remove(held);
        return held;
    }

    /** @param {number} sector @param {number} first @param {number} end */
    #clear(sector, first, end) {
        for (const entity of this.#bySector.get(sector) ?? []) {
            if (entity.slot >= first && entity.slot < end) this.#remove(entity);
        }
    }

    /** @param {Entity} entity */
    #add(entity) {
        const neighbours = this.#bySector.get(entity.sector) ?? new Set();
        this.#bySector.set(entity.sector, neighbours.add(entity));
        this.entities.set(entity.slot, entity);
        return entity;
    }

    /** @param {Entity} entity */
    #remove(entity) {
        this.#bySector.get(entity.sector)?.delete(entity);
        this.entities.delete(entity.slot);
    }

    /** @param {any[]} row */
    #applyRow([type, ...values]) {
        if (type === Row.SCORE) this.#applyScore(values);
        else if (type === Row.POINT) this.#applyPoint(values);
        else if (type === Row.TEAM) this.#applyTeam(values);
        else if (type === Row.OWN_UNIT) this.#applyOwnUnit(values);
        else if (type === Row.GOAL) this.#applyGoal(values);
    }

    /** @param {number[]} values */
    #applyScore([red, blue, outcome, timeOfDay, daylight]) {
        this.score = {
            tickets: [red, blue],
            outcome: this.welcome.outcomes[outcome],
            timeOfDay: timeOfDay / 1000,
            daylight: daylight / 1000,
        };
    }

    /** @param {any[]} values */
    #applyPoint([index, owner, progress, contested]) {
        Object.assign(this.points[index] ?? {},
            { owner: this.welcome.camps[owner], progress: progress / 1000, contested });
    }

    /** @param {any[]} values */
    #applyTeam([index, order, point, loop, reason, route]) {
        Object.assign(this.teams[index] ?? {}, {
            order: this.welcome.orders[order], point, loop, reason, waypoints: readWaypoints(route),
        });
    }

    /** @param {any[]} values */
    #applyOwnUnit([input, id, respawnTick, x, y, driveX, driveY, heading, turnRate, ...rest]) {
        const [seat = 0, nextType = 0, ammo = []] = rest;
        this.ownUnit = {
            input, id, respawnTick, x, y, driveX, driveY, heading, turnRate, seat, nextType, ammo,
        };
    }

    /** @param {any[]} values */
    #applyGoal([id, x, y, radius, path]) {
        this.goal = { id, x: x / 8, y: y / 8, radius: radius / 8, waypoints: readWaypoints(path) };
    }
}

/** The state that one connection's messages build up, from match to match. */
export class Stream {
    /** @type {Welcome | null} */
    welcome = null;
    /** @type {Scene | null} */
    scene = null;
    /** @type {Member[]} */
    roster = [];

    /** Returns whether this was a snapshot packet to ack. @param {any[]} message */
    apply(message) {
        const [type, body] = message;
        if (type === Type.SNAPSHOT) return this.scene?.applyPacket(message) ?? false;
        if (type === Type.WELCOME) this.welcome = body;
        if (type === Type.ROSTER) this.roster = body.members ?? [];
        if (type === Type.MATCH_START && this.welcome) this.scene = new Scene(this.welcome, body);
        if (type === Type.MAP_CHUNK) this.scene?.ground.addChunk(body);
        return false;
    }

    /** @param {number} player */
    nameOf(player) {
        return player ? this.roster.find((member) => member.player === player)?.name : undefined;
    }
}
