// The browser client's protocol code against tests/vectors.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { turnBetween } from '../../../../client-sample/web/model/geometry.js';
import * as messages from '../../../../client-sample/web/model/messages.js';
import { stepSoldier } from '../../../../client-sample/web/model/movement.js';
import { decode, encode } from '../../../../client-sample/web/net/msgpack.js';
import { Stream } from '../../../../client-sample/web/model/scene.js';

function readVectors(name) {
    const url = new URL(`../../../vectors/${name}.json`, import.meta.url);
    return JSON.parse(readFileSync(url, 'utf8'));
}

function fromHex(hex) {
    return decode(Buffer.from(hex, 'hex'));
}

function camelCase(key) {
    return key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

/** Compares the keys that the vector gives. */
function assertHas(actual, expected) {
    for (const [key, wanted] of Object.entries(expected)) {
        const found = actual[camelCase(key)];
        if (key === 'waypoints') assert.deepEqual(found.map(({ x, y }) => [x, y]), wanted);
        else if (typeof wanted !== 'number') assert.deepEqual(found, wanted, key);
        else assert.ok(Math.abs(found - wanted) < 1e-3, `${key} is ${found} and not ${wanted}`);
    }
}

function assertScene(scene, step) {
    if (step.entities) {
        const entities = [...scene.entities.values()].sort((a, b) => a.slot - b.slot);
        assert.equal(entities.length, step.entities.length);
        entities.forEach((entity, i) => assertHas(
            { ...entity, x: entity.xAt(scene.tick), y: entity.yAt(scene.tick) }, step.entities[i]));
    }
    for (const row of ['score', 'own_unit', 'goal']) {
        if (step[row]) assertHas(scene[camelCase(row)], step[row]);
    }
    for (const list of ['points', 'teams']) {
        for (const { index, ...row } of step[list] ?? []) assertHas(scene[list][index], row);
    }
}

for (const file of ['stream', 'types']) {
    const { prologue, map: rows, cases } = readVectors(file);
    const streamAfterPrologue = () => {
        const stream = new Stream();
        for (const { hex } of prologue) stream.apply(fromHex(hex));
        return stream;
    };

    test(`${file}: the map`, () => {
        const { ground } = streamAfterPrologue().scene;
        assert.ok(ground.isWhole);
        assert.equal([...ground.cells].map((cell) => '.#~'[cell]).join(''), rows.join(''));
    });

    for (const { name, steps } of cases) {
        test(`${file}: ${name}`, () => {
            const stream = streamAfterPrologue();
            for (const step of steps) {
                const applied = stream.apply(fromHex(step.hex));
                if ('applied' in step) assert.equal(applied, step.applied);
                assertScene(stream.scene, step);
            }
        });
    }
}

function toInput([seenTick, moveX, moveY, aim, aimRange, buttons, item]) {
    return { seenTick, moveX, moveY, aim, aimRange, fire: buttons & 1, use: buttons & 2, item };
}

function without(unwanted, object) {
    return Object.fromEntries(Object.entries(object).filter(([key]) => key !== unwanted));
}

const BUILDERS = {
    1: (hello) => messages.helloMessage(without('protocol', hello), {}),
    2: (...ranges) => messages.ackMessage(ranges),
    3: messages.viewMessage,
    4: (sequence, ...inputs) => messages.inputMessage(sequence, inputs.map(toInput)),
    5: messages.orderMessage,
    6: (chat) => messages.chatMessage(chat.text, chat.camp_only),
    7: messages.goodbyeMessage,
};

for (const { name, hex, message } of readVectors('requests')) {
    test(`requests: ${name}`, () => {
        const [type, ...parts] = message;
        assert.deepEqual(fromHex(hex), message);
        assert.deepEqual(decode(encode(BUILDERS[type](...parts))), message);
    });
}

const { map, cases: walks } = readVectors('movement');
const obstacles = { cellSize: 1, isClosed: (column, row) => map[row]?.[column] !== '.' };

for (const { name, rules, start, inputs, expect } of walks) {
    test(`movement: ${name}`, () => {
        const gait = { speedMps: rules['soldier.speed_mps'], turnDps: rules['soldier.turn_dps'],
            radiusM: rules['soldier.radius_m'], easeS: rules['movement.ease_s'] };
        let motion = { x: start[0], y: start[1], driveX: 0, driveY: 0, heading: 0 };
        inputs.forEach(([ticks, moveX, moveY, aim], index) => {
            for (let i = 0; i < ticks; i++) {
                motion = stepSoldier(motion, { moveX, moveY, aim }, gait, obstacles);
            }
            const found = [motion.x, motion.y, motion.driveX, motion.driveY];
            const wanted = expect[index];
            assert.ok(found.every((value, i) => Math.abs(value - wanted[i]) <= 0.005),
                `${found} is not ${wanted}`);
            assert.ok(Math.abs(turnBetween(motion.heading, wanted[4])) <= 0.05);
        });
    });
}
