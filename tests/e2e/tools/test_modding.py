"""Types and weapons, as docs/modding.md has a reader use them."""

import json
import re
import tempfile
import unittest
from pathlib import Path

import random_types
from recordings import DEFINITION, rewrite
from support import ROOT, SALIENT, run

MANUAL = (ROOT / "docs" / "modding.md").read_text(encoding="utf-8")
EXAMPLES = re.findall("```yaml\n(.*?)```", MANUAL, re.DOTALL)


class Modding(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, text):
        path = self.folder / "mine.yaml"
        path.write_text(text)
        return path

    def output(self, *words):
        result = run(SALIENT, *words, timeout=120)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def soak(self, scenario, *flags):
        return json.loads(self.output("soak", "--json", "--scenario", scenario, *flags))

    def test_each_example_plays_as_it_stands_and_its_types_fight(self):
        fighters = (["scout"], ["sniper", "grenadier", "apc", "helicopter"], ["jeep"])
        for example, names in zip(EXAMPLES, fighters, strict=True):
            types = self.soak(self.write(example), "--ticks", 5400)["types"]
            self.assertEqual([name for name in names if types[name]["shots"] == 0], [])

    def test_the_manual_gives_each_deliverys_true_keys_and_defaults(self):
        rows = re.findall(r"^\| `(\w+)` \|.*\| (`range_m` .*) \|$", MANUAL, re.M)
        self.assertEqual(len(rows), 6)

        def recorded_rules(weapons):
            rules = {}
            path = self.soak(self.write(json.dumps({"weapons": weapons})), "--ticks", 1,
                             "--record", self.folder)["recording"]
            rewrite(path, self.folder / "copy", lambda message: message[0] == DEFINITION
                    and rules.update(message[1]["rules"]))
            return rules

        rules = recorded_rules({f"my_{name}": {"delivery": name} for name, _ in rows})
        for name, listed in rows:
            actual = {key.rpartition(".")[2]: round(value, 4) for key, value in rules.items()
                      if key.startswith(f"weapons.my_{name}.")}
            self.assertEqual(actual, {key: float(value) for key, value
                                      in re.findall(r"`(\w+)` ([\d.]*\d)", listed)})

    def test_check_says_what_each_camp_has_and_what_each_type_is(self):
        path = self.write(EXAMPLES[1])
        checked = json.loads(self.output("check", "--json", "--scenario", path))
        self.assertEqual(checked["types"]["apc"],
                         {"kind": "tank", "hp": 500, "seats": 6, "weapons": ["machine_gun"]})
        self.assertEqual(checked["camps"]["red"]["forces"],
                         {"soldier": 48, "guard": 3, "drone": 2, "tank": 3, "aircraft": 1,
                          "sniper": 4, "grenadier": 8, "apc": 2, "helicopter": 1})
        self.assertIn("4 of the type sniper", self.output("check", "--scenario", path))

    def test_combined_as_printed_plays_the_same(self):
        printed = self.output("scenario", "combined").replace("extends: combined", "")
        self.assertEqual(self.soak(self.write(printed), "--ticks", 900)["hash"],
                         self.soak("combined", "--ticks", 900)["hash"])

    def test_a_recording_of_combined_verifies_and_holds_its_tables(self):
        path = self.soak("combined", "--ticks", 1500, "--record", self.folder)["recording"]
        self.output("replay", "verify", path)
        for key, value, code in (("types.jeep.speed_mps", 11, 3), ("types.jeep.weapons", [63], 2),
                                 ("types.carrier.seats", 999, 2)):
            def change(message, key=key, value=value):
                if message[0] == DEFINITION:
                    message[1]["rules"][key] = value
            result = run(SALIENT, "replay", "verify", rewrite(path, self.folder / "bad", change))
            self.assertEqual(result.returncode, code, result.stderr)

    def test_the_report_adds_up_each_type_and_keeps_a_name_as_text(self):
        lines = [self.soak("combined", "--ticks", 1800, "--seed", seed) for seed in (1, 2)]
        lines[0]["types"]["<b>"] = {"kills": 1}
        results, page = self.folder / "results.jsonl", self.folder / "report.html"
        results.write_text("".join(json.dumps(line) + "\n" for line in lines))
        group, = json.loads(self.output("report", results, "--json", "--report", page))["groups"]
        kills = sum(line["types"]["assault"]["kills"] for line in lines)
        self.assertEqual(group["types"]["assault"]["kills"], kills)
        self.assertGreater(kills, 0)
        self.assertIn("<td>helicopter</td>", page.read_text())
        self.assertNotIn("<td><b>", page.read_text())

    def test_random_types_are_refused_with_their_place_or_soak_clean(self):
        # The last two have a soldier that turns slowly and a helicopter that climbs slowly.
        verdicts = [random_types.judge(seed, self.folder) for seed in (*range(25), 676, 741)]
        self.assertEqual(set(verdicts), {"clean", "refused"})
        self.assertGreater(verdicts.count("clean"), 15)
