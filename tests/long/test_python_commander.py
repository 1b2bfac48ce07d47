"""The Python commander against the built-in random one, in default matches."""

import sys
import unittest

from support import ROOT, Server, run

COMMANDER = ROOT / "client-sample" / "python" / "commander.py"
MATCHES_PER_SIDE = 10
WINS_NEEDED = 14
# The bot was tuned on seeds below 1000.
FIRST_SEEDS = {"red": 7001, "blue": 8001}
SPEED = 60
TIMEOUT_S = 1800


class PythonCommander(unittest.TestCase):
    def wins_as(self, camp):
        # Its own camp's stand-in is random too, so no better commander helps before it has joined.
        with Server("--commanders", "random,random", "--seed", FIRST_SEEDS[camp],
                    "--speed", SPEED) as server:
            bot = run(sys.executable, COMMANDER, server.address, "--camp", camp,
                      "--matches", MATCHES_PER_SIDE, timeout=TIMEOUT_S)
            self.assertEqual(bot.returncode, 0, bot.stderr)
            ends = [server.wait_for("match_end") for _ in range(MATCHES_PER_SIDE)]
        return sum(end["winner"] == camp for end in ends)

    def test_beats_the_random_commander(self):
        red, blue = self.wins_as("red"), self.wins_as("blue")
        print(f"\nThe Python commander won {red + blue} of {2 * MATCHES_PER_SIDE} matches: "
              f"{red} as red and {blue} as blue.")
        self.assertGreaterEqual(red + blue, WINS_NEEDED)
