"""A thousand matches of every kind, with no fault and with flat memory."""

import json
import statistics
import tempfile
import unittest
from pathlib import Path

from matches import soak
from support import SALIENT, Server, run, shared_data

SEED = 7_000_001
WATCHED = ("--clients", 9, "--loss", 0.1)
FRESH_TOWN = ("--set", "map.town.seed=0")


def resident_kb(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * 4


class Soak(unittest.TestCase):
    def assert_flat(self, lines):
        """A match reserves its memory as it starts, and the process that runs them keeps none."""
        for line in lines:
            reserved = line["timing"]["memory_kb"]["reserved"]
            if "clients" not in line:
                self.assertLessEqual(reserved[-1] - reserved[min(1, len(reserved) - 1)], 1024,
                                     line["seed"])
        runner = [line["timing"]["runner_kb"] for line in lines]
        self.assertLessEqual(runner[-1] - runner[len(runner) // 2], 1024)

    def test_a_thousand_matches(self):
        maps = sorted(shared_data("movingai").glob("*.map"))
        batches = [(200,), (20, *WATCHED), (150, *FRESH_TOWN),
                   (30, *FRESH_TOWN, "--set", "map.town.size=128", "--commanders",
                    "nearest,random"),
                   (200, "--scenario", "skirmish", *WATCHED), (260, "--scenario", "outpost"),
                   (3, "--scenario", "legion"),
                   *((20, "--map", path) for path in maps)]
        lines = []
        for matches, *flags in batches:
            batch = soak(matches, *flags, seed=SEED + len(lines))
            self.assertEqual([line["seed"] for line in batch if not line["winner"]], [])
            self.assert_flat(batch)
            lines += batch
        self.assertGreaterEqual(len(lines), 1000)
        with tempfile.NamedTemporaryFile("w") as file:
            file.writelines(json.dumps(line) + "\n" for line in lines)
            file.flush()
            report = run(SALIENT, "report", file.name)
        print(f"\n{report.stdout}", end="")
        self.assertEqual(report.returncode, 0)

    def test_one_server_that_records_300_matches_does_not_grow(self):
        with tempfile.TemporaryDirectory() as folder, \
                Server("--scenario", "skirmish,outpost,conquest", "--set", "match.time_limit_s=30",
                       *FRESH_TOWN, "--speed", 10000, "--record", folder) as server:
            sizes = []
            for _ in range(300):
                Path(server.wait_for("recorded")["path"]).unlink()
                sizes.append(resident_kb(server.process))
        early, late = statistics.median(sizes[50:100]), statistics.median(sizes[250:])
        print(f"\nresident: {early} KB around match 75, and {late} KB around match 275")
        self.assertLessEqual(late - early, 1024)
