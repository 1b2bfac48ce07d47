// The banner in the middle of the screen, and the passing remark at the bottom.

import { byId, capitalised, emblem, setText } from '../dom.js';
import { respawnText } from './player_bar.js';

/** @typedef {{title: string, text: string, camp?: string}} Banner */

const TOAST_MS = 4000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/** @param {string} text */
export function toast(text) {
    setText(byId('toast'), text);
    byId('toast').hidden = false;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => { byId('toast').hidden = true; }, TOAST_MS);
}

/** @param {Banner | null} banner */
export function showBanner(banner) {
    byId('banner').hidden = !banner;
    if (!banner) return;
    const { title, text, camp } = banner;
    if (byId('banner-title').textContent !== title) {
        byId('banner-title').replaceChildren(camp ? emblem(camp, title) : title);
    }
    setText(byId('banner-text'), text);
}

/**
 * @param {import('../model/scene.js').Scene} scene @param {boolean} isReplay
 * @param {boolean} isIdle Whether a bot is minding the player's soldier.
 */
export function bannerOf(scene, isReplay, isIdle) {
    if (scene.match.delay_s && !scene.score) {
        const text = `Both camps have people, so spectators are ${scene.match.delay_s} s behind.`;
        return { title: 'The picture starts shortly', text };
    }
    if (scene.score && scene.isOver) {
        const { outcome, tickets } = scene.score;
        const next = isReplay ? '' : ' The next match starts in a moment.';
        const text = `Red ${tickets[0]}, blue ${tickets[1]}.${next}`;
        if (outcome === 'draw') return { title: 'A draw', text };
        return { title: `${capitalised(outcome)} wins`, text, camp: outcome };
    }
    if (isIdle) return { title: 'A bot has your soldier', text: 'Move or aim to take it back.' };
    const respawn = respawnText(scene);
    if (!respawn) return null;
    return { title: scene.ownUnit?.respawnTick ? 'You are down' : 'Waiting', text: respawn };
}
