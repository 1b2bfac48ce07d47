// Tickets, who holds the points, and the time.

import { byId, element, emblem, setShare, setText } from '../dom.js';
import { coloursOf } from '../draw/canvas.js';
import { TICK_RATE } from '../model/messages.js';

/** @import {Point, Scene, Score} from '../model/scene.js' */

const CAMPS = ['red', 'blue'];
const MAX_POINT_BUTTONS = 7;

export class ScoreBar {
    /** @type {HTMLElement[]} Empty when there are too many points, which are then only counted. */
    #buttons = [];
    #fullTickets = 1;
    #onPick;

    /** @param {(point: Point) => void} onPick */
    constructor(onPick) {
        this.#onPick = onPick;
    }

    /** @param {Scene} scene */
    hearMatchStart({ points, rules, match }) {
        setText(byId('delay'), match.delay_s ? `${match.delay_s} s behind` : '');
        this.#fullTickets = Math.max(...CAMPS.map((camp) => rules[`camps.${camp}.tickets`] ?? 1));
        this.#buttons = points.length > MAX_POINT_BUTTONS ? [] : points.map((point) => {
            const button = element('button', '');
            button.title = point.name;
            button.addEventListener('click', () => this.#onPick(point));
            return button;
        });
        byId('points').replaceChildren(...this.#buttons);
    }

    /** @param {Scene} scene */
    update(scene) {
        const { score, points } = scene;
        if (!score) return;
        byId('score').hidden = false;
        this.#fullTickets = Math.max(this.#fullTickets, ...score.tickets);
        CAMPS.forEach((camp, index) => {
            setText(byId(`${camp}-tickets`), score.tickets[index]);
            setShare(byId(`${camp}-bar`), score.tickets[index] / this.#fullTickets);
        });
        setText(byId('time'), `${timeLeft(scene)} · ${partOfDay(score)}`);
        this.#buttons.forEach((button, index) => showPoint(button, points[index]));
        if (this.#buttons.length > 0) return;
        byId('points').replaceChildren(...['red', 'none', 'blue'].map((camp) => (
            emblem(camp, String(points.filter(({ owner }) => owner === camp).length)))));
    }
}

/** @param {HTMLElement} button @param {Point} point */
function showPoint(button, { owner, contested, progress }) {
    button.className = `emblem ${owner} ${contested ? 'contested' : ''}`;
    button.style.setProperty('--taker', `${coloursOf(progress > 0 ? 'red' : 'blue').main}55`);
    setShare(button, Math.abs(progress));
}

/** @param {Scene} scene */
function timeLeft({ rules, tick }) {
    const seconds = Math.max(Math.ceil(rules['match.time_limit_s'] - tick / TICK_RATE), 0);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')} left`;
}

/** @param {Score} score */
function partOfDay({ daylight }) {
    if (daylight >= 1) return 'day';
    return daylight <= 0 ? 'night' : 'twilight';
}
