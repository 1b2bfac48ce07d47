// The ground under a crowd. Nothing on it moves, so one picture serves for many frames.

import { grown } from '../model/geometry.js';
import { CachedPicture } from './cached_picture.js';
import { Camera } from './camera.js';
import { daylightOf } from './night.js';

/** @import {Frame} from './canvas.js' */

// The ground is painted again only this many times in a twilight.
const DAYLIGHT_STEPS = 64;

// In device pixels. The picture reaches this far past the screen, so that a pan only shifts it.
const SLACK_PX = 128;

export class CrowdGround {
    #picture = new CachedPicture();
    /** What the picture shows. */
    #view = new Camera();
    #slackPx = 0;

    /**
     * @param {Frame} frame @param {number} marginM Of the box that is painted.
     * @param {(frame: Frame, daylight: number) => boolean} paint Returns whether it has finished.
     */
    draw(frame, marginM, paint) {
        const { ctx, pixelRatio } = frame;
        this.#keepUpWith(frame);
        const view = this.#view;
        const width = ctx.canvas.width + 2 * this.#slackPx;
        const height = ctx.canvas.height + 2 * this.#slackPx;
        view.width = width / pixelRatio;
        view.height = height / pixelRatio;

        const daylight = Math.round(daylightOf(frame) * DAYLIGHT_STEPS) / DAYLIGHT_STEPS;
        const subject = [view.x, view.y, view.zoom, pixelRatio, daylight];
        const picture = this.#picture.get(width, height, subject, (keptCtx) => {
            keptCtx.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
            keptCtx.lineJoin = ctx.lineJoin;
            const box = grown(view.box, marginM);
            return paint({ ...frame, ctx: keptCtx, camera: view, box }, daylight);
        });
        const shift = this.#shiftFor(frame);
        ctx.save();
        ctx.resetTransform();
        ctx.drawImage(picture, shift.x - this.#slackPx, shift.y - this.#slackPx);
        ctx.restore();
    }

    /** @param {Frame} frame */
    #keepUpWith(frame) {
        const { x, y, zoom } = frame.camera;
        const shift = this.#shiftFor(frame);
        const isZooming = zoom !== this.#view.zoom;
        if (!isZooming && Math.max(Math.abs(shift.x), Math.abs(shift.y)) <= this.#slackPx) return;
        // While zooming each frame needs its own picture, so slack would be wasted.
        this.#slackPx = isZooming ? 0 : SLACK_PX;
        Object.assign(this.#view, { x, y, zoom });
    }

    /** The shift, in whole device pixels lest it blur. @param {Frame} frame */
    #shiftFor({ camera, pixelRatio }) {
        const scale = camera.zoom * pixelRatio;
        return {
            x: Math.round((this.#view.x - camera.x) * scale),
            y: Math.round((this.#view.y - camera.y) * scale),
        };
    }
}
