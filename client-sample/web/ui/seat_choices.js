// Shows only the roles and camps that the server would accept.

import { byId, setText } from '../dom.js';
import { CAMPS } from '../model/tables.js';

/** @import {Role} from '../model/messages.js' */

export class SeatChoices {
    /** Assumed until the server says otherwise. */
    #isSpectatorsOnly = true;
    #isDraining = false;
    /** @type {Role | null} The one that is held. */
    #role = null;
    /** The camp that would be asked for. */
    #camp = 'none';
    #campsWithSoldiers = CAMPS;

    /**
     * @param {{spectators_only?: boolean, role?: Role}} answer A welcome or a refusal.
     * @param {string} camp
     */
    hearAnswer(answer, camp) {
        this.#isSpectatorsOnly = answer.spectators_only ?? false;
        this.#isDraining = false;
        this.#role = answer.role ?? null;
        this.#camp = camp;
        // Before a match is known, the server is left to refuse.
        if (!answer.role) this.#campsWithSoldiers = CAMPS;
        this.#show();
    }

    /** @param {import('../model/scene.js').Scene} scene */
    hearMatchStart({ tables }) {
        this.#campsWithSoldiers = CAMPS.filter((camp) => tables.playable(camp).length > 0);
        this.#show();
    }

    /** A draining server seats nobody anew, so asking for another seat would lose this one. */
    hearDraining() {
        this.#isDraining = true;
        this.#show();
    }

    #show() {
        const hasSeats = !this.#isSpectatorsOnly && !this.#isDraining;
        const hasSoldier = this.#campsWithSoldiers
            .some((camp) => this.#camp === 'none' || camp === this.#camp);
        this.#offer('spectator', !this.#isDraining);
        this.#offer('player', hasSeats && hasSoldier);
        this.#offer('commander', hasSeats);
        byId('open-options').hidden = this.#isDraining;
        byId('camp-choice').hidden = this.#isSpectatorsOnly;
        setText(byId('open-options'), this.#isSpectatorsOnly ? 'Name' : 'Name & camp');
        setText(byId('options-title'), this.#isSpectatorsOnly ? 'Name' : 'Name and camp');
    }

    /** Shows or hides a role's button and help. @param {Role} role @param {boolean} isOpen */
    #offer(role, isOpen) {
        for (const part of document.querySelectorAll(`#${role}, [data-about="${role}"]`)) {
            part.toggleAttribute('hidden', !isOpen && role !== this.#role);
        }
    }
}
