"""The `salient` command as a script would use it."""

import json
import os
import signal
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import SALIENT, Server, run, shared_data, wait_until


def soak_lines(*flags, env=None):
    result = run(SALIENT, "soak", "--json", *flags, env=env, timeout=300)
    assert result.returncode == 0, result.stderr
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    for line in lines:
        del line["timing"]
    return lines


class Errors(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def assert_fails(self, code, sentence, *words, env=None):
        result = run(SALIENT, *words, env=env)
        self.assertEqual((result.returncode, result.stdout), (code, ""), result.stderr)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(sentence, result.stderr)

    def test_a_port_in_use(self):
        for kind, name, flag, other_flag in ((socket.SOCK_DGRAM, "UDP", "--port", "--http-port"),
                                             (socket.SOCK_STREAM, "HTTP", "--http-port", "--port")):
            with socket.socket(type=kind) as taken:
                taken.bind(("127.0.0.1", 0))
                if kind == socket.SOCK_STREAM:
                    taken.listen()
                port = taken.getsockname()[1]
                self.assert_fails(1, f"{name} port {port} on 127.0.0.1 is already in use",
                                  "serve", other_flag, 0, flag, port)

    def test_a_missing_or_cut_off_map(self):
        cut = self.folder / "cut.map"
        cut.write_text("type octile\nheight 3\nwidth 4\nmap\n....\n..")
        for command in ("serve", "--map"), ("soak", "--map"), ("check", "--map"), ("map",):
            self.assert_fails(2, "gone.map: cannot open it", *command, self.folder / "gone.map")
            self.assert_fails(2, "cut.map:6:3: the file is cut off", *command, cut)
        self.assert_fails(2, "Is a directory", "map", self.folder)

    def test_a_mistyped_flag_or_name_gets_the_nearest(self):
        self.assert_fails(2, 'did you mean "serve"?', "sreve")
        self.assert_fails(2, "did you mean --http-port?", "serve", "--htp-port", 1)
        self.assert_fails(2, 'did you mean "skirmish"?', "soak", "--scenario", "skirmsh")
        self.assert_fails(2, 'did you mean "nearest"?', "soak", "--commanders", "random,neares")
        self.assert_fails(2, 'did you mean "tank.speed_mps"?', "check", "--set", "tank.speed=3")

    def test_a_bad_value_names_its_flag_or_variable(self):
        self.assert_fails(2, '--port: found "70000"', "serve", "--port", 70000)
        self.assert_fails(2, 'SALIENT_MATCHES: found "x"', "soak", env={"SALIENT_MATCHES": "x"})
        self.assert_fails(2, "--seed needs a value", "soak", "--seed")
        self.assert_fails(2, "must be I/N", "soak", "--shard", "2/2")
        self.assert_fails(2, 'found "?[2J?"', "soak", "--skill", "\x1b[2J\n")

    def test_files_that_extend_one_another_in_a_loop(self):
        (self.folder / "a.yaml").write_text("extends: b.yaml")
        (self.folder / "b.yaml").write_text("extends: a.yaml")
        self.assert_fails(2, "in a loop", "check", "--scenario", self.folder / "a.yaml")

    def test_a_failed_check_exits_3_with_a_command_that_reproduces_it(self):
        result = run(SALIENT, "soak", "--json", "--scenario", "skirmish", "--soldiers", 0,
                     "--set", "match.time_limit_s=200")
        failure = json.loads(result.stdout)["failures"][0]
        self.assertEqual((result.returncode, failure["kind"]), (3, "stalemate"))
        again = run(SALIENT, *failure["command"].split()[1:], "--json")
        self.assertEqual(json.loads(again.stdout)["failures"], [failure])


class Soak(unittest.TestCase):
    def test_the_same_seed_gives_the_same_hash_and_another_seed_another(self):
        first, second = soak_lines("--ticks", 2000, "--matches", 2)
        self.assertEqual(soak_lines("--ticks", 2000), [first])
        self.assertEqual((first["ticks"], first["winner"]), (2000, None))
        self.assertNotEqual(first["hash"], second["hash"])

    def test_results_do_not_depend_on_jobs_shards_or_checks(self):
        flags = ("--scenario", "skirmish,outpost", "--matches", 6)
        whole = soak_lines(*flags, "--jobs", 1)
        shards = [line for shard in ("0/2", "1/2")
                  for line in soak_lines(*flags, "--jobs", 3, "--shard", shard, "--no-checks")]
        self.assertEqual(sorted(shards, key=lambda line: line["seed"]), whole)
        self.assertEqual([line["scenario"] for line in whole], ["skirmish", "outpost"] * 3)

    def test_the_default_match_is_a_battle_that_ends_on_tickets(self):
        for line in soak_lines("--matches", 2):
            self.assertEqual(min(line["tickets"].values()), 0)
            self.assertTrue(5 <= line["ticks"] / 1800 <= 15)
            self.assertTrue(all(line["counts"].values()), line["counts"])

    def test_a_match_that_crashes_is_reported_with_its_seed_and_the_next_goes_on(self):
        words = [SALIENT, "soak", "--json", "--jobs", "1", "--matches", "2", "--ticks", "900",
                 "--scenario", "legion,skirmish"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as soak:
            children = Path(f"/proc/{soak.pid}/task/{soak.pid}/children")
            os.kill(int(wait_until(children.read_text, "a match to start")), signal.SIGKILL)
            crashed, next_one = map(json.loads, soak.stdout)
        self.assertEqual((crashed["seed"], crashed["failures"][0]["kind"]), (1, "crash"))
        self.assertEqual((next_one["ticks"], next_one["failures"], soak.returncode), (900, [], 3))

    def test_legion_is_in_contact_within_ten_seconds(self):
        line, = soak_lines("--scenario", "legion", "--soldiers", 1000, "--ticks", 300)
        self.assertGreater(line["activity"]["soldier_lives_that_fired"], 1000)

    def test_each_shared_map_plays_without_a_fault(self):
        for path in sorted(shared_data("movingai").glob("*.map")):
            line, = soak_lines("--map", path, "--ticks", 4000)
            self.assertGreater(line["counts"]["captures"], 0, path)

    def test_a_flag_beats_its_twin_and_a_kubernetes_service_link_is_ignored(self):
        twins = {"SALIENT_SCENARIO": "skirmish", "SALIENT_SEED": "5", "SALIENT_TICKS": "9"}
        line, = soak_lines("--seed", 7, env=twins)
        self.assertEqual((line["scenario"], line["seed"], line["ticks"]), ("skirmish", 7, 9))
        result = run(SALIENT, "serve", "--max-clients", 0,
                     env={"SALIENT_PORT": "tcp://10.0.0.1:7777"})
        self.assertIn("--max-clients", result.stderr)

    def test_a_trace_is_the_same_from_soak_and_serve(self):
        result = run(SALIENT, "soak", "--scenario", "skirmish", "--ticks", 60, "--trace", "-",
                     "--trace-every", 20, "--trace-unit", 3)
        states = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual([state["tick"] for state in states], [0, 20, 40, 60])
        self.assertLessEqual({"goal", "path", "intent"}, states[2]["entities"][2].keys())
        with Server("--scenario", "skirmish", "--trace-unit", 3, "--speed", 100, "--matches", 1,
                    "--set", "match.time_limit_s=3", trace=True) as server:
            server.process.wait()
            self.assertEqual(server.truth()[1, 60], states[3])


class Paths(unittest.TestCase):
    def test_every_50th_row_of_every_benchmark_matches(self):
        folder = shared_data("movingai")
        sample = Path(self.enterContext(tempfile.TemporaryDirectory())) / "sample.scen"
        for path in sorted(folder.glob("*.map")):
            header, *rows = next(folder.glob(f"{path.stem}*.scen")).read_bytes().splitlines(True)
            sample.write_bytes(b"".join([header, *rows[::50]]))
            result = run(SALIENT, "path", path, "--scen", sample, "--verify", timeout=300)
            self.assertEqual(result.returncode, 0, result.stderr)
            for length, row in zip(result.stdout.split(), rows[::50], strict=True):
                self.assertAlmostEqual(float(length), float(row.split()[-1]), delta=0.0051)

    def test_a_wrong_length_exits_3(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "a.map").write_text("type octile\r\nheight 1\r\nwidth 4\r\nmap\r\n..@.")
        (folder / "a.scen").write_text("version 1\n0 a.map 4 1 0 0 1 0 1\n0 a.map 4 1 0 0 3 0 3\n")
        result = run(SALIENT, "path", folder / "a.map", "--scen", folder / "a.scen", "--verify")
        self.assertEqual((result.returncode, result.stdout), (3, "1.00000000\nunreachable\n"))
        described = json.loads(run(SALIENT, "map", folder / "a.map", "--json").stdout)
        self.assertEqual([described[key] for key in ("width", "height", "open_cells", "warnings")],
                         [4, 1, 3, []])
