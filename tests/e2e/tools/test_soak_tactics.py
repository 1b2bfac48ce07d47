"""The measures of how bots fight, from a soak to its report, and the tickets of a larger match."""

import json
import tempfile
import unittest
from pathlib import Path

from support import SALIENT, run


def first_line(*flags):
    return json.loads(run(SALIENT, "soak", "--json", *flags).stdout.splitlines()[0])


class Tactics(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_the_report_adds_up_each_measure_with_an_interval_over_matches(self):
        line = first_line("--scenario", "skirmish", "--ticks", 30)
        path, page = self.folder / "lines.jsonl", self.folder / "page.html"
        pairs = [[10, 100], [30, 100], [40, 200], [20, 100], [0, 0]]
        line["timing"]["soak"]["matches"] = len(pairs)
        lines = [{**line, "seed": seed, "tactics": dict.fromkeys(line["tactics"], pair)}
                 for seed, pair in enumerate(pairs, 1)]
        path.write_text("\n".join(map(json.dumps, lines)))
        summary = json.loads(run(SALIENT, "report", path, "--json", "--report", page).stdout)
        measures = summary["groups"][0]["tactics"]
        self.assertEqual(measures.keys(), line["tactics"].keys())
        # The residuals are -10, 10, 0 and 0, and Student's t is 3.18 for three degrees of freedom.
        half = 3.18 * (200 * 4 / 3) ** 0.5 / 500 * 100
        for key, expected in ("value", 20), ("low", 20 - half), ("high", 20 + half):
            self.assertAlmostEqual(measures["fighting_from_cover"][key], expected, delta=0.1)
        self.assertAlmostEqual(measures["changes_undone"]["value"], 360)
        self.assertIn("<td>Fighting from cover</td><td>20.0%</td>", page.read_text())

    def test_tickets_grow_with_soldiers_unless_a_file_or_set_gives_them(self):
        path = self.folder / "mine.yaml"
        path.write_text("camps: {red: {tickets: 550}}")
        for flags, tickets in ((("--soldiers", 96), [1100, 1100]),
                               (("--soldiers", 24), [550, 550]),
                               (("--set", "camps.red.soldiers=96"), [550, 550]),
                               (("--set", "camps.red.tickets=550", "--soldiers", 96), [550, 1100]),
                               (("--scenario", path, "--soldiers", 96), [550, 1100]),
                               (("--scenario", "legion", "--soldiers", 50), [400, 400])):
            line = first_line("--ticks", 1, *flags)
            self.assertEqual(list(line["tickets"].values()), tickets, flags)
