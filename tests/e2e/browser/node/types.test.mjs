// What the client works out from the rows of types and weapons, on the scene of the types vectors.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { Effects } from '../../../../client-sample/web/draw/effects.js';
import { Entity } from '../../../../client-sample/web/model/entity.js';
import { Prediction } from '../../../../client-sample/web/model/prediction.js';
import { armsOf, Requests } from '../../../../client-sample/web/input/requests.js';
import { Stream } from '../../../../client-sample/web/model/scene.js';
import { fieldOfView } from '../../../../client-sample/web/draw/sight.js';

const vectors = readFileSync(new URL('../../../vectors/types.json', import.meta.url), 'utf8');
const [GRENADIER, HELICOPTER, SANDBAGS, SMOKE] = [2, 3, 4, 5];
const RULES = {
    'movement.ease_s': 0, 'senses.sight_m': 40, 'senses.night_sight_m': 20, 'senses.cone_deg': 90,
};

/** The player is a grenadier at (6, 4), and `ride()` makes it a helicopter's passenger. */
function sceneOf(change = () => {}) {
    const { prologue, cases: [{ steps }] } = JSON.parse(vectors);
    const [welcome, start] = prologue.map(({ message }) => message[1]);
    Object.assign(start.rules, RULES);
    change(start, welcome);
    const stream = new Stream();
    for (const { message } of [...prologue, steps[0]]) stream.apply(message);
    return Object.assign(stream.scene, { ride: () => stream.apply(steps[1].message) });
}

function entityOf(kind, fields) {
    const entity = new Entity(9, 0);
    Object.assign(entity, fields).setKind(kind);
    return entity;
}

test('a label is taken from the meta only if it is text', () => {
    const labelWith = (meta) => sceneOf((start) => {
        Object.assign(start.types[1], { name: 'odd_one', meta });
    }).tables.types[1].label;
    assert.equal(labelWith({ label: ' <b>兵</b> ' }), '<b>兵</b>');
    assert.equal(labelWith({ label: '🎉'.repeat(99) }), `${'🎉'.repeat(40)}…`);
    for (const meta of [null, 7, 'text', [1], { label: 7 }, { label: ' ' }, { label: ['a'] }]) {
        assert.equal(labelWith(meta), 'odd one');
    }
});

test('a camp offers the types that it has soldiers of', () => {
    const { tables } = sceneOf();
    const counts = ['red', 'blue', 'none'].map((camp) => tables.playable(camp).length);
    assert.deepEqual(counts, [2, 1, 2]);
});

test('with no tables, a type is its kind with the health in the rules', () => {
    const scene = sceneOf((start) => {
        Object.assign(start, { types: undefined, weapons: undefined });
        start.rules['aircraft.hp'] = 321;
    });
    const { label, hp } = scene.tables.typeOf(scene.find(HELICOPTER));
    assert.deepEqual([label, hp], ['aircraft', 321]);
    assert.ok(scene.findCrates({ onlyTall: true })(2, 0));
});

test("a soldier is predicted at its own type's speed, and a passenger not at all", () => {
    const scene = sceneOf();
    const prediction = new Prediction();
    prediction.correct(scene);
    for (let i = 0; i < 30; i++) prediction.play({ moveX: 1, moveY: 0, aim: 0 });
    assert.equal(prediction.pose(1, 60).x.toFixed(3), '9.500');
    scene.ride();
    prediction.correct(scene);
    assert.equal(prediction.pose(1, 60), null);
    assert.deepEqual(armsOf(scene), []);
});

test('a weapon is asked for until it is held, and a seat until the player has moved', () => {
    const scene = sceneOf();
    const requests = new Requests();
    requests.take(scene, armsOf(scene)[2]);
    requests.use(scene, 2);
    for (let i = 0; i < 3; i++) {
        assert.deepEqual(requests.read(scene), { use: true, seat: 2, weapon: 3 });
    }
    scene.controlled.weapon = 2;
    assert.equal(requests.read(scene).weapon, 0);
    scene.ride();
    assert.deepEqual(requests.read(scene), { use: false, seat: 0, weapon: 0 });
});

/** How far the grenadier would see straight ahead from there. */
function sightFrom(scene, x, y, heading) {
    const outline = fieldOfView(scene, { entity: scene.find(GRENADIER), x, y, heading });
    const end = outline[outline.length / 2];
    return Math.round(Math.hypot(end.x - x, end.y - y));
}

test("sight has the type's range, passes low crates, and ends at tall ones and in smoke", () => {
    const scene = sceneOf((start) => { start.rules['types.grenadier.sight_m'] = 50; });
    assert.equal(sightFrom(scene, 6, 4, 0), 50);
    assert.ok(scene.findObstacles().isClosed(2, 0));
    scene.tables.typeOf(scene.find(SANDBAGS)).blocks_sight = true;
    assert.equal(sightFrom(scene, 6, 4, 0), 10);
    assert.equal(sightFrom(scene, 20, 40, -90), 20);
    scene.find(SMOKE).setState('fly');
    assert.equal(sightFrom(scene, 20, 40, -90), 26);
});

/** The tracers that an entity's change sets off, as their ends. */
function tracersOf(scene, entity) {
    const effects = new Effects(scene);
    effects.watch({ entity, x: 0, y: 0, shots: 0, smoke: {} }, false);
    const ends = [];
    const box = { left: -1, top: -1, right: 1, bottom: 1 };
    effects.eachTracer({ box }, ({ to }) => ends.push(to));
    return ends;
}

test('bullets leave a ground vehicle along its turret, and an aircraft along its heading', () => {
    const shot = { heading: 0, turret: 90, shots: 1, shotRange: 20, weapon: 0 };
    const ends = ['tank', 'aircraft'].flatMap((kind) => tracersOf(sceneOf(), entityOf(kind, shot)));
    assert.deepEqual(ends.map(({ x, y }) => [Math.round(x), Math.round(y)]), [[0, 20], [20, 0]]);
});

test("a blast is as large as its weapon's splash, and harmless smoke has none", () => {
    const sparkReach = (splash) => {
        const scene = sceneOf((start) => { start.weapons[1].splash_m = splash; });
        const [{ x, y }] = tracersOf(scene, entityOf('shell', { weapon: 1, isDead: true }));
        return Math.hypot(x, y);
    };
    assert.equal((sparkReach(12) / sparkReach(4)).toFixed(3), '3.000');
    const sparksOfSmoke = (splash) => tracersOf(sceneOf((start) => {
        start.weapons[2].splash_m = splash;
    }), entityOf('shell', { weapon: 2, state: 'hold' })).length;
    assert.deepEqual([sparksOfSmoke(0), sparksOfSmoke(4) > 0], [0, true]);
});
