"""Our example against the real Tiled."""

import json
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from support import ROOT, SALIENT, run


@unittest.skipUnless(shutil.which("tiled"), "Tiled is not installed")
class Editor(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "docs" / "examples", self.folder, dirs_exist_ok=True)

    def export(self, source, target, *options):
        homes = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR")
        env = {"QT_QPA_PLATFORM": "offscreen", **dict.fromkeys(homes, str(self.folder))}
        result = run("tiled", *options, "--export-map", "tmx" if target.endswith("x") else "json",
                     self.folder / source, self.folder / target, env=env)
        self.assertEqual(result.returncode, 0, result.stderr)
        return (self.folder / target).read_text()

    def hash_on(self, name):
        result = run(SALIENT, "soak", "--json", "--ticks", 150, "--scenario",
                     self.folder / "crossing.yaml", "--map", self.folder / name)
        self.assertEqual((result.returncode, "warning" in result.stderr), (0, False), result.stderr)
        return json.loads(result.stdout)["hash"]

    def test_it_opens_the_example_and_each_way_that_it_saves_it_plays_the_same(self):
        expected = self.hash_on("crossing.tmx")
        embedded = json.loads(self.export("crossing.tmx", "a.json", "--embed-tilesets"))
        self.assertEqual(embedded["tilesets"][0]["tilecount"], 6)
        self.assertEqual(self.hash_on("a.json"), expected)

        # Tiled keeps the encoding of the last layer that it reads, and cuts an infinite map up.
        example = (self.folder / "crossing.tmx").read_text()
        for target, encoding, infinite in (("b.tmx", "csv", 1), ("c.tmj", "csv", 1),
                                           ("d.tmx", None, 0), ("e.tmj", "base64", 0)):
            data = {"csv": '<data encoding="csv">0</data>', None: "<data><tile/></data>",
                    "base64": '<data encoding="base64">AAAAAA==</data>'}[encoding]
            last = f'<layer name="Last" width="1" height="1">{data}</layer></map>'
            (self.folder / "source.tmx").write_text(
                example.replace("</map>", last).replace('infinite="0"', f'infinite="{infinite}"'))
            saved = self.export("source.tmx", target)
            self.assertEqual((bool(re.search('<chunk|"chunks"', saved)), "zlib" in saved),
                             (bool(infinite), False))
            self.assertEqual(self.hash_on(target), expected, target)
