// Joins the parts: passes each message to whoever needs it, and runs the frames.

import { canvasById, dialogById, onClick } from './dom.js';
import { Battlefield } from './draw/battlefield.js';
import { Camera } from './draw/camera.js';
import { contextOf } from './draw/canvas.js';
import { Commander } from './input/commander.js';
import { Keyboard } from './input/keyboard.js';
import { Navigation } from './input/navigation.js';
import { Player } from './input/player.js';
import { contains } from './model/geometry.js';
import { Type } from './model/messages.js';
import { Connection, socketUrl } from './net/connection.js';
import { viewFor } from './net/interest.js';
import { offerCampChat, setUpChat, showChat } from './ui/chat.js';
import { Feed } from './ui/feed.js';
import { Inspector } from './ui/inspector.js';
import { Lobby } from './ui/lobby.js';
import { Minimap } from './ui/minimap.js';
import { bannerOf, showBanner, toast } from './ui/notices.js';
import { OrderList } from './ui/order_list.js';
import { PlaybackBar } from './ui/playback_bar.js';
import { PlayerBar } from './ui/player_bar.js';
import { ScoreBar } from './ui/score_bar.js';
import { showScoreboard } from './ui/scoreboard.js';
import { showTypesInHelp } from './ui/type_cards.js';
import { TypePicker } from './ui/type_picker.js';

/**
 * @import {Vec} from './model/geometry.js'
 * @import {Scene} from './model/scene.js'
 */

const PANEL_INTERVAL_S = 0.1;
const MAX_FRAME_S = 0.5;
const CLICK_REACH_PX = 22;
const CLOSE_ZOOM = 10;

export class App {
    camera = new Camera();
    connection = new Connection(() => new WebSocket(socketUrl(location.href)), {
        onMessage: (message) => this.#hear(message),
        onDrop: (reason) => this.#lobby.hearDrop(reason),
        onRefusal: (verdict, seat) => this.#lobby.hearRefusal(verdict, seat),
    });
    /** @type {Battlefield | null} */
    battlefield = null;

    #ctx = contextOf(canvasById('map'), { alpha: false });
    #keyboard = new Keyboard();
    /** @type {Lobby} */
    #lobby = new Lobby(this.connection, () => this.#typePicker.offer());
    #typePicker = new TypePicker(this.#keyboard, (type) => this.#lobby.pickType(type));
    #navigation = new Navigation(this.camera, this.#keyboard, (pixel) => this.#tap(pixel));
    #player = new Player(this.connection, this.camera, this.#keyboard);
    #commander = new Commander(this.connection, this.#keyboard);
    #inspector = new Inspector(this.camera, this.#keyboard);
    #orderList = new OrderList((team) => this.#pickTeam(team));
    #scoreBar = new ScoreBar((point) => this.#visit(point));
    #playerBar = new PlayerBar((place) => this.#player.controls.takeWeapon(place));
    #playbackBar = new PlaybackBar(this.connection, this.#keyboard, (mark) => this.#show(mark));
    #minimap = new Minimap(this.camera);
    #feed = new Feed();
    #showsOrders = true;
    #isIdle = false;
    #frameAt = 0;
    #panelsAt = 0;

    start() {
        setUpChat(this.connection, this.#keyboard);
        onClick('open-help', () => dialogById('help').showModal());
        onClick('open-scores', () => dialogById('scores').showModal());
        this.#keyboard.on('KeyB', () => dialogById('scores').showModal());
        this.#keyboard.on('KeyO', () => { this.#showsOrders = !this.#showsOrders; });

        const map = this.#ctx.canvas;
        const resize = () => this.camera.resize(map.clientWidth, map.clientHeight);
        addEventListener('resize', resize);
        resize();
        this.#lobby.start();
        this.#frame();
    }

    /** @param {any[]} message */
    #hear(message) {
        const [type, body] = message;
        const { stream } = this.connection;
        const { scene } = stream;
        if (type === Type.WELCOME) this.#beginSeat(body);
        if (type === Type.CHAT) showChat(body);
        if (type === Type.NOTICE) this.#hearNotice(body);
        if (type === Type.ORDER_RESULT && body.code !== 'ok') toast(body.reason);
        if (!scene) return;
        if (type === Type.MATCH_START) this.#beginMatch(scene);
        if (type === Type.MATCH_START || type === Type.ROSTER) showScoreboard(scene, stream.roster);
        if (type === Type.PLAYBACK) this.#playbackBar.hear(body);
        if (type === Type.KILLS) this.#feed.hearKills(stream, scene, message.slice(2));
        if (type === Type.CAPTURE) this.#feed.hearCapture(scene, body);
        if (type === Type.SNAPSHOT) {
            this.battlefield?.clock.hear(scene.tick, performance.now() / 1000);
            this.#player.hearSnapshot();
        }
    }

    /** @param {import('./model/messages.js').Verdict} notice */
    #hearNotice({ code, reason }) {
        if (code === 'draining') this.#lobby.choices.hearDraining();
        if (code === 'idle' || code === 'active') this.#isIdle = code === 'idle';
        else if (code !== 'delayed') toast(reason);
    }

    /** @param {import('./model/scene.js').Welcome} welcome */
    #beginSeat(welcome) {
        this.#isIdle = false;
        const wasPlaying = !this.#navigation.canPan;
        this.#navigation.canPan = welcome.role !== 'player';
        if (wasPlaying && this.#navigation.canPan) this.camera.showAll();
        this.#lobby.hearWelcome(welcome);
        this.#player.hearWelcome();
        this.#typePicker.hearWelcome();
        this.#playbackBar.hearWelcome();
        offerCampChat(welcome.camp);
    }

    /** @param {Scene} scene */
    #beginMatch(scene) {
        const last = this.battlefield?.scene.match;
        // In a replay this is only a seek, so what was being looked at stays.
        const isSeek = this.#playbackBar.state !== null;
        if (last && last.match !== scene.match.match && !isSeek) {
            toast(`Match ${scene.match.match}. ${scene.match.description}`);
        }
        if (scene.match.delay_s && !last?.delay_s) {
            toast(`You are ${scene.match.delay_s} s behind, because people play in both camps.`);
        }
        const terrain = isSeek ? this.battlefield?.terrain : null;
        this.battlefield = new Battlefield(scene, this.camera);
        this.battlefield.terrain = terrain ?? null;
        this.camera.setMap(scene.ground);
        if (!isSeek) this.#inspector.select(0);
        this.#playbackBar.hearMatchStart();
        this.#lobby.choices.hearMatchStart(scene);
        this.#typePicker.hearMatchStart(this.battlefield, this.#lobby.camp);
        showTypesInHelp(this.battlefield);
        this.#feed.clear();
        this.#player.hearMatchStart(this.battlefield);
        this.#commander.hearMatchStart(scene);
        this.#orderList.hearMatchStart(scene);
        this.#scoreBar.hearMatchStart(scene);
    }

    /** @param {Vec} pixel */
    #tap(pixel) {
        const place = this.camera.toMap(pixel);
        const reach = CLICK_REACH_PX / this.camera.zoom;
        if (this.#commander.click(place, reach / 2)) return;
        const unit = this.battlefield?.actors.nearest(place, Math.max(reach, 1.5))?.entity;
        this.#inspector.select(unit?.id ?? 0);
        if (unit) this.#commander.pick(unit.team);
    }

    /** @param {number} team */
    #pickTeam(team) {
        if (!this.battlefield) return;
        const { arrows, scene } = this.battlefield;
        const place = arrows.centreOf(team) ?? scene.points[scene.teams[team].point];
        this.#commander.pick(team);
        if (!place) return;
        if (this.#commander.team < 0) this.#visit(place);
        else if (!contains(this.camera.box, place)) this.camera.lookAt(place);
    }

    /** @param {Vec} place */
    #visit(place) {
        if (!this.#navigation.canPan) return;
        this.camera.lookAt(place);
        this.camera.zoomTo(Math.max(this.camera.zoom, CLOSE_ZOOM));
    }

    /** @param {import('./model/messages.js').Mark} mark */
    #show(mark) {
        if (mark.text) toast(`Tick ${mark.tick}: ${mark.text}`);
        if (mark.unit === 0) return;
        this.#visit(mark);
        this.#inspector.select(mark.unit);
    }

    #frame() {
        requestAnimationFrame(() => this.#frame());
        const now = performance.now() / 1000;
        const seconds = Math.min(now - this.#frameAt, MAX_FRAME_S);
        this.#frameAt = now;
        if (this.battlefield) this.#animate(this.battlefield, now, seconds);
        if (now - this.#panelsAt < PANEL_INTERVAL_S) return;
        this.#panelsAt = now;
        const isReplay = this.#playbackBar.state !== null;
        const scene = this.battlefield?.scene;
        showBanner(this.#lobby.status ?? (scene ? bannerOf(scene, isReplay, this.#isIdle) : null));
        if (this.battlefield) this.#updatePanels(this.battlefield);
    }

    /** @param {Battlefield} battlefield @param {number} now @param {number} seconds */
    #animate(battlefield, now, seconds) {
        this.#navigation.advance(seconds);
        battlefield.clock.setSpeed(this.#playbackBar.speed);
        battlefield.advance(now, seconds, this.#player.pose(seconds));
        this.camera.glide(seconds, battlefield.actors.find(this.camera.following));
        battlefield.draw(this.#ctx, this.connection.stream, {
            inspected: this.#inspector.id,
            pickedTeam: this.#commander.team,
            showsOrders: this.#showsOrders,
            plannedThrow: this.#player.controls.plannedThrow,
        });
    }

    /** @param {Battlefield} battlefield */
    #updatePanels(battlefield) {
        const { scene } = battlefield;
        this.connection.setView(viewFor(scene, this.camera, this.#inspector.id));
        this.#scoreBar.update(scene);
        this.#orderList.update(scene, scene.controlled?.team ?? this.#commander.team);
        this.#inspector.update(this.connection.stream, scene);
        this.#playerBar.update(scene);
        this.#typePicker.update(scene);
        this.#playbackBar.update(scene);
        this.#minimap.update(battlefield);
    }
}
