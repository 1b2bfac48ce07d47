"""Tiled maps that other people saved."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from support import SALIENT, run, shared_data

# By path: the layer to take for walls, and how many tiles an independent decoder finds in it.
FIRST = "Tile Layer 1"
TWINS = [
    ("rs-tiled/tiled_(csv|base64_(external|gzip|zlib|zstandard)).tmx", FIRST, 161),
    ("rs-tiled/tiled_xml.tmx", FIRST, 70),
    ("rs-tiled/tiled_base64_zlib_infinite.tmx", "Ground", 273),
    ("rs-tiled/tiled_flipped.tmx", FIRST, 4),
    ("rs-tiled/tiled_object_template.tmx", FIRST, 9),
    ("DotTiled/map-with-many-layers/.*", "Tile 2", 10),
    ("DotTiled/vinhui-firstgid-problem-map/.*", "Base", 432),
    ("DotTiled/default-map-base64-gzip/.*", FIRST, 0),
    ("pytiled_parser/.*", FIRST, 48),
]


class Samples(unittest.TestCase):
    def test_each_has_its_known_walls_and_twins_have_the_same_terrain(self):
        folder = shared_data("tiled")
        image = Path(self.enterContext(tempfile.TemporaryDirectory())) / "map.svg"
        maps = [path for name in ("*.tmx", "*.tmj", "map.json") for path in folder.rglob(name)]
        for pattern, layer, walls in TWINS:
            terrains = set()
            for path in [path for path in maps
                         if re.fullmatch(pattern, str(path.relative_to(folder)))]:
                result = run(SALIENT, "map", path, "--wall-layer", layer, "--json")
                self.assertEqual(result.returncode, 0, result.stderr)
                found = json.loads(result.stdout)
                cells = found["width"] * found["height"]
                self.assertEqual(cells - found["open_cells"], walls, path)
                image.unlink(missing_ok=True)
                run(SALIENT, "check", "--map", path, "--wall-layer", layer, "--image", image)
                terrains.add(re.search("<g .*?</g>", image.read_text(), re.DOTALL)[0])
                maps.remove(path)
            self.assertEqual(len(terrains), 1, pattern)
        self.assertEqual(maps, [])
