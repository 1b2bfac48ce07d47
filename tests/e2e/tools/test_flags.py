"""Flags and their twins in the environment: nothing is dropped, guessed or left open in silence."""

import json
import tempfile
import unittest
from pathlib import Path

from support import CLIENT, SALIENT, Server, run

# A server that takes these stops by itself, so a refusal that fails to come shows as exit 0.
BRIEFLY = ("serve", "--port", 0, "--http-port", 0, "--matches", 1, "--speed", 1000,
           "--scenario", "skirmish", "--set", "match.time_limit_s=1")


class FlagTest(unittest.TestCase):
    def assert_refused(self, sentence, *words, env=None):
        result = run(*words, env=env)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertIn(sentence, result.stderr)
        self.assertNotIn("hunter2", result.stderr)
        return result.stderr

    def checked(self, *flags, **env):
        result = run(SALIENT, "check", "--json", *flags, env=env)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [json.loads(line) for line in result.stdout.splitlines()]


class Secrets(FlagTest):
    def assert_stops_serve_and_check(self, name, value, sentence):
        for words in BRIEFLY, ("check",):
            with self.subTest(name=name, command=words[0]):
                self.assert_refused(sentence, SALIENT, *words, env={name: value})

    def test_an_empty_role_password_is_refused(self):
        for role in "PLAYER", "SPECTATOR", "COMMANDER":
            for name in f"SALIENT_{role}_PASSWORD", f"SALIENT_{role}_PASSWORD_FILE":
                self.assert_stops_serve_and_check(name, "", f"{name} is empty")

    def test_a_name_that_is_nearly_a_known_one_is_refused(self):
        for typed, meant in (("SALIENT_PLAYER_PASWORD", "PLAYER_PASSWORD"),
                             ("SALIENT_PLAYERS_PASSWORD", "PLAYER_PASSWORD"),
                             ("salient_player_password", "PLAYER_PASSWORD"),
                             ("SALIENT_ADMIN_TOEKN", "ADMIN_TOKEN"), ("SALIENT_BANS", "BAN")):
            self.assert_stops_serve_and_check(typed, "hunter2", f'did you mean "SALIENT_{meant}"?')

    def test_what_looks_like_a_password_is_refused_while_none_is_set(self):
        for name in "PASSWORD", "PASSWORD_FILE", "PASS", "SERVER_PASSWD", "JOIN_SECRET", "PW":
            self.assert_stops_serve_and_check(f"SALIENT_{name}", "hunter2",
                                              "set SALIENT_PLAYER_PASSWORD, or unset it")

    def test_what_leaves_nothing_open_is_harmless(self):
        kubernetes = {"PORT": "udp://10.0.0.1:7777", "SERVICE_HOST": "10.0.0.1",
                      "SERVICE_PORT": "7777", "SERVICE_PORT_GAME": "7777",
                      "PORT_7777_UDP_ADDR": "10.0.0.1", "ADMIN_PORT": "tcp://10.0.0.2:80",
                      "HTTPS_PORT": "tcp://10.0.0.3:443", "SECRETS_SERVICE_HOST": "10.0.0.4",
                      "SECRETS_PORT_80_TCP_PROTO": "tcp"}
        for env in (kubernetes, {"ADMIN_TOKEN": "", "ADMIN_TOKEN_FILE": ""},
                    {"URL": "war.example", "TICKS": "9", "HOST": "a", "IMAGE": "b", "BIN": "c"},
                    {"PASSWORD": "of-the-relay", "PLAYER_PASSWORD": "x"},
                    {"PLAYER_PASSWORD": "x", "PLAYER_PASSWORD_FILE": ""}):
            for words in BRIEFLY, ("check",):
                result = run(SALIENT, *words, env={f"SALIENT_{key}": env[key] for key in env})
                self.assertEqual(result.returncode, 0, result.stderr)


class Twins(FlagTest):
    def test_check_reads_them_and_the_flag_wins(self):
        match, = self.checked("--seed", 3, SALIENT_SCENARIO="skirmish", SALIENT_SEED="5")
        self.assertEqual((match["scenario"], match["seed"]), ("skirmish", 3))

    def test_a_setting_may_have_commas_of_its_own(self):
        match, = self.checked(SALIENT_SCENARIO="skirmish", SALIENT_SET=(
            "name=Bob's war, part 2,map.points=[{at: [44, 24], name: 'it''s ]], a=b'}], "
            "camps.red.soldiers=3,"))
        point, = match["points"]
        self.assertEqual((match["scenario"], match["camps"]["red"]["soldiers"]),
                         ("Bob's war, part 2", 3))
        self.assertEqual((point["name"], point["x"], point["y"]), ("it's ]], a=b", 44, 24))


class Repeats(FlagTest):
    def test_a_second_file_folder_or_secret_is_refused(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for flag in "--trace", "--record", "--player-password":
            self.assert_refused(f"{flag} is given twice", SALIENT, *BRIEFLY,
                                flag, folder / "hunter2", flag, folder / "b")
        self.assertEqual(list(folder.iterdir()), [])

    def test_a_second_setting_replaces_the_first_and_says_so(self):
        result = run(SALIENT, "check", "--json", "--seed", 1, "--seed", 2, "--seed", 2)
        self.assertEqual(json.loads(result.stdout)["seed"], 2)
        self.assertEqual(result.stderr,
                         'salient: warning: --seed is given twice, so "2" replaces "1"\n')
        with Server("--max-clients", 3, "--max-clients", 4) as server:
            self.assertIn("--max-clients is given twice", server.log[0]["message"])
            result = run(CLIENT, "dump", server.address, "--count", 9, "--count", 1)
            self.assertIn("--count is given twice", result.stderr)


class Spelling(FlagTest):
    def test_nothing_far_fetched_is_suggested(self):
        for words in ((SALIENT, "serve", "--max-players", 8), (SALIENT, "start"),
                      (SALIENT, "check", "--skill", "insane"),
                      (SALIENT, "check", "--set", "tank.colour=1"),
                      (SALIENT, "check", "--scenario", "deathmatch"),
                      (CLIENT, "connect"), (CLIENT, "dump", "--verbose"),
                      (CLIENT, "dump", "--camp", "green"), (CLIENT, "dump", "--rate", 10)):
            self.assertNotIn("did you mean", self.assert_refused("", *words))

    def test_a_slip_or_a_part_of_a_name_is(self):
        for typed, meant in (("--prot", "--port"), ("-port", "--port"),
                             ("--token", "--admin-token"),
                             ("--max_clients", "--max-clients"), ("--scen", "--scenario")):
            self.assert_refused(f"did you mean {meant}?", SALIENT, "serve", typed, 1)
