// A background that is painted only when what it shows has changed, and is otherwise copied.

import { fitCanvas, contextOf } from './canvas.js';

/** @import {Context} from './canvas.js' */

export class CachedPicture {
    #ctx = contextOf(document.createElement('canvas'), { alpha: false });
    /** @type {unknown[]} */
    #subject = [];

    /**
     * @param {number} width @param {number} height
     * @param {unknown[]} subject All else that the picture depends on.
     * @param {(ctx: Context) => boolean} paint Covers it all, and returns whether it has finished.
     *     If not, it is called again the next time.
     */
    get(width, height, subject, paint) {
        const wanted = [width, height, ...subject];
        if (wanted.some((part, i) => part !== this.#subject[i])) {
            fitCanvas(this.#ctx, width, height);
            this.#subject = paint(this.#ctx) ? wanted : [];
        }
        return this.#ctx.canvas;
    }
}
