"""The tactician against simple plans, and each level of skill against the one below."""

import sys
import unittest

from matches import FRESH_SEED, FRESH_TOWNS, duel, on_all_cores, sample, share
from support import ROOT, Server, run

PLANS = ROOT / "docs" / "examples" / "commanders"
PYTHON_COMMANDER = ROOT / "client-sample" / "python" / "commander.py"

# Any faster, and the Python commander would lose by being late.
PYTHON_SPEED = 60


def wins_against_python(camp):
    matches = sample(50)
    other = {"red": "blue", "blue": "red"}[camp]
    # The tactician does not stand in for its rival, before that has given an order.
    with Server("--set", f"camps.{other}.commander=nearest", "--seed", FRESH_SEED, *FRESH_TOWNS,
                "--speed", PYTHON_SPEED) as server:
        bot = run(sys.executable, PYTHON_COMMANDER, server.address, "--camp", other,
                  "--matches", matches, timeout=3600)
        assert bot.returncode == 0, bot.stderr
        return sum(server.wait_for("match_end")["winner"] == camp for _ in range(matches))


class Tactician(unittest.TestCase):
    def assert_beats(self, rival, name):
        won = duel(100, {"commander": "tactician"}, {"commander": rival}, f"against {name}")
        self.assertGreaterEqual(won, 0.75)

    def test_beats_nearest(self):
        self.assert_beats("nearest", "nearest")

    def test_beats_random(self):
        self.assert_beats("random", "random")

    def test_beats_holding_three_points(self):
        self.assert_beats(PLANS / "hold_three.lua", "holding three points")

    def test_beats_all_teams_together(self):
        self.assert_beats(PLANS / "together.lua", "all teams together")

    def test_beats_lanes(self):
        self.assert_beats(PLANS / "lanes.lua", "lanes")

    # It keeps a whole team and a tank on each wing, which is hard to outweigh at both.
    def test_beats_wings_more_often_than_not(self):
        won = duel(100, {"commander": "tactician"}, {"commander": PLANS / "wings.lua"},
                   "against wings")
        self.assertGreater(won, 0.5)

    def test_beats_the_python_sample(self):
        won = sum(on_all_cores(wins_against_python, ("red", "blue")))
        self.assertGreaterEqual(share(won, 2 * sample(50), "against the Python sample"), 0.75)


class Skill(unittest.TestCase):
    def assert_usually_beats(self, better, worse):
        won = duel(100, {"skill": better}, {"skill": worse}, f"{better} against {worse}")
        self.assertTrue(0.7 <= won <= 0.9)

    def test_hard_usually_beats_normal(self):
        self.assert_usually_beats("hard", "normal")

    def test_normal_usually_beats_easy(self):
        self.assert_usually_beats("normal", "easy")
