// A crowd from afar: people as dots and their fire as thin lines, written straight into pixels.

import { clamp } from '../model/geometry.js';
import { coloursOf } from './canvas.js';
import { STREAK } from './effects.js';
import { faded, inkOf, PixelLayer } from './pixel_layer.js';

/**
 * @import {Actor} from './actors.js'
 * @import {Frame} from './canvas.js'
 * @import {Effects} from './effects.js'
 */

const RED = inkOf(coloursOf('red').main);
const BLUE = inkOf(coloursOf('blue').main);
const STREAK_INK = inkOf(STREAK.colour);

// One layer serves all matches, as it is as large as the screen.
const layer = new PixelLayer();

/** @param {Frame} frame @param {Actor[]} people The living. @param {Effects} effects */
export function drawCrowd(frame, people, effects) {
    layer.clear(frame.ctx.canvas);
    effects.eachTracer(frame, (tracer, age) => drawPartOf(frame, tracer, 0, 1,
        faded(inkOf(tracer.colour), 0.4 * (1 - age))));
    effects.eachTracer(frame, (tracer, age) => drawPartOf(frame, tracer, age,
        Math.min(age + STREAK.share, 1), STREAK_INK));
    // People are drawn last, so that no fire hides anybody.
    drawDots(frame, people);
    layer.layOn(frame.ctx);
}

/** Red dots are pointed, if large enough. @param {Frame} frame @param {Actor[]} people */
function drawDots({ camera, pixelRatio }, people) {
    const size = Math.round(clamp(1.4 + camera.zoom, 2, 6) * pixelRatio);
    const isPointed = size >= 3 * pixelRatio;
    const step = Math.max(Math.round(pixelRatio), 1);
    const scale = camera.zoom * pixelRatio;
    const origin = camera.toScreen({ x: 0, y: 0 });
    const left = origin.x * pixelRatio - size / 2;
    const top = origin.y * pixelRatio - size / 2;
    for (const person of people) {
        const x = Math.round(left + person.x * scale);
        const y = Math.round(top + person.y * scale);
        const isRed = person.entity.camp === 'red';
        if (isRed && isPointed) {
            layer.fillRect(x - step, y + size - 2 * step, size + 2 * step, 2 * step, RED);
            layer.fillRect(x + step, y - step, size - 2 * step, size, RED);
        } else {
            layer.fillRect(x, y, size, size, isRed ? RED : BLUE);
        }
    }
}

/**
 * @param {Frame} frame @param {import('./effects.js').Effect} tracer
 * @param {number} start @param {number} end Shares of its length. @param {number} ink
 */
function drawPartOf({ camera, pixelRatio }, tracer, start, end, ink) {
    const { x, y } = camera.toScreen(tracer);
    const dx = (tracer.to.x - tracer.x) * camera.zoom * pixelRatio;
    const dy = (tracer.to.y - tracer.y) * camera.zoom * pixelRatio;
    layer.drawLine(x * pixelRatio + dx * start, y * pixelRatio + dy * start, dx * (end - start),
        dy * (end - start), Math.max(Math.round(pixelRatio), 1), ink);
}
