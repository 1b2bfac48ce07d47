"""What `salient check` catches, warns of and draws."""

import json
import re
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from support import ROOT, SALIENT, run

SVG = "{http://www.w3.org/2000/svg}"

# A closed room at the top, and one with a door too narrow for a tank at the bottom.
FIELD = """extends: skirmish
camps: {{red: {{soldiers: {soldiers}, tanks: {tanks}}}, blue: {{soldiers: 2, tanks: 0}}}}
map:
  bases:
    - {{camp: red, at: {base}}}
    - {{camp: blue, at: [27.5, 6.5]}}
  points:
    - {{name: {name}, at: {point}, radius_m: 1}}
    - {{name: Middle, at: [15, 6.5], radius_m: 2}}
  rows: |
    ............######............
    ............#....#............
    ............######............
""" + "    ..............................\n" * 6 + """\
    ............##.###........~~..
    ............#....#....x...~~..
    ............######............
"""


class Check(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.image = self.folder / "a.svg"

    def check(self, *flags, **changes):
        values = {"soldiers": 2, "tanks": 0, "base": [2.5, 6.5], "name": "Hut",
                  "point": [15, 10.5], **changes}
        (self.folder / "a.yaml").write_text(FIELD.format(**values), encoding="utf-8")
        return run(SALIENT, "check", "--scenario", self.folder / "a.yaml", *flags)

    def assert_refused(self, result, pattern, code=2):
        self.assertEqual(result.returncode, code, result.stderr)
        self.assertRegex(result.stderr, pattern)

    def texts(self):
        return [text.text for text in ElementTree.parse(self.image).iter(SVG + "text")]

    def test_it_says_what_it_understood_in_words(self):
        self.assertIn("red: 1 soldier in 1 team, 0 tanks,", self.check(soldiers=1).stdout)

    def test_what_cannot_be_played_is_refused_at_its_place_in_the_file(self):
        self.assert_refused(self.check(base=[12.5, 1.5]),
                            r"a.yaml:5:7: .* the red base at \(12.5, 1.5\) is in a wall")
        self.assert_refused(self.check(point=[15, 1.5]),
                            'a.yaml:8:7: .* red cannot reach the point "Hut"')
        self.assert_refused(self.check(soldiers=500), "a.yaml:2:25: .* 500 red soldiers do not fit")
        self.assert_refused(self.check("--soldiers", 500), "^salient: a on .* do not fit")

    def test_a_fault_in_a_tiled_map_is_given_at_its_object(self):
        text = (ROOT / "docs" / "examples" / "crossing.tmx").read_text()
        line = text[:text.index('name="Camp"')].count("\n") + 1
        (self.folder / "a.tmx").write_text(text.replace('x="136" y="776"', 'x="104" y="360"'))
        self.assert_refused(run(SALIENT, "check", "--map", self.folder / "a.tmx"),
                            f"a.tmx:{line}:3: .* the red base .* is in a wall")

    def test_it_warns_of_a_point_without_tanks_and_of_unfair_walks(self):
        def warnings(**changes):
            return json.loads(self.check("--json", **changes).stdout)["warnings"]

        self.assertEqual(warnings(), [])
        self.assertEqual(warnings(tanks=1), ['red tanks cannot get into the point "Hut"'])
        self.assertRegex(warnings(base=[11.5, 6.5])[0], "the walks are unfair")

    def test_the_image_has_the_terrain_cell_for_cell_and_all_that_is_placed(self):
        self.assertEqual(self.check("--image", self.image, tanks=1).returncode, 0)
        tree = ElementTree.parse(self.image)
        rows = [["."] * 30 for _ in range(12)]
        for name, symbol in ("wall", "#"), ("water", "~"), ("crate", "x"):
            strokes = tree.find(f".//{SVG}path[@id='{name}']").get("d")
            for x, y, length in re.findall(r"M(\d+) (\d+)\.5h(\d+)", strokes):
                rows[int(y)][int(x):int(x) + int(length)] = symbol * int(length)
        self.assertEqual(["".join(row) for row in rows], FIELD.split("|")[1].split())
        marks = [(use.get("class"), use.get("{http://www.w3.org/1999/xlink}href"))
                 for use in tree.iter(SVG + "use") if use.get("class") != "none"]
        self.assertEqual(sorted(marks), [("blue", "#base"), ("red", "#base"), ("red", "#tank")])
        warning = 'Warning: red tanks cannot get into the point "Hut"'
        self.assertLessEqual({"Hut", "Middle", warning}, set(self.texts()))

    def test_a_match_that_cannot_be_played_is_drawn_with_the_reason(self):
        self.assert_refused(self.check("--image", self.image, base=[12.5, 1.5]), "is in a wall")
        self.assertRegex("".join(self.texts()), "Cannot be played: .* is in a wall")

    def test_names_stay_text_in_the_image_and_the_terminal(self):
        result = self.check("--image", self.image, name=r'"</text><a>&\e[2J\uFFFF桥"')
        self.assertIn("</text><a>&?[2J?桥", self.texts())
        self.assertNotIn("\x1b", result.stdout)

    def test_an_image_that_cannot_be_made_says_why(self):
        self.assert_refused(self.check("--image", self.folder / "a.png"), "must end in .svg")
        self.assert_refused(self.check("--image", self.image, "--scenario", "outpost"),
                            "it draws one scenario")
        self.assert_refused(self.check("--image", self.folder / "gone" / "a.svg"),
                            "cannot write the image", code=1)
