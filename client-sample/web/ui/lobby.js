// Taking a seat: the role, the optional name, camp and type, passwords, and the resume token.

import { byId, dialogById, inputById, onClick, setPressed, setText } from '../dom.js';
import { cutToBytes, MAX_NAME_BYTES, typePickMessage } from '../model/messages.js';
import { CAMPS } from '../model/tables.js';
import { toast } from './notices.js';
import { SeatChoices } from './seat_choices.js';

/** @import {Role, Seat, Verdict} from '../model/messages.js' */

/** @type {Role[]} */
const ROLES = ['spectator', 'player', 'commander'];

/** Reads what this tab stored, so that a reload gets its seat back. @param {string} key */
function recall(key) {
    try {
        return sessionStorage.getItem(`salient.${key}`) ?? '';
    } catch {
        return '';
    }
}

/** @param {string} key @param {string} value */
function remember(key, value) {
    try {
        sessionStorage.setItem(`salient.${key}`, value);
    } catch {
        // The browser forbids storage. That only means that a reload loses the seat.
    }
}

function howToPlay() {
    return matchMedia('(pointer: coarse)').matches
        ? 'Your left thumb moves. Your right aims and, pushed far, fires.'
        : 'WASD moves, the mouse aims and a click fires.';
}

export class Lobby {
    /** @type {import('./notices.js').Banner | null} Why there is no battle to show. */
    status = null;
    choices = new SeatChoices();

    #name = recall('name');
    #camp = recall('camp') || 'none';
    #type = recall('type');
    /** @type {Partial<Record<Role, string>>} Never stored. */
    #passwords = {};
    #connection;

    /**
     * @param {import('../net/connection.js').Connection} connection
     * @param {() => boolean} offerTypes Returns whether there is a choice to wait for.
     */
    constructor(connection, offerTypes) {
        this.#connection = connection;
        for (const role of ROLES) {
            onClick(role, () => {
                if (connection.isJoined && connection.seat.role === role) return;
                if (role === 'player' && connection.isJoined) {
                    if (offerTypes()) return;
                    // A pick from another scenario would only be refused.
                    remember('type', this.#type = '');
                }
                this.#join(role);
            });
        }
        onClick('open-options', () => this.#openOptions());
        onClick('close-options', () => dialogById('options').close());
        byId('options-form').addEventListener('submit', () => this.#applyOptions());
        byId('gate').addEventListener('close', () => this.#leaveGate());
    }

    /** The camp that a player has, or else the one that would be asked for. */
    get camp() {
        const { role, camp } = this.#connection.seat;
        return role === 'player' && camp ? camp : this.#camp;
    }

    /** Joins as this type, or returns as it. @param {import('../model/tables.js').UnitType} type */
    pickType({ name, soldiers }) {
        remember('type', this.#type = name);
        const { seat } = this.#connection;
        if (seat.role === 'player') {
            seat.type = name;
            this.#connection.send(typePickMessage(name));
            return;
        }
        // Left to itself, the server might choose a camp that lacks the type.
        const camps = CAMPS.filter((_, side) => soldiers[side] > 0);
        this.#join('player', undefined, camps.length === 1 ? camps[0] : this.#camp);
    }

    start() {
        const token = recall('token');
        const role = ROLES.find((each) => token && each === recall('role'));
        this.#join(role ?? 'spectator', token);
    }

    /** @param {import('../model/scene.js').Welcome} welcome */
    hearWelcome(welcome) {
        const { role, resume } = welcome;
        this.choices.hearAnswer(welcome, this.#camp);
        if (role === 'player' && document.body.dataset.role !== role) toast(howToPlay());
        this.status = null;
        remember('token', resume ?? '');
        remember('role', role);
        document.body.dataset.role = role;
        for (const other of ROLES) setPressed(byId(other), other === role);
    }

    /** @param {string} reason */
    hearDrop(reason) {
        this.status = { title: 'Reconnecting…', text: reason };
    }

    /** @param {Verdict} verdict @param {Seat} seat */
    hearRefusal(verdict, { role, camp }) {
        const { code, reason } = verdict;
        this.status = { title: 'Not connected', text: reason };
        this.choices.hearAnswer(verdict, this.#camp);
        if (code === 'kicked' || code === 'banned') {
            remember('token', '');
        } else if (code === 'wrong_password' || code === 'too_many_guesses') {
            this.#openGate(reason);
        } else if (role !== 'spectator' || (code === 'spectators_only' && camp !== 'none')) {
            if (code === 'spectators_only') remember('camp', this.#camp = 'none');
            toast(reason);
            this.#join('spectator');
        }
    }

    /** @param {Role} role @param {string} [resume] @param {string} camp */
    #join(role, resume, camp = this.#camp) {
        this.status = this.status && { title: 'Connecting…', text: '' };
        const password = this.#passwords[role];
        const type = (role === 'player' && this.#type) || undefined;
        this.#connection.join({ role, name: this.#name, camp, password, resume, type });
    }

    #openOptions() {
        inputById('name').value = this.#name;
        inputById('camp').value = this.#camp;
        dialogById('options').showModal();
    }

    #applyOptions() {
        const name = cutToBytes(inputById('name').value.trim(), MAX_NAME_BYTES);
        const camp = inputById('camp').value;
        if (name === this.#name && camp === this.#camp) return;
        remember('name', this.#name = name);
        remember('camp', this.#camp = camp);
        this.#join(this.#connection.seat.role);
    }

    /** @param {string} reason */
    #openGate(reason) {
        setText(byId('gate-reason'), reason);
        inputById('password').value = '';
        dialogById('gate').returnValue = '';
        dialogById('gate').showModal();
    }

    #leaveGate() {
        const { role, resume, camp } = this.#connection.seat;
        if (dialogById('gate').returnValue === 'enter') {
            this.#passwords[role] = inputById('password').value;
            this.#join(role, resume, camp);
        } else if (role !== 'spectator') {
            this.#join('spectator');
        }
    }
}
