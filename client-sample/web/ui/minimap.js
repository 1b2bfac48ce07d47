// The whole map in a corner. Pressing it moves the camera there.

import { byId, canvasById } from '../dom.js';
import { CachedPicture } from '../draw/cached_picture.js';
import { coloursOf, fill, fitCanvas, INK, penOf, stroke, traceEmblem } from '../draw/canvas.js';

/**
 * @import {Camera} from '../draw/camera.js'
 * @import {Pen} from '../draw/canvas.js'
 * @import {Scene} from '../model/scene.js'
 */

const WIDTH_PX = 340;
const MAX_DOTS = 1500;

export class Minimap {
    #pen = penOf(canvasById('minimap'));
    #ground = new CachedPicture();
    #map = { width: 1, height: 1 };
    #camera;

    /** @param {Camera} camera */
    constructor(camera) {
        this.#camera = camera;
        const { canvas } = this.#pen;
        canvas.addEventListener('pointerdown', (event) => {
            canvas.setPointerCapture(event.pointerId);
            this.#lookAt(event);
        });
        canvas.addEventListener('pointermove', (event) => {
            if (canvas.hasPointerCapture(event.pointerId)) this.#lookAt(event);
        });
    }

    /** @param {import('../draw/battlefield.js').Battlefield} battlefield */
    update({ scene, terrain }) {
        if (!terrain) return;
        byId('overview').hidden = false;
        const pen = this.#pen;
        const { width, height } = this.#map = scene.ground;
        const scale = WIDTH_PX / width;
        fitCanvas(pen, WIDTH_PX, height * scale);
        const heightPx = pen.canvas.height;
        const subject = [terrain, ...scene.points.map(({ owner }) => owner)];
        const ground = this.#ground.get(WIDTH_PX, heightPx, subject, (groundPen) => {
            groundPen.drawImage(terrain.overview, 0, 0, WIDTH_PX, heightPx);
            groundPen.fillStyle = `${INK}80`;
            groundPen.fillRect(0, 0, WIDTH_PX, heightPx);
            this.#drawPoints(groundPen, scene, scale);
            return true;
        });
        pen.drawImage(ground, 0, 0);
        this.#drawUnits(scene, scale);

        const { left, top, right, bottom } = this.#camera.box;
        pen.beginPath();
        pen.rect(left * scale, top * scale, (right - left) * scale, (bottom - top) * scale);
        stroke(pen, '#ffffff', 3);
    }

    /** @param {Pen} pen @param {Scene} scene @param {number} scale */
    #drawPoints(pen, { points }, scale) {
        for (const { x, y, radius, owner } of points) {
            const pixel = { x: x * scale, y: y * scale };
            traceEmblem(pen, owner, pixel, Math.max(radius * scale, 6));
            fill(pen, coloursOf(owner).main, 0.4);
            stroke(pen, coloursOf(owner).light, 2);
        }
    }

    /** @param {Scene} scene @param {number} scale */
    #drawUnits({ entities, tick }, scale) {
        const pen = this.#pen;
        const stride = Math.ceil(entities.size / MAX_DOTS);
        for (const entity of entities.values()) {
            if (entity.slot % stride !== 0 || !entity.isUnit || entity.isDead) continue;
            const size = (entity.isVehicle ? 9 : 5) / Math.min(stride, 2);
            pen.fillStyle = coloursOf(entity.camp).main;
            pen.fillRect(entity.xAt(tick) * scale - size / 2, entity.yAt(tick) * scale - size / 2,
                size, size);
        }
    }

    /** @param {PointerEvent} event */
    #lookAt({ offsetX, offsetY }) {
        const { clientWidth, clientHeight } = this.#pen.canvas;
        this.#camera.lookAt({
            x: (offsetX / clientWidth) * this.#map.width,
            y: (offsetY / clientHeight) * this.#map.height,
        });
    }
}
