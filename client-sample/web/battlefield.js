// One match on screen: what moves between frames, and the order in which it is all drawn.

import { Actors } from './actors.js';
import { fitCanvas } from './canvas.js';
import { Clock } from './clock.js';
import { drawInspection } from './draw_inspection.js';
import { OrderArrows } from './draw_orders.js';
import { drawBases, drawPoints } from './draw_points.js';
import {
    drawAirUnits, drawCrowd, drawGroundUnits, drawPlayers, drawScenery,
} from './draw_units.js';
import { Effects } from './effects.js';
import { grown } from './geometry.js';
import { Labels } from './labels.js';
import { Night } from './night.js';
import { Terrain } from './terrain.js';

/**
 * @import {Camera} from './camera.js'
 * @import {Frame, Pen} from './canvas.js'
 * @import {Vec} from './geometry.js'
 * @import {Scene, Stream} from './scene.js'
 * @typedef {{inspected: number, pickedTeam: number, showsOrders: boolean}} Highlights
 */

const BACKDROP = '#171b22';
const MAX_PIXEL_RATIO = 2;

// Shots come in from this far outside the view.
const MARGIN_M = 25;

/** Dots need a quiet background. @param {Frame} frame */
function dimGround({ pen, camera }) {
    pen.fillStyle = `${BACKDROP}90`;
    pen.fillRect(0, 0, camera.width, camera.height);
}

export class Battlefield {
    clock = new Clock();
    arrows = new OrderArrows();
    /** @type {Terrain | null} Null until the whole map has come. */
    terrain = null;

    #night = new Night();
    #camera;
    #effects;

    /** @param {Scene} scene @param {Camera} camera */
    constructor(scene, camera) {
        this.scene = scene;
        this.#camera = camera;
        this.#effects = new Effects(scene.rules);
        this.actors = new Actors(scene, this.#effects);
    }

    /**
     * @param {number} now @param {number} seconds Since the last frame.
     * @param {(Vec & {heading: number}) | null} predicted The player's own soldier.
     */
    advance(now, seconds, predicted) {
        const { scene, clock } = this;
        if (!this.terrain && scene.ground.isWhole) this.terrain = new Terrain(scene);
        if (scene.isOver) clock.hold();
        else clock.advance(now, seconds);
        this.#effects.advance(now);
        this.actors.update(clock.tick, seconds, grown(this.#camera.box, MARGIN_M), predicted);
        this.arrows.update(scene, seconds);
    }

    /** @param {Pen} pen @param {Stream} stream @param {Highlights} highlights */
    draw(pen, stream, highlights) {
        const frame = this.#beginFrame(pen);
        const { visible, isCrowded } = this.actors;
        this.terrain?.draw(frame);
        drawBases(frame);
        if (isCrowded) {
            dimGround(frame);
        } else {
            this.#effects.drawScorches(frame);
            drawScenery(frame, visible);
        }
        this.#night.draw(frame, this.actors, this.#effects);

        // From here on nothing is darkened, so the battle is as easy to read by night.
        drawPoints(frame);
        const inspected = this.actors.find(highlights.inspected);
        if (inspected) drawInspection(frame, inspected);
        drawPlayers(frame, visible, stream);
        if (highlights.showsOrders) this.arrows.draw(frame, highlights.pickedTeam);
        frame.labels.draw(pen);
        if (isCrowded) drawCrowd(frame, visible);
        else drawGroundUnits(frame, visible);
        this.#effects.drawSmoke(frame);
        this.#effects.drawFire(frame);
        if (!isCrowded) drawAirUnits(frame, visible);
    }

    /** @param {Pen} pen @returns {Frame} */
    #beginFrame(pen) {
        const camera = this.#camera;
        const pixelRatio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
        fitCanvas(pen, camera.width * pixelRatio, camera.height * pixelRatio);
        pen.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
        pen.lineJoin = 'round';
        pen.fillStyle = BACKDROP;
        pen.fillRect(0, 0, camera.width, camera.height);
        const box = grown(camera.box, MARGIN_M);
        const { now } = this.#effects;
        return { pen, pixelRatio, camera, box, scene: this.scene, labels: new Labels(), now };
    }
}
