"""Writing recordings, and reading them back whatever has become of them."""

import json
import random
import resource
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from listener import Listener
from peer import CHAT, FIRE, GOODBYE, ORDER, ORDER_RESULT, ROSTER, Peer
from recordings import (DEFINITION, FIXTURES, HEADER_SIZE, STEP, TITLE, export, info_of,
                        messages_of, rewrite)
from support import SALIENT, Server, clean_environment, differences, run
from web import metrics

SKIRMISH = ("--scenario", "skirmish")


def limit_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (15000, 15000))


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "录像 here"

    def record(self, *flags):
        result = run(SALIENT, "soak", "--json", "--record", self.folder, *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return Path(json.loads(result.stdout)["recording"])


class Writing(InFolder):
    def test_a_recording_holds_the_match_at_every_tick(self):
        trace = self.folder.parent / "trace"
        path = self.record(*SKIRMISH, "--ticks", 700, "--trace", trace, "--trace-every", 7)
        truth = [json.loads(line) for line in trace.read_text().splitlines()]
        states = export(path, 7)
        self.assertEqual([state["tick"] for state in states], list(range(0, 701, 7)))
        for state, exact in zip(states, truth):
            self.assertEqual(differences(state["entities"], exact["entities"]), [])
            self.assertEqual(state["tickets"], exact["tickets"])

    def test_a_default_match_takes_at_most_400_kb_a_minute_and_verifies(self):
        path = self.record("--ticks", 5400)
        self.assertLessEqual(path.stat().st_size / 3, 400_000)
        self.assertEqual(run(SALIENT, "replay", "verify", path).returncode, 0)

    def test_a_match_with_players_and_a_commander_verifies(self):
        dice = random.Random(1)
        with Server(*SKIRMISH, "--speed", 3, "--record", self.folder) as server:
            path = server.wait_for("recording")["path"]
            players = [Peer(server.port, role="player", name=name).alive() for name in "AB"]
            commander = Peer(server.port, role="commander", camp="blue")
            commander.run_ticks(1, players)
            team = [team.camp for team in commander.world.teams].index("blue")
            commander.send([ORDER, {"team": team, "order": "route", "waypoints": [[30.3, 20.7]]}])
            self.assertEqual(commander.next(ORDER_RESULT)["code"], "ok")
            commander.send([CHAT, {"text": "for all"}])
            commander.send([CHAT, {"text": "for blue", "camp_only": True}])
            for turn in range(60):
                for player in players:
                    player.send_input((dice.uniform(-1, 1), dice.uniform(-1, 1)),
                                      dice.uniform(-720, 720), FIRE)
                commander.run_ticks(2, players)
                if turn == 30:
                    players.pop().peer.disconnect_now()
            players[0].send([GOODBYE, {}])
            server.wait_for("left", code="goodbye")
            commander.run_ticks(10)

        result = run(SALIENT, "replay", "verify", path)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        messages = messages_of(path)
        kinds = {command[0] for step in messages if step[0] == STEP for command in step[3:]}
        self.assertEqual(kinds, {0, 1, 2, 3, 4, 6})
        self.assertEqual([message[1]["text"] for message in messages if message[0] == CHAT],
                         ["for all"])
        self.assertIn("A", {member["name"] for message in messages if message[0] == ROSTER
                            for member in message[1]["members"]})

        def lose_inputs(message):
            if message[0] == STEP:
                message[3:] = [command for command in message[3:] if command[0] != 3]
        changed = rewrite(path, self.folder / "changed", lose_inputs)
        self.assertEqual(run(SALIENT, "replay", "verify", changed).returncode, 3)

    def test_each_match_of_a_rotation_has_its_own_complete_recording(self):
        with Server("--scenario", "skirmish,outpost", "--matches", 2, "--speed", 1000,
                    "--set", "match.time_limit_s=5", "--record", self.folder) as server:
            paths = [server.wait_for("recorded")["path"] for _ in range(2)]
            server.process.wait()
        self.assertEqual([(info["scenario"], info["seed"], info["end"])
                          for info in map(info_of, paths)],
                         [("skirmish", 1, "complete"), ("outpost", 2, "complete")])
        for path in paths:
            self.assertEqual(run(SALIENT, "replay", "verify", path).returncode, 0)

    def test_after_kill_9_it_plays_to_within_two_seconds_of_the_end(self):
        server = Server(*SKIRMISH, "--record", self.folder, trace=True)
        self.addCleanup(server.__exit__, "killed")
        path = server.wait_for("recording")["path"]
        watcher = Peer(server.port)
        watcher.until(lambda: watcher.world and watcher.world.tick >= 115)
        server.stop(signal.SIGKILL)
        info = info_of(path)
        self.assertEqual(info["end"], "unfinished")
        self.assertGreaterEqual(info["ticks"], max(server.truth())[1] - 60)
        self.assertEqual(export(path, 1)[-1]["tick"], info["ticks"])
        self.assertEqual(run(SALIENT, "replay", "verify", path).returncode, 0)

    def test_a_run_of_matches_that_are_not_all_recorded_exits_with_1(self):
        words = (SALIENT, "serve", *SKIRMISH, "--port", "0", "--http-port", "0", "--speed", "20",
                 "--set", "match.time_limit_s=20", "--matches", "2", "--record", self.folder)
        for limit, code in (None, 0), (limit_files, 1):
            result = subprocess.run([str(word) for word in words], preexec_fn=limit, check=False,
                                    capture_output=True, env=clean_environment(), timeout=120)
            self.assertEqual(result.returncode, code, result.stderr)

    def test_a_hangup_finishes_the_recording_and_says_goodbye_unless_it_was_ignored(self):
        def hang_up(handler):
            return Listener("serve", *SKIRMISH, "--record", self.folder,
                            preexec_fn=lambda: signal.signal(signal.SIGHUP, handler))
        with hang_up(signal.SIG_DFL) as server:
            peer = Peer(server.port).run_ticks(2)
            server.process.send_signal(signal.SIGHUP)
            self.assertEqual(peer.next(GOODBYE)["code"], "shutdown")
            self.assertEqual(info_of(server.wait_for("recorded")["path"])["end"], "complete")
        with hang_up(signal.SIG_IGN) as server:
            server.process.send_signal(signal.SIGHUP)
            Peer(server.port).run_ticks(30)

    def test_a_disk_that_takes_no_more_stops_the_recording_and_not_the_match(self):
        with Listener("serve", *SKIRMISH, "--speed", 4, "--record", self.folder,
                      preexec_fn=limit_files) as server:
            failure = server.wait_for("recording_failed")
            self.assertIn("File too large. The match goes on.", failure["message"])
            Peer(server.port).run_ticks(60)
            self.assertEqual(metrics(server)["salient_failed_recordings_total"], 1)
        info = info_of(failure["path"])
        self.assertEqual((info["end"], info["bytes"]), ("unfinished", failure["bytes"]))
        self.assertGreater(info["ticks"], 0)

    def test_no_recording_overwrites_another(self):
        self.folder.mkdir()
        now = int(time.time())
        taken = [self.folder / time.strftime("%Y%m%d-%H%M%S-skirmish-seed1.salient",
                                             time.gmtime(at))
                 for at in range(now, now + 120)]
        for path in taken:
            path.write_text("mine")
        paths = {self.record(*SKIRMISH, "--ticks", 1) for _ in range(3)}
        self.assertEqual((len(paths), paths & set(taken)), (3, set()))
        self.assertEqual({path.read_text() for path in taken}, {"mine"})

    def test_a_scenarios_name_cannot_steer_the_file_elsewhere(self):
        scenario = self.folder.parent / "odd.yaml"
        scenario.write_text("extends: skirmish\nname: '../../etc/$x 桥'\n", encoding="utf-8")
        path = self.record("--scenario", scenario, "--ticks", 1)
        self.assertEqual((path.parent, path.name[16:]), (self.folder, "etc-x-seed1.salient"))

    def test_a_folder_that_cannot_be_used_is_refused_at_the_start(self):
        self.folder.write_text("")
        for command in "serve", "soak":
            result = run(SALIENT, command, "--record", self.folder / "inside")
            self.assertEqual(result.returncode, 1)
            self.assertIn("Not a directory", result.stderr)


class Reading(InFolder):
    def test_verify_names_the_first_tick_that_differs_unless_the_rules_are_others(self):
        path = self.record(*SKIRMISH, "--ticks", 400)

        def add_a_player(message):
            if message[0] == STEP and message[1] == 123:
                message += [[0, 0, 1], [3, 0, 1, 123.0, 1.0, 0.0, 2.0, 9.0, 0, False, False, False]]

        def claim_other_rules(message):
            if message[0] == TITLE:
                message[1]["simulation"] = "0123"
        changed = rewrite(path, self.folder / "changed", add_a_player)
        result = run(SALIENT, "replay", "verify", changed)
        self.assertEqual(result.returncode, 3)
        self.assertIn("first at tick 123.", result.stdout)

        result = run(SALIENT, "replay", "verify", rewrite(changed, changed, claim_other_rules))
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("under other rules", result.stderr)
        self.assertEqual(export(changed, 100), export(path, 100))
        same = rewrite(path, self.folder / "same", claim_other_rules)
        self.assertEqual(run(SALIENT, "replay", "verify", same).returncode, 0)

    def test_verify_refuses_a_definition_that_cannot_be_played(self):
        path = self.record(*SKIRMISH, "--ticks", 1)
        for key, value, complaint in (("bases", [], "no base"),
                                      ("posts", [[0, -5, 1, 3]], "off the map"),
                                      ("posts", [[2, 5, 24, 3]], "neither red nor blue"),
                                      ("rules", {"soldier.hp": -1}, "soldier.hp")):
            def change(message, key=key, value=value):
                if message[0] == DEFINITION:
                    message[1][key] = value
            result = run(SALIENT, "replay", "verify", rewrite(path, self.folder / "bad", change))
            self.assertEqual(result.returncode, 2)
            self.assertIn(complaint, result.stderr)

    def test_a_damaged_file_plays_up_to_the_damage_and_says_where_that_is(self):
        path = self.record(*SKIRMISH, "--ticks", 600)
        whole, states = path.read_bytes(), export(path, 10)
        dice = random.Random(1)
        for at in dice.sample(range(len(whole) // 3, len(whole)), 6):
            for harmed in whole[:at], whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1:]:
                path.write_bytes(harmed)
                info = info_of(path)
                self.assertNotEqual(info["end"], "complete")
                # A chunk starts there, and none starts between it and the harm.
                self.assertEqual(whole[info["end_byte"]:at + 4].count(b"\x28\xb5\x2f\xfd", 0,
                                                                      at - info["end_byte"] + 4), 1)
                result = run(SALIENT, "replay", "export", path, "--every", 10)
                self.assertEqual([json.loads(line) for line in result.stdout.splitlines()],
                                 states[:info["ticks"] // 10 + 1])
                self.assertIn(f"at byte {info['end_byte']}, after tick {info['ticks']} ",
                              result.stderr)

    def test_what_cannot_be_played_at_all_says_why(self):
        whole = self.record(*SKIRMISH, "--ticks", 1).read_bytes()
        path = self.folder / "bad"
        for content, complaint in ((b"", "empty"), (b"name: conquest\n", "not a Salient recording"),
                                   (whole[:9], "cut off in its header"),
                                   (whole[:HEADER_SIZE + 99], "before its first tick"),
                                   (whole[:16] + b"\x07" + whole[17:], "format version 7")):
            path.write_bytes(content)
            for action in "info", "play", "export", "verify":
                result = run(SALIENT, "replay", action, path)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(complaint, result.stderr)
        path.write_bytes(whole + whole)
        self.assertEqual(info_of(path)["end"], "damaged")

    def test_the_recordings_of_every_release_play_as_they_did(self):
        paths = sorted(FIXTURES.glob("*.salient"))
        self.assertGreaterEqual(len(paths), 2)
        for path in paths:
            expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
            self.assertLessEqual(expected["info"].items(), info_of(path).items())
            states = {state["tick"]: state for state in export(path, 1)}
            self.assertEqual(len(states), expected["info"]["ticks"] + 1)
            for then in expected["states"]:
                now = states[then["tick"]]
                self.assertEqual((now["tickets"], len(now["entities"])),
                                 (then["tickets"], len(then["entities"])))
                for entity, as_it_was in zip(now["entities"], then["entities"]):
                    self.assertLessEqual(as_it_was.items(), entity.items())
            verified = run(SALIENT, "replay", "verify", path)
            self.assertTrue(verified.returncode == 0 or "other rules" in verified.stderr)
