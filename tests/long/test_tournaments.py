import unittest

from matches import share, soak, wins


def tactician_wins(opponent, seeds, *flags):
    """Each seed is played from both sides."""
    as_red = soak(seeds, "--commanders", f"tactician,{opponent}", *flags)
    as_blue = soak(seeds, "--commanders", f"{opponent},tactician", *flags)
    return wins(as_red, "red") + wins(as_blue, "blue")


class Tournaments(unittest.TestCase):
    def test_tactician_beats_nearest(self):
        self.assertGreaterEqual(share(tactician_wins("nearest", 100), 200, "against nearest"), 0.75)

    def test_tactician_beats_random(self):
        self.assertGreaterEqual(share(tactician_wins("random", 100), 200, "against random"), 0.8)

    def test_tactician_beats_nearest_on_each_of_ten_fresh_towns(self):
        by_town = [tactician_wins("nearest", 5, "--set", f"map.town.seed={town}")
                   for town in range(901, 911)]
        self.assertGreaterEqual(share(sum(by_town), 100, f"on ten towns {by_town}"), 0.65)
        self.assertGreater(min(by_town), 5)

    def test_against_itself_neither_camp_is_favoured_and_tickets_decide(self):
        lines = soak(1000)
        self.assertTrue(0.45 <= share(wins(lines, "red"), 1000, "red against itself") <= 0.55)
        on_tickets = sum(min(line["tickets"].values()) == 0 for line in lines)
        self.assertGreaterEqual(share(on_tickets, 1000, "ended on tickets"), 0.9)
        minutes = sorted(line["ticks"] / 1800 for line in lines)
        print(f"minutes: {minutes[0]:.1f} to {minutes[-1]:.1f}, median {minutes[500]:.1f}")
        self.assertTrue(5 <= minutes[50] and minutes[-50] <= 15)
