// The chat box.

import { addPassingLine, byId, element, emblem, inputById } from '../dom.js';
import { chatMessage } from '../model/messages.js';

const MAX_LINES = 8;
const LINE_S = 90;

/**
 * @param {import('../net/connection.js').Connection} connection
 * @param {import('../input/keyboard.js').Keyboard} keyboard
 */
export function setUpChat(connection, keyboard) {
    const field = inputById('chat-text');
    keyboard.on('Enter', () => field.focus());
    field.addEventListener('keydown', ({ code }) => {
        if (code === 'Escape') field.blur();
    });
    byId('chat-form').addEventListener('submit', (event) => {
        event.preventDefault();
        if (!connection.isJoined) return;
        const text = field.value.trim();
        const campOnly = !byId('chat-camp').hidden && inputById('chat-camp-only').checked;
        if (text) connection.send(chatMessage(text, campOnly));
        field.value = '';
        field.blur();
    });
    byId('chat-camp-only').addEventListener('change', () => field.focus());
}

/** @param {string} camp The viewer's own. */
export function offerCampChat(camp) {
    byId('chat-camp').hidden = camp === 'none';
}

/**
 * The administrator's lines get a frame of their own, which no name can bring about.
 * @param {{name: string, camp: string, text: string, camp_only?: boolean, server?: boolean}} chat
 */
export function showChat({ name, camp, text, camp_only: campOnly, server }) {
    const speaker = server
        ? element('b', '', name) : emblem(camp, campOnly ? `${name} (to camp)` : name);
    const line = element('li', server ? 'from-server' : '', speaker, element('bdi', '', text));
    addPassingLine(byId('chat-lines'), line, MAX_LINES, LINE_S);
}
