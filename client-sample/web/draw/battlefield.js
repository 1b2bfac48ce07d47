// One match on screen: what moves between frames, and the order in which it is all drawn.

import { Clock } from '../model/clock.js';
import { grown } from '../model/geometry.js';
import { Actors } from './actors.js';
import { fitCanvas } from './canvas.js';
import { drawCrowd } from './crowd.js';
import { CrowdGround } from './crowd_ground.js';
import { Effects } from './effects.js';
import { drawInspection } from './inspection.js';
import { Labels } from './labels.js';
import { Looks } from './looks.js';
import { daylightOf, Night } from './night.js';
import { OrderArrows } from './orders.js';
import { drawBases, drawPoints } from './points.js';
import { Terrain } from './terrain.js';
import { drawThrowHint } from './throw_hint.js';
import {
    drawAirUnits, drawGroundUnits, drawMachines, drawPlayers, drawScenery,
} from './units.js';

/**
 * @import {Camera} from './camera.js'
 * @import {Frame, Context} from './canvas.js'
 * @import {Vec} from '../model/geometry.js'
 * @import {Scene, Stream} from '../model/scene.js'
 * @typedef {{inspected: number, pickedTeam: number, showsOrders: boolean,
 *            plannedThrow: import('./throw_hint.js').Throw | null}} Highlights
 */

const BACKDROP = '#171b22';
const MAX_PIXEL_RATIO = 2;

// Shots come in from this far outside the view.
const MARGIN_M = 25;

// The ground under a crowd is painted without the light of gunfire, and this stands in for it.
const FAR_FIRELIGHT = 0.12;

/** @param {Frame} frame @param {string} colour */
function cover({ ctx, camera }, colour) {
    ctx.fillStyle = colour;
    ctx.fillRect(0, 0, camera.width, camera.height);
}

export class Battlefield {
    clock = new Clock();
    arrows = new OrderArrows();
    /** @type {Terrain | null} Null until the whole map has come. */
    terrain = null;

    #night = new Night();
    #crowdGround = new CrowdGround();
    #camera;
    #effects;

    /** @param {Scene} scene @param {Camera} camera */
    constructor(scene, camera) {
        this.scene = scene;
        this.#camera = camera;
        this.#effects = new Effects(scene);
        this.looks = new Looks(scene.tables);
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
        const { box, zoom } = this.#camera;
        this.#effects.advance(now, zoom);
        this.actors.update(clock.tick, seconds, grown(box, MARGIN_M), zoom, predicted);
        this.arrows.update(scene, seconds);
    }

    /** @param {Context} ctx @param {Stream} stream @param {Highlights} highlights */
    draw(ctx, stream, highlights) {
        const frame = this.#beginFrame(ctx);
        const { visible, people, machines, players, isCrowded } = this.actors;
        if (isCrowded) this.#drawGroundUnderCrowd(frame);
        else this.#drawGroundInDetail(frame);

        // From here on nothing is darkened, so the battle is as easy to read by night.
        drawPoints(frame);
        // Under the units, since the server has already left out those that smoke hides.
        this.#effects.clouds.draw(frame);
        const inspected = this.actors.find(highlights.inspected);
        if (inspected) drawInspection(frame, inspected);
        const own = this.actors.find(this.scene.ownUnit?.id ?? 0);
        if (own && highlights.plannedThrow) drawThrowHint(frame, own, highlights.plannedThrow);
        drawPlayers(frame, players, stream);
        if (highlights.showsOrders) this.arrows.draw(frame, highlights.pickedTeam);
        frame.labels.draw(ctx);
        if (isCrowded) {
            drawCrowd(frame, people, this.#effects);
            drawMachines(frame, machines);
        } else {
            drawGroundUnits(frame, visible);
        }
        this.#effects.drawSmoke(frame);
        if (!isCrowded) this.#effects.drawTracers(frame);
        this.#effects.drawFire(frame);
        if (!isCrowded) drawAirUnits(frame, visible);
    }

    /** Returns whether the terrain is as sharp as it will get. @param {Frame} frame */
    #drawBareGround(frame) {
        cover(frame, BACKDROP);
        const isFinished = this.terrain?.draw(frame) ?? false;
        drawBases(frame);
        return isFinished;
    }

    /** @param {Frame} frame */
    #drawGroundInDetail(frame) {
        this.#drawBareGround(frame);
        this.#effects.drawScorches(frame);
        drawScenery(frame, this.actors.visible);
        this.#night.draw(frame, this.actors, this.#effects);
    }

    /** @param {Frame} frame */
    #drawGroundUnderCrowd(frame) {
        this.#crowdGround.draw(frame, MARGIN_M, (kept, daylight) => {
            const isFinished = this.#drawBareGround(kept);
            // Dots need a quiet background.
            cover(kept, `${BACKDROP}90`);
            this.#night.drawStill(kept, daylight);
            return isFinished;
        });
        const darkness = 1 - daylightOf(frame);
        if (darkness > 0) this.#effects.drawLight(frame, FAR_FIRELIGHT * darkness);
    }

    /** @param {Context} ctx @returns {Frame} */
    #beginFrame(ctx) {
        const camera = this.#camera;
        const pixelRatio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
        fitCanvas(ctx, camera.width * pixelRatio, camera.height * pixelRatio);
        ctx.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
        ctx.lineJoin = 'round';
        const box = grown(camera.box, MARGIN_M);
        const { now } = this.#effects;
        const { scene, looks } = this;
        return { ctx, pixelRatio, camera, box, scene, looks, labels: new Labels(), now };
    }
}
