// Who plays and commands, and how they are doing.

import { byId, capitalised, element, emblem, setText } from '../dom.js';

/** @import {Member, Scene} from '../model/scene.js' */

/** @param {Scene} scene @param {Member[]} roster */
export function showScoreboard({ match }, roster) {
    setText(byId('scenario'), `Match ${match.match}, ${match.scenario}. ${match.description}`);
    const rows = ['red', 'blue'].flatMap((camp, index) => {
        const members = roster.filter((member) => member.camp === camp)
            .sort((a, b) => b.kills - a.kills);
        const builtIn = makeRow(camp, capitalised(match.commanders[index]), 'bot commander', []);
        const isLed = members.some(({ role }) => role === 'commander');
        return [...isLed ? [] : [builtIn], ...members.map(rowOfMember)];
    });
    byId('members').replaceChildren(...rows);
}

/** @param {Member} member */
function rowOfMember({ camp, name, role, kills, deaths, captures }) {
    return makeRow(camp, name, role, role === 'player' ? [kills, deaths, captures] : []);
}

/** @param {string} camp @param {string} name @param {string} role @param {number[]} tallies */
function makeRow(camp, name, role, tallies) {
    const cells = [emblem(camp, name), role, ...[0, 1, 2].map((i) => String(tallies[i] ?? ''))];
    return element('tr', '', ...cells.map((cell) => element('td', '', cell)));
}
