// Commanding: a picked team, a kind of order, and a click on the map.

import { byId, onClick, setPressed, setText } from '../dom.js';
import { distance } from '../model/geometry.js';
import { orderMessage } from '../model/messages.js';

/**
 * @import {Vec} from '../model/geometry.js'
 * @import {Order} from '../model/messages.js'
 * @import {Scene} from '../model/scene.js'
 */

/** @type {Record<string, string>} */
const HINTS = {
    attack: 'click a point to attack',
    defend: 'click a point to defend',
    route: 'click waypoints; Route starts afresh',
};

export class Commander {
    /** The picked team, or −1 unless this client commands. */
    team = -1;

    /** @type {Scene | null} */
    #scene = null;
    #order = 'attack';
    #loop = false;
    /** Whether the next waypoint adds to the route, rather than starting a new one. */
    #isExtending = false;
    #connection;

    /**
     * @param {import('../net/connection.js').Connection} connection
     * @param {import('./keyboard.js').Keyboard} keyboard
     */
    constructor(connection, keyboard) {
        this.#connection = connection;
        for (const order of Object.keys(HINTS)) {
            onClick(`order-${order}`, () => this.#choose(order));
        }
        onClick('order-loop', () => this.#toggleLoop());
        onClick('order-none', () => this.#give({ order: 'none' }));
        for (let digit = 1; digit <= 9; digit++) {
            keyboard.on(`Digit${digit}`, () => this.pick(this.#ownTeams[digit - 1]));
        }
    }

    get #ownTeams() {
        const { teams, welcome } = this.#scene ?? { teams: [] };
        return [...teams.keys()].filter((index) => teams[index].camp === welcome?.camp);
    }

    /** @param {Scene} scene */
    hearMatchStart(scene) {
        this.#scene = scene.welcome.role === 'commander' ? scene : null;
        this.team = -1;
        this.pick(this.#ownTeams[0]);
        this.#show();
    }

    /** Ignores a team that is not the commander's own. @param {number} team */
    pick(team) {
        if (!this.#ownTeams.includes(team)) return;
        this.team = team;
        this.#choose(this.#order);
    }

    /**
     * Returns whether the click was an order.
     * @param {Vec} place @param {number} slack In metres.
     */
    click(place, slack) {
        if (!this.#scene || this.team < 0) return false;
        if (this.#order === 'route') {
            const waypoints = [[place.x, place.y]];
            this.#give({ order: 'route', waypoints, loop: this.#loop, append: this.#isExtending });
            return true;
        }
        const point = this.#scene.points.findIndex((candidate) => (
            distance(candidate, place) <= candidate.radius + slack));
        if (point >= 0) this.#give({ order: this.#order, point });
        return point >= 0;
    }

    /** @param {string} order */
    #choose(order) {
        this.#order = order;
        this.#isExtending = false;
        this.#show();
    }

    #toggleLoop() {
        this.#loop = !this.#loop;
        const team = this.#scene?.teams[this.team];
        if (this.#order !== 'route') {
            this.#choose('route');
        } else if (team?.order === 'route') {
            const waypoints = team.waypoints.map(({ x, y }) => [x, y]);
            this.#give({ order: 'route', waypoints, loop: this.#loop });
        }
        this.#show();
    }

    /** @param {Omit<Order, 'team'>} order */
    #give(order) {
        this.#connection.send(orderMessage({ team: this.team, ...order }));
        this.#isExtending = order.order === 'route';
    }

    #show() {
        const team = this.#scene?.teams[this.team];
        byId('command-bar').hidden = !team;
        setText(byId('command-hint'), `Team ${team?.name}: ${HINTS[this.#order]}`);
        for (const order of Object.keys(HINTS)) {
            setPressed(byId(`order-${order}`), order === this.#order);
        }
        setPressed(byId('order-loop'), this.#loop);
    }
}
