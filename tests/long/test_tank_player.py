"""The bots against a scripted player in a tank: see tank_player.c."""

import json
import tempfile
import unittest
from pathlib import Path

from matches import FRESH_SEED, median, on_all_cores, sample, share
from support import BIN, run

FRESH_TOWNS = "extends: conquest\nmap: {town: {seed: 0}}"

# A blue tank holds a point. It sees 50 m, and shells fly 55.
ONE_ROAD = """
extends: conquest
camps:
  red: &camp {soldiers: 1, teams: 1, tickets: 9999, tanks: 0, aircraft: 0, guards: 0, sentries: 0,
              drones: 0}
  blue: *camp
daylight: {night_s: 0}
map:
  bases: [{camp: red, at: [3, 5]}, {camp: blue, at: [117, 5]}]
  points: [{name: Goal, at: [100, 5], radius_m: 5, owner: blue}]
  vehicles: [{kind: tank, camp: red, at: [8, 5]},
             {kind: tank, camp: blue, at: [113, 5], heading_deg: 180}]
  rows: |
""" + ("    " + "." * 120 + "\n") * 11


class TankPlayer(unittest.TestCase):
    def trials(self, count, kind, scenario):
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "trial.yaml"
        path.write_text(scenario)

        def play(seed):
            result = run(BIN / "tank_player", kind, path, seed)
            self.assertEqual(result.returncode, 0, f"seed {seed}: {result.stderr}")
            return {"seed": seed, **json.loads(result.stdout)}

        return on_all_cores(play, range(FRESH_SEED, FRESH_SEED + sample(count)))

    def seconds_to_deal_with(self, kind):
        trials = self.trials(30, kind, FRESH_TOWNS)
        seconds = [trial["seconds"] for trial in trials]
        self.assertGreater(median([trial["kills"] for trial in trials], f"{kind}, its kills"), 0)
        share(sum(taken <= 90 for taken in seconds), len(seconds), f"{kind}, dealt with in 90 s")
        self.assertLessEqual(median(seconds, f"{kind}, seconds (180 at most)"), 90)
        return seconds

    def test_a_tank_by_the_base_is_dealt_with_in_time(self):
        self.assertLessEqual(max(self.seconds_to_deal_with("base")), 90)

    def test_a_tank_that_snipes_from_beyond_sight_is_dealt_with(self):
        self.seconds_to_deal_with("snipe")

    # While their aircraft is down, the hunters must cross the whole battle on foot.
    @unittest.expectedFailure
    def test_and_always_in_time(self):
        self.assertLessEqual(max(self.seconds_to_deal_with("snipe")), 90)

    def test_an_outranged_tank_moves_or_fires_back_before_a_third_hit(self):
        trials = self.trials(20, "outrange", ONE_ROAD)
        late = [trial for trial in trials if not trial["answered"] or trial["hits"] >= 3]
        share(len(trials) - len(late), len(trials), "outranged tanks that answer in time")
        self.assertEqual(late, [])
