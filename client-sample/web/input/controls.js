// Turns a player's keys, mouse and thumbs into one input at a time.

import { byId, onClick } from '../dom.js';
import { bearing, distance } from '../model/geometry.js';
import { pixelOf } from './navigation.js';
import { Stick } from './stick.js';

/**
 * @import {Camera} from '../draw/camera.js'
 * @import {Vec} from '../model/geometry.js'
 * @import {Keyboard} from './keyboard.js'
 */

export const ITEMS = ['rifle', 'launcher', 'medkit'];

const ORIGIN = { x: 0, y: 0 };
const AIM_PUSH = 0.2;
const FIRE_PUSH = 0.85;
const STICK_RANGE_M = 30;

// A weapon fires only once it is on its aim, so a click holds the trigger for an about-turn.
const TRIGGER_TICKS = 11;

// The mark under a resting mouse still shifts as the unit is pushed or returns. After this many
// ticks the aim stays put, or the server would take that for a player who is still there.
const REST_TICKS = 60;

export class Controls {
    isEnabled = false;

    /** @type {Vec | null} */
    #mouse = null;
    #isMouseDown = false;
    #aim = 0;
    #aimRange = STICK_RANGE_M;
    #restingTicks = 0;
    #triggerTicks = 0;
    /** Presses since the last input, kept so that one shorter than a tick still counts. */
    #pressed = { fire: false, use: false, item: 'none' };
    #moveStick = new Stick(byId('move-stick'));
    #aimStick = new Stick(byId('aim-stick'));
    #camera;
    #keyboard;

    /** @param {Camera} camera @param {Keyboard} keyboard */
    constructor(camera, keyboard) {
        this.#camera = camera;
        this.#keyboard = keyboard;
        byId('map').addEventListener('pointerdown', (event) => this.#pointerDown(event));
        addEventListener('pointermove', (event) => this.#trackMouse(event));
        addEventListener('pointerup', () => { this.#isMouseDown = false; });
        addEventListener('blur', () => { this.#isMouseDown = false; });

        keyboard.on('Space', () => this.#press({ fire: true }));
        keyboard.on('KeyE', () => this.#press({ use: true }));
        onClick('use', () => this.#press({ use: true }));
        ITEMS.forEach((item, index) => {
            keyboard.on(`Digit${index + 1}`, () => this.#press({ item }));
            onClick(`hold-${item}`, () => this.#press({ item }));
        });
    }

    /**
     * @param {Vec} own Where the player's unit is on screen, in metres.
     * @param {number} seenTick @param {string[]} itemNames
     * @returns {import('../model/messages.js').Input}
     */
    read(own, seenTick, itemNames) {
        const { fire, use, item } = this.#pressed;
        this.#pressed = { fire: false, use: false, item: 'none' };
        const keys = this.#keyboard.direction;
        const move = keys.x !== 0 || keys.y !== 0 ? keys : this.#moveStick.push;
        this.#triggerTicks = fire ? TRIGGER_TICKS : Math.max(this.#triggerTicks - 1, 0);
        const isFiring = this.#triggerTicks > 0 || this.#isMouseDown ||
            this.#keyboard.isHeld('Space') || distance(ORIGIN, this.#aimStick.push) > FIRE_PUSH;
        const isResting = !isFiring && !use && move.x === 0 && move.y === 0;
        this.#restingTicks = isResting ? this.#restingTicks + 1 : 0;
        if (this.#restingTicks < REST_TICKS) this.#aimRange = this.#takeAim(own, move);
        return {
            seenTick, moveX: move.x, moveY: move.y, aim: this.#aim, aimRange: this.#aimRange,
            fire: isFiring, use, item: Math.max(itemNames.indexOf(item), 0),
        };
    }

    /** Returns how far away the mark is. @param {Vec} own @param {Vec} move */
    #takeAim(own, move) {
        if (this.#mouse) {
            const mark = this.#camera.toMap(this.#mouse);
            this.#aim = bearing(own, mark);
            return distance(own, mark);
        }
        const push = [this.#aimStick.push, move].find((way) => distance(ORIGIN, way) > AIM_PUSH);
        if (push) this.#aim = bearing(ORIGIN, push);
        return STICK_RANGE_M;
    }

    /** @param {{fire?: boolean, use?: boolean, item?: string}} press */
    #press(press) {
        if (this.isEnabled) Object.assign(this.#pressed, press);
    }

    /** @param {PointerEvent} event */
    #trackMouse(event) {
        this.#restingTicks = 0;
        this.#mouse = event.pointerType === 'touch' ? null : pixelOf(event);
    }

    /** @param {PointerEvent} event */
    #pointerDown(event) {
        if (!this.isEnabled) return;
        this.#trackMouse(event);
        if (event.pointerType === 'touch') {
            (event.clientX < this.#camera.width / 2 ? this.#moveStick : this.#aimStick).grab(event);
        } else if (event.button === 0) {
            this.#isMouseDown = true;
            this.#press({ fire: true });
        }
    }
}
