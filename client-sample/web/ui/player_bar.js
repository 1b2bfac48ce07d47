// A player's health, supplies and time to respawn.

import { byId, capitalised, setPressed, setShare, setText } from '../dom.js';
import { ITEMS } from '../input/controls.js';
import { distance } from '../model/geometry.js';
import { TICK_RATE } from '../model/messages.js';

/**
 * @import {Entity} from '../model/entity.js'
 * @import {Scene} from '../model/scene.js'
 */

export class PlayerBar {
    #last = { id: 0, hp: 0 };

    /** @param {Scene} scene */
    update(scene) {
        const isPlaying = scene.welcome.role === 'player';
        byId('player-bar').hidden = !isPlaying;
        if (!isPlaying) return;

        const unit = scene.controlled;
        showHealth(scene, unit);
        showItems(unit);
        setText(byId('use-text'), useText(unit));
        setPressed(byId('use'), unit?.kind === 'soldier' && isByVehicle(scene, unit));
        if (unit?.id === this.#last.id && unit.hp < this.#last.hp) {
            byId('wound').animate({ opacity: [0.6, 0] }, 450);
        }
        this.#last = { id: unit?.id ?? 0, hp: unit?.hp ?? 0 };
    }
}

/** Null unless the player is waiting to come back. @param {Scene} scene */
export function respawnText({ ownUnit, tick }) {
    if (!ownUnit || ownUnit.id !== 0) return null;
    if (ownUnit.respawnTick === 0) return 'Your camp has no soldier free. Try the other.';
    const seconds = Math.ceil((ownUnit.respawnTick - tick) / TICK_RATE);
    return seconds > 0 ? `Back in ${seconds} s` : 'Back with the next wave';
}

/** @param {Scene} scene @param {Entity | null} unit */
function showHealth(scene, unit) {
    const fullHp = unit ? scene.rules[`${unit.kind}.hp`] : 1;
    setShare(byId('health-bar'), (unit?.hp ?? 0) / fullHp);
    setText(byId('health-text'), unit
        ? `${capitalised(unit.camp)} ${unit.kind} · ${unit.hp} / ${fullHp}`
        : respawnText(scene) ?? '');
}

/** @param {Entity | null} unit */
function useText(unit) {
    if (!unit?.isVehicle) return 'Board';
    return unit.altitude > 0 ? 'Land' : 'Leave';
}

/** @param {Entity | null} unit */
function showItems(unit) {
    const { missiles, medkits } = unit ?? { missiles: 0, medkits: 0 };
    setText(byId('missiles'), missiles);
    setText(byId('medkits'), medkits);
    const stock = [Infinity, missiles, medkits];
    ITEMS.forEach((item, index) => {
        const button = byId(`hold-${item}`);
        setPressed(button, unit?.item === item);
        button.toggleAttribute('disabled', unit?.kind !== 'soldier' || stock[index] === 0);
    });
}

/** @param {Scene} scene @param {Entity} soldier */
function isByVehicle({ entities, rules, tick, ownUnit }, soldier) {
    return [...entities.values()].some((other) => (
        ownUnit && other.isVehicle && other.camp === soldier.camp && !other.isDead &&
        other.player === 0 && other.altitude === 0 &&
        distance(ownUnit, { x: other.xAt(tick), y: other.yAt(tick) }) <=
            rules[`${other.kind}.radius_m`] + rules['soldier.board_reach_m']));
}
