// Kills and captures as they happen.

import { addPassingLine, byId, capitalised, element, emblem } from '../dom.js';

/** @import {Scene, Stream} from '../model/scene.js' */

const MAX_LINES = 8;
const LINE_S = 7;

// In a huge battle the bots' news would go by too fast to read.
const BOT_LINES_PER_S = 3;
const FEW_POINTS = 9;

export class Feed {
    /** @type {number[]} When the last few of the bots' lines were shown. */
    #botLinesAtMs = [];

    clear() {
        byId('feed').replaceChildren();
    }

    /** @param {Stream} stream @param {Scene} scene @param {number[][]} kills */
    hearKills(stream, { welcome, tables }, kills) {
        /** @param {number[]} unit @param {number} type Left out if all are built in. */
        const describe = ([kind, camp, player], type = -1) => emblem(welcome.camps[camp],
            stream.nameOf(player) ??
                tables.typeOf({ type, kind: welcome.kinds[kind] ?? 'unknown' }).label);
        for (const kill of kills) {
            const players = [kill[2], kill[5]].filter((player) => player !== 0);
            if (players.length === 0 && !this.#hasRoomForBots()) continue;
            const means = tables.weapons[kill[9]]?.label ?? welcome.weapons[kill[6]];
            const weapon = element('small', '', element('bdi', '', means), ' ›');
            const isOwn = players.includes(welcome.player);
            addLine(isOwn, describe(kill, kill[7]), weapon, describe(kill.slice(3), kill[8]));
        }
    }

    /** @param {Scene} scene @param {{point: number, camp: string}} capture */
    hearCapture({ points }, { point, camp }) {
        if (points.length > FEW_POINTS && !this.#hasRoomForBots()) return;
        const name = points[point]?.name ?? '';
        if (camp === 'none') addLine(true, emblem(camp, name), ' is neutral');
        else addLine(true, emblem(camp, capitalised(camp)), ' took ', element('bdi', '', name));
    }

    #hasRoomForBots() {
        const now = performance.now();
        this.#botLinesAtMs = this.#botLinesAtMs.filter((atMs) => now - atMs < 1000);
        if (this.#botLinesAtMs.length >= BOT_LINES_PER_S) return false;
        this.#botLinesAtMs.push(now);
        return true;
    }
}

/** @param {boolean} isNotable @param {(Node | string)[]} parts */
function addLine(isNotable, ...parts) {
    const line = element('li', isNotable ? 'notable' : '', ...parts);
    addPassingLine(byId('feed'), line, MAX_LINES, LINE_S);
}
