"""Scenario and map files as people save them, and what becomes of them in a server."""

import json
import re
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path

from peer import MATCH_START, Peer
from support import ROOT, SALIENT, Server, run

EXAMPLES = ROOT / "docs" / "examples"
MANUAL = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")
DRAWN = re.search("```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
PLAIN_MAP = "type octile\nheight 12\nwidth 30\nmap\n" + ("." * 14 + "T" + "." * 15 + "\n"
                                                         + "." * 30 + "\n") * 6

WAYS_TO_SAVE = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").replace("UTF-8", "UTF-16").encode("utf-16"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
}


class WithFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "我的 地图"
        shutil.copytree(EXAMPLES, self.folder)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def hash_of(self, *flags):
        result = run(SALIENT, "soak", "--json", "--ticks", 60, *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)["hash"]

    def checked(self, *flags):
        result = run(SALIENT, "check", "--json", *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)


class Saving(WithFolder):
    def test_every_way_to_save_a_file_gives_the_same_match(self):
        objects = [{"name": "wall", "x": 14, "y": 2, "width": 1, "height": 8}]
        as_json = json.dumps({"width": 30, "height": 12, "tilewidth": 1, "tileheight": 1,
                              "layers": [{"type": "objectgroup", "objects": objects}]}, indent=1)
        for flag, name, text in (("--scenario", "a.yaml", DRAWN), ("--map", "a.map", PLAIN_MAP),
                                 ("--map", "a.tmx", (EXAMPLES / "crossing.tmx").read_text()),
                                 ("--map", "a.tmj", as_json)):
            flags = ("--soldiers", 4, flag)
            expected = self.hash_of(*flags, self.write(name, text))
            for way, save in WAYS_TO_SAVE.items():
                path = self.write("战场 " + name.upper(), save(text))
                self.assertEqual(self.hash_of(*flags, path), expected, f"{name} with {way}")

    def test_letter_case_and_quotes_round_numbers_change_nothing(self):
        expected = self.hash_of("--scenario", self.write("a.yaml", DRAWN))
        for text in DRAWN.upper(), re.sub(r"\b\d+(\.\d+)?\b", r'"\g<0>"', DRAWN):
            self.assertEqual(self.hash_of("--scenario", self.write("a.yaml", text)), expected)

    def test_the_reference_in_the_manual_is_current(self):
        printed = run(SALIENT, "scenario", "conquest", "--markdown").stdout
        self.assertEqual(MANUAL[MANUAL.index("### camps"):], printed)


class MapFiles(WithFolder):
    def setUp(self):
        super().setUp()
        text = (EXAMPLES / "crossing.tmx").read_text()
        self.houses = self.write("houses.tmx", text.replace('"Walls"', '"Old houses"'))
        self.example = self.checked("--scenario", self.folder / "crossing.yaml")

    def test_a_flag_or_any_file_in_the_chain_can_name_the_wall_layer(self):
        parent = self.write("parent.yaml", "extends: crossing.yaml\nmap: {file: houses.tmx}")
        child = self.write("child.yaml", "extends: parent.yaml\nmap: {wall_layers: [old houses]}")
        waiting = self.write("waiting.yaml", "map: {wall_layers: Old houses}")
        for flags in (("--scenario", child), ("--scenario", waiting, "--map", self.houses),
                      ("--scenario", parent, "--wall-layer", "Old houses"),
                      ("--map", self.houses, "--set", "map.wall_layers=Old houses")):
            found = self.checked(*flags)
            self.assertEqual((found["map"]["open_cells"], found["warnings"]),
                             (self.example["map"]["open_cells"], []), flags)
        warning, = self.checked("--scenario", parent)["warnings"]
        self.assertIn('Its layers are "Ground", "Old houses", "Points", "Red", "Blue"', warning)
        self.assertIn("no layers to name", self.checked("--wall-layer", "a")["warnings"][0])

    def test_a_list_replaces_the_maps_and_the_rest_follows_the_cell_size(self):
        path = self.write("a.yaml", "extends: crossing.yaml\nmap: {points: [{at: [128, 96]}]}")
        found = self.checked("--scenario", path, "--set", "map.cell_m=2")
        self.assertEqual([(point["x"], point["y"]) for point in found["points"]], [(128, 96)])
        self.assertEqual(found["camps"]["red"]["bases"], [{"x": 17, "y": 97}])

    def test_the_command_that_reproduces_a_failure_names_the_wall_layer(self):
        forces = self.write("a.yaml", "extends: skirmish\nmatch: {time_limit_s: 200}")
        result = run(SALIENT, "soak", "--json", "--scenario", forces, "--soldiers", 0, "--map",
                     self.houses, "--wall-layer", "Old houses", "--set", "map.guards=[]",
                     "--set", "map.drones=[]")
        failure = json.loads(result.stdout)["failures"][0]
        words = shlex.split(failure["command"])
        self.assertEqual(words[words.index("--wall-layer") + 1], "Old houses")
        again = run(SALIENT, *words[1:], "--json")
        self.assertEqual((json.loads(again.stdout)["failures"], "warning" in again.stderr),
                         ([failure], False))

    def test_the_example_plays_to_its_end_without_a_fault(self):
        result = run(SALIENT, "soak", "--json", "--scenario", EXAMPLES / "crossing.yaml")
        line = json.loads(result.stdout)
        self.assertEqual((result.returncode, min(line["tickets"].values())), (0, 0))
        self.assertGreater(line["counts"]["captures"], 0)
        self.assertEqual(self.example["warnings"], [])

    def test_clients_get_the_objects_and_a_server_reads_the_map_again_between_matches(self):
        text = self.houses.read_text()
        with Server("--map", self.houses, "--wall-layer", "Old houses", "--soldiers", 2, "--speed",
                    10, "--set", "match.time_limit_s=1") as server:
            peer = Peer(server.port)

            def bridge():
                return next(item for item in peer.next(MATCH_START)["objects"] if item["id"] == 1)

            self.assertEqual(bridge(), {
                "id": 1, "name": "Old Bridge", "class": "", "layer": "Points", "role": "point",
                "camp": "none", "shape": "ellipse", "x": 64, "y": 48, "width": 16, "height": 16,
                "rotation": 0, "properties": {"bell": True, "music": "drums"}})
            self.write("next", text.replace("drums", "flutes")).replace(self.houses)
            self.assertTrue(any(bridge()["properties"]["music"] == "flutes" for _ in range(50)))
            self.write("next", text[:500]).replace(self.houses)
            self.assertIn("the file is cut off", server.wait_for("warning")["message"])
            peer = Peer(server.port)
            self.assertEqual(bridge()["properties"]["music"], "flutes")
