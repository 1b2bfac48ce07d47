import collections
import statistics
import tempfile
import unittest
from pathlib import Path

import random_types
from matches import soak

FIELDED = {"assault", "medic", "sniper", "engineer", "jeep", "carrier", "helicopter", "tank"}


class Types(unittest.TestCase):
    def test_the_median_match_of_combined_uses_all_its_forces(self):
        lines = soak(20, "--scenario", "combined")
        self.assertEqual(set(lines[0]["types"]), FIELDED)

        def medians(table, names, key):
            rows = [line[table] for line in lines]
            found = {name: statistics.median(row.get(name, {}).get(key, 0) for row in rows)
                     for name in sorted(names)}
            print(f"\n{table}, {key}: {found}", end="")
            return found

        vehicles = {name for name, row in lines[0]["types"].items() if "vehicles" in row}
        self.assertGreater(min(medians("types", FIELDED, "kills").values()), 0)
        self.assertEqual(medians("types", vehicles, "vehicles_used"), dict.fromkeys(vehicles, 2))
        self.assertGreaterEqual(medians("types", vehicles, "largest_lift")["carrier"], 3)
        self.assertGreater(min(medians("weapons", {"frag", "smoke"}, "shots").values()), 0)
        minutes = sorted(line["ticks"] / 1800 for line in lines)
        print(f"\nminutes: {minutes[0]:.1f} to {minutes[-1]:.1f}")

    def test_random_types_are_refused_with_their_place_or_soak_clean(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        verdicts = collections.Counter(random_types.judge(seed, folder)
                                       for seed in range(10_000, 10_500))
        print(f"\n{dict(verdicts)}")
        self.assertEqual(set(verdicts), {"clean", "refused"})
