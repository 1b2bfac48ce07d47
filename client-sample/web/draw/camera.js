// Which part of the map is on screen. Screen positions are CSS pixels.

import { between, clamp, easing } from '../model/geometry.js';

/** @import {Box, Vec} from '../model/geometry.js' */

const MAX_ZOOM = 56;
const GLIDE_S = 0.12;

// The score bar covers this much of the top.
const TOP_INSET_PX = 64;
const MARGIN_PX = 10;

export class Camera {
    x = 0;
    y = 0;
    /** Pixels to a metre. */
    zoom = 1;
    width = 1;
    height = 1;
    /** The id of the unit to keep in the middle, or 0. */
    following = 0;

    #map = { width: 1, height: 1 };
    #wantedZoom = 1;
    /** @type {Vec | null} The pixel that stays put while zooming; null is the middle. */
    #pivot = null;

    /** @returns {Box} */
    get box() {
        const { x: left, y: top } = this.toMap({ x: 0, y: 0 });
        const { x: right, y: bottom } = this.toMap({ x: this.width, y: this.height });
        return { left, top, right, bottom };
    }

    get #fittingZoom() {
        const across = (this.width - 2 * MARGIN_PX) / this.#map.width;
        const down = (this.height - TOP_INSET_PX - 2 * MARGIN_PX) / this.#map.height;
        return clamp(Math.min(across, down), 0.01, MAX_ZOOM);
    }

    /** @param {Vec} place @returns {Vec} */
    toScreen({ x, y }) {
        return {
            x: (x - this.x) * this.zoom + this.width / 2,
            y: (y - this.y) * this.zoom + this.height / 2,
        };
    }

    /** @param {Vec} pixel @returns {Vec} */
    toMap({ x, y }) {
        return {
            x: (x - this.width / 2) / this.zoom + this.x,
            y: (y - this.height / 2) / this.zoom + this.y,
        };
    }

    /** @param {number} width @param {number} height */
    resize(width, height) {
        const wasFitted = this.zoom === this.#fittingZoom;
        this.width = width;
        this.height = height;
        if (wasFitted) this.showAll();
    }

    /** A map of the same size keeps the view. @param {{width: number, height: number}} map */
    setMap({ width, height }) {
        if (width === this.#map.width && height === this.#map.height) return;
        this.#map = { width, height };
        this.showAll();
    }

    showAll() {
        this.zoom = this.#wantedZoom = this.#fittingZoom;
        const lift = TOP_INSET_PX / 2 / this.zoom;
        this.lookAt({ x: this.#map.width / 2, y: this.#map.height / 2 - lift });
    }

    /** @param {Vec} place */
    lookAt(place) {
        this.following = 0;
        this.#moveTo(place);
    }

    /** Moves the map by so many pixels. @param {number} dx @param {number} dy */
    drag(dx, dy) {
        this.lookAt({ x: this.x - dx / this.zoom, y: this.y - dy / this.zoom });
    }

    /** @param {number} zoom @param {Vec | null} pivot */
    zoomTo(zoom, pivot = null) {
        this.#wantedZoom = clamp(zoom, this.#fittingZoom * 0.8, MAX_ZOOM);
        this.#pivot = pivot;
    }

    /** @param {number} factor @param {Vec | null} pivot */
    zoomBy(factor, pivot = null) {
        this.zoomTo(this.#wantedZoom * factor, pivot);
    }

    /** @param {number} seconds @param {Vec | null} followed */
    glide(seconds, followed) {
        const share = easing(seconds, GLIDE_S);
        const pivot = (followed ? null : this.#pivot) ?? { x: this.width / 2, y: this.height / 2 };
        const before = this.toMap(pivot);
        const ratio = this.#wantedZoom / this.zoom;
        this.zoom = Math.abs(ratio - 1) < 0.002 ? this.#wantedZoom : this.zoom * ratio ** share;
        const after = this.toMap(pivot);
        this.#moveTo({ x: this.x + before.x - after.x, y: this.y + before.y - after.y });
        if (followed) this.#moveTo(between(this, followed, share));
    }

    /** @param {Vec} place */
    #moveTo({ x, y }) {
        this.x = clamp(x, 0, this.#map.width);
        this.y = clamp(y, 0, this.#map.height);
    }
}
