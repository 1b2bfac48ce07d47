"""A soak as it is left to run overnight, and its report in the morning."""

import html.parser
import json
import os
import pty
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from recordings import info_of
from support import SALIENT, clean_environment, run, wait_until

SKIRMISH = ("--scenario", "skirmish")
STALEMATE = (*SKIRMISH, "--soldiers", 0, "--set", "match.time_limit_s=200")


def start(*flags, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([SALIENT, "soak", *map(str, flags)], text=True,
                            env=clean_environment(TERM="xterm"), **options)


def first_child(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    return int(wait_until(children.read_text, "a match to start").split()[0])


class Page(html.parser.HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.page = self.folder / "report.html"


class Running(InFolder):
    def test_a_signal_gives_the_summary_and_the_report_so_far(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with start(*SKIRMISH, "--duration", "1h", "--json", "--report", self.page) as soak:
                lines = [soak.stdout.readline() for _ in range(3)]
                soak.send_signal(number)
                lines += soak.stdout.readlines()
                self.assertIn(f"Stopped after {len(lines)} matches", soak.stderr.read())
            self.assertEqual(soak.returncode, 0)
            self.assertIn(f"{len(lines)} matches: red won", Page(self.page).text)

    def test_one_of_a_thing_is_singular(self):
        flags = (*SKIRMISH, "--matches", 20, "--ticks", 700)
        counts = [json.loads(line)["counts"]["captures"]
                  for line in run(SALIENT, "soak", *flags, "--json").stdout.splitlines()]
        text = run(SALIENT, "soak", *flags).stdout
        self.assertIn(1, counts)
        self.assertEqual(text.count(" 1 capture,"), counts.count(1))
        self.assertEqual(text.count(" captures,"), 20 - counts.count(1))
        self.assertIn("1 match: ", run(SALIENT, "soak", *SKIRMISH, "--ticks", 1).stdout)

    def test_a_signal_does_not_lose_the_failure_of_a_match_under_way(self):
        with start(*STALEMATE, "--set", "match.time_limit_s=86400", "--trace", "-",
                   "--trace-every", 10) as soak:
            while json.loads(soak.stdout.readline())["tick"] < 5500:
                pass
            soak.send_signal(signal.SIGINT)
            self.assertIn("FAILED seed 1, tick 5400: stalemate", soak.communicate()[1])
        self.assertEqual(soak.returncode, 3)

    def test_a_terminal_gets_a_progress_line_with_an_estimate_and_a_pipe_does_not(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with start(*SKIRMISH, "--matches", 4, "--jobs", 1, stderr=theirs) as soak:
            os.close(theirs)
            self.assertEqual(soak.stdout.read().count("hash"), 4)
        shown = os.read(ours, 65536).decode()
        self.assertRegex(shown, r"2 of 4 matches, 0 failed, \d+:\d\d gone, about \d+:\d\d left")
        self.assertTrue(shown.endswith("\r\033[K"))
        self.assertEqual(run(SALIENT, "soak", *SKIRMISH, "--matches", 2).stderr, "")

    def test_a_match_that_hangs_is_reported_and_recorded_and_the_next_goes_on(self):
        with start("--json", "--jobs", 1, "--matches", 2, "--ticks", 4000, "--hang-after", "4s",
                   "--scenario", "conquest,skirmish", "--record-failures", self.folder) as soak:
            os.kill(first_child(soak), signal.SIGSTOP)
            hung, next_one = map(json.loads, soak.stdout)
            self.assertIn("FAILED seed 1", soak.stderr.read())
        self.assertEqual([failure["kind"] for failure in hung["failures"]], ["hang"])
        self.assertEqual((next_one["failures"], "recording" in next_one), ([], False))
        self.assertEqual(soak.returncode, 3)
        self.assertIn("hang", info_of(hung["recording"])["failures"][0]["text"])

    def test_only_failures_are_recorded_and_the_command_to_watch_one_is_printed(self):
        result = run(SALIENT, "soak", *SKIRMISH, "--record-failures", self.folder / "none")
        self.assertEqual((result.returncode, list((self.folder / "none").iterdir())), (0, []))
        result = run(SALIENT, "soak", *STALEMATE, "--record-failures", self.folder / "it's")
        [path] = (self.folder / "it's").iterdir()
        quoted = str(path).replace("'", "'\\''")
        self.assertEqual(result.returncode, 3)
        self.assertIn(f"salient replay play '{quoted}' --failure 1", result.stderr)
        self.assertEqual(info_of(path)["failures"],
                         [{"tick": 5400, "unit": None, "text": "stalemate"}])
        self.assertEqual(run(SALIENT, "replay", "verify", path).returncode, 0)

    def test_spectators_agree_with_the_truth_and_leave_the_match_as_it_was(self):
        def line(*flags):
            result = run(SALIENT, "soak", "--json", "--ticks", 1000, *flags)
            self.assertEqual(result.returncode, 0, result.stderr)
            return json.loads(result.stdout)
        alone, perfect, lossy = line(), line("--clients", 9), line("--clients", 9, "--loss", "30%")
        self.assertEqual({perfect["hash"], lossy["hash"]}, {alone["hash"]})
        self.assertGreater(perfect["clients"]["comparisons"], 4000)
        self.assertEqual((perfect["clients"]["lost_packets"], lossy["clients"]["comparisons"]),
                         (0, 18))
        self.assertAlmostEqual(lossy["clients"]["lost_packets"] / lossy["clients"]["packets"], 0.23,
                               delta=0.04)

    def test_bad_flags_are_refused_before_any_match(self):
        for code, complaint, *flags in ((2, "0% to 90%", "--clients", 1, "--loss", 10),
                                        (2, "needs --clients", "--loss", 0.1),
                                        (2, "same --seed", "--seed", "random", "--shard", "0/2"),
                                        (1, "cannot write the report", "--report",
                                         self.folder / "no/r")):
            result = run(SALIENT, "soak", *flags)
            self.assertEqual((result.returncode, result.stdout), (code, ""))
            self.assertIn(complaint, result.stderr)


class Reports(InFolder):
    @classmethod
    def setUpClass(cls):
        cls.shards = [run(SALIENT, "soak", *SKIRMISH, "--json", "--matches", 9, "--seed", 11,
                          "--shard", f"{index}/3").stdout for index in range(3)]
        cls.lines = [json.loads(line) for shard in cls.shards for line in shard.splitlines()]

    def report(self, *contents, flags=()):
        paths = [self.folder / f"{index}.jsonl" for index in range(len(contents))]
        for path, content in zip(paths, contents):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run(SALIENT, "report", *paths, *flags)

    def test_shards_add_up_to_the_whole_soak(self):
        whole = run(SALIENT, "soak", *SKIRMISH, "--matches", 9, "--seed", 11)
        merged = self.report(*self.shards)
        self.assertEqual((merged.returncode, merged.stdout.splitlines()),
                         (0, whole.stdout.splitlines()[9:]))

    def test_a_win_rate_has_wilsons_interval(self):
        lines = [{**self.lines[0], "seed": seed, "winner": "red"
                  if seed < 81 else "blue", "timing": {}}
                 for seed in range(263)]
        summary = json.loads(self.report("\n".join(map(json.dumps, lines)),
                                         flags=["--json"]).stdout)
        # The worked example of Newcombe (1998).
        red = summary["groups"][0]["red"]
        self.assertEqual((round(red["low"], 4), round(red["high"], 4)), (0.2553, 0.3662))

    def test_missing_and_repeated_seeds_are_named(self):
        first, second, third = self.shards
        other = json.dumps({**self.lines[0], "hash": "ff"})
        for shards, sentence in (((first, second), "3 seeds are missing: 13, 16, 19."),
                                 ((third,), "6 seeds are missing: 11 to 12, 14 to 15, 17 to 18."),
                                 ((first, second, third[:-50]), "1 seed is missing: 19."),
                                 ((*self.shards, second), "3 seeds are repeated: 12, 15, 18."),
                                 ((*self.shards, other), "repeated: 11 (with another result).")):
            result = self.report(*shards, flags=["--report", self.page])
            self.assertEqual(result.returncode, 3)
            self.assertIn(sentence, result.stdout)
            self.assertIn(sentence, Page(self.page).text)

    def test_timed_shards_need_not_keep_pace_but_none_may_be_absent(self):
        shards = [run(SALIENT, "soak", *SKIRMISH, "--json", "--ticks", 9, "--duration", "1h",
                      "--matches", 12, "--shard", f"{index}/2").stdout.splitlines(True)
                  for index in range(2)]
        fast, slow = "".join(shards[0]), "".join(shards[1][:2])
        self.assertEqual(self.report(fast, slow).returncode, 0)
        self.assertIn("1 seed is missing: 2.", self.report(fast).stdout)
        self.assertIn("1 seed is missing: 6.", self.report(fast, slow + shards[1][3]).stdout)

    def test_the_median_is_of_the_matches_that_ended(self):
        lines = [{**line, "ticks": 99999, "winner": None}
                 for line in self.lines[:6]] + self.lines[6:]
        summary = json.loads(self.report("\n".join(map(json.dumps, lines)),
                                         flags=["--json"]).stdout)
        self.assertEqual(summary["groups"][0]["median_ticks"],
                         sorted(line["ticks"] for line in self.lines[6:])[1])

    def test_the_median_of_an_even_count_is_halfway_between_the_middle_two(self):
        for lengths, median in ((100, 900, 200, 301), 250.5), ((600, 1800), 1200):
            lines = [{**line, "ticks": ticks} for line, ticks in zip(self.lines, lengths)]
            result = self.report("\n".join(map(json.dumps, lines)), flags=["--json"])
            self.assertEqual(json.loads(result.stdout)["groups"][0]["median_ticks"], median)

    def test_other_soaks_may_use_the_same_seeds_or_distant_ones(self):
        namesake = self.folder / "skirmish.yaml"
        namesake.write_text("extends: skirmish\nname: skirmish\nsoldier: {hp: 90}\n")
        others = [run(SALIENT, "soak", "--json", *flags).stdout for flags in (
            (*SKIRMISH, "--seed", 500), ("--scenario", namesake, "--seed", 11))]
        result = self.report(*self.shards, *others)
        self.assertEqual((result.returncode, result.stdout[:11]), (0, "11 matches:"))

    def test_lines_are_read_as_shells_and_container_logs_leave_them(self):
        text = "".join(self.shards).replace("skirmish", "桥🎉")
        expected = self.report(text).stdout
        for content in (text.encode("utf-8-sig"), text.encode("utf-16"), text.replace("\n", "\r\n"),
                        text.rstrip(), text.replace('{"seed"', 'soak-1 | {"seed"'),
                        "The first seed is 11.\n\n" + text + "9 matches: red won\n"):
            self.assertEqual(self.report(content).stdout, expected)

    def test_a_bad_line_is_named_and_results_are_never_overwritten(self):
        for line, complaint in ('{"seed": 1,}', "not JSON"), ('{"tick": 30}', '"seed" must be'):
            result = self.report(self.shards[0].replace("\n", "\r\n") + line + "\n")
            self.assertEqual(result.returncode, 2)
            self.assertIn("0.jsonl:4: ", result.stderr)
            self.assertIn(complaint, result.stderr)
        result = self.report(*self.shards, flags=["--report", self.folder / "1.jsonl"])
        self.assertEqual((result.returncode, (self.folder / "1.jsonl").read_text()),
                         (1, self.shards[1]))

    def test_the_page_stands_alone_and_has_every_figure(self):
        failed = run(SALIENT, "soak", "--json", *STALEMATE).stdout
        result = self.report(*self.shards, failed, flags=["--report", self.page])
        page = Page(self.page)
        self.assertEqual(result.returncode, 3)
        for words in ("The soak failed", json.loads(failed)["failures"][0]["command"], "Win rates",
                      "Match lengths", "Tickets over time", "Tick times", "Memory over time",
                      "Deaths",
                      "Slow spots", "In 9 matches. The darkest"):
            self.assertIn(words, page.text)
        self.assertEqual({link[:1] if link[0] == "#" else link[:15] for link in page.links},
                         {"#", "data:image/png;"})
        for line in self.lines:
            self.assertEqual(sum(line["field"]["deaths"][1::2]), line["counts"]["kills"])

    def test_text_in_a_line_stays_text(self):
        attack = "'\"><script>alert(1)</script>\x1b[2J"

        def poison(value):
            if isinstance(value, dict):
                return {key: item if key == "winner" else poison(item)
                        for key, item in value.items()}
            if isinstance(value, list):
                return [poison(item) for item in value]
            return attack if isinstance(value, str) else value
        line = json.loads(run(SALIENT, "soak", "--json", *STALEMATE, "--record",
                              self.folder).stdout)
        result = self.report(json.dumps(poison(line)), flags=["--report", self.page])
        page = Page(self.page)
        self.assertNotIn("script", page.tags)
        self.assertIn("<script>alert(1)</script>", page.text)
        self.assertNotIn("\x1b", result.stdout + page.text)
