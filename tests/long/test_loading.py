"""How the time to load a file grows with its size, and how long a refusal takes."""

import array
import base64
import json
import random
import resource
import tempfile
import unittest
import zlib
from pathlib import Path

from support import SALIENT, run
from test_scenario_limits import bombs, layer, run_capped, tmx, write_input

# Sixteen times the size may take this many times as long: in step would be 16, and its square 256.
MOST_GROWTH = 40


def cpu_s(call):
    """The least of three runs, as other work only ever adds to it."""
    times = []
    for _ in range(3):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        result = call()
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times), result


def rows(side, symbols):
    """One cell in sixteen is a wall, at random."""
    table = (symbols[0] * 15 + symbols[1]).encode() * 16
    generator = random.Random(side)
    return [generator.randbytes(side).translate(table).decode() for _ in range(side)]


def tile_bytes(side):
    return array.array("I", list("".join(rows(side, "\0\1")).encode())).tobytes()


def csv(side):
    return ",\n".join(",".join(row) for row in rows(side, "01"))


def tmj(side, **members):
    return json.dumps({"width": side, "height": side, "tilewidth": 1, "tileheight": 1, **members})


def chunks(side):
    data = base64.b64encode(zlib.compress(tile_bytes(16))).decode()
    parts = [{"x": x, "y": y, "width": 16, "height": 16, "data": data}
             for y in range(0, side, 16) for x in range(0, side, 16)]
    return tmj(side, infinite=True, layers=[{"type": "tilelayer", "name": "walls", "chunks": parts,
                                             "encoding": "base64", "compression": "zlib"}])


def objects(side):
    walls = "".join(f'<object x="{x}" y="{y}" width="6" height="2" rotation="{x + y}"/>'
                    for y in range(0, side, 10) for x in range(0, side, 10))
    return tmx(f'<objectgroup name="walls">{walls}</objectgroup>', side)


def guards(side):
    places = [f"[{n % 200}, {n // 200}]" for n in range(side * side // 840)]
    return ("map:\n  guards:\n" + "".join(f"  - {{camp: red, route: [{at}]}}\n" for at in places)
            + "  rows: |\n" + ("    " + "." * 200 + "\n") * 100)


def tanks(side):
    count = side * side // 1680
    return (f"camps: {{red: {{tanks: {count}}}, blue: {{tanks: {count}}}}}\nmap:\n  rows: |\n"
            + ("    " + "." * (side // 4) + "\n") * (side // 4))


FILES = {
    "Moving AI.map": lambda side: (f"type octile\nheight {side}\nwidth {side}\nmap\n"
                                   + "\n".join(rows(side, ".@"))),
    "CSV.tmx": lambda side: tmx(f'<layer name="walls"><data>{csv(side)}</data></layer>', side),
    "base64.tmx": lambda side: tmx(layer("", tile_bytes(side)), side),
    "zlib.tmx": lambda side: tmx(layer("zlib", zlib.compress(tile_bytes(side), 1)), side),
    "objects.tmx": objects,
    "list.tmj": lambda side: tmj(side, layers=[{"name": "walls", "data": 0}]).replace(
        '"data": 0', f'"data": [{csv(side)}]'),
    "chunks.tmj": chunks,
    "rows.yaml": lambda side: "map:\n  rows: |\n    " + "\n    ".join(rows(side, ".#")),
    "guards.yaml": guards,
    "tanks.yaml": tanks,
}


class Loading(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def load_s(self, name, side):
        words = write_input(self.folder / name, FILES[name](side))
        seconds, result = cpu_s(lambda: run(SALIENT, *words, timeout=600))
        self.assertEqual(result.returncode, 0, result.stderr)
        return seconds

    def test_time_grows_in_step_with_size(self):
        for name in FILES:
            small_s, large_s = self.load_s(name, 1024), self.load_s(name, 4096)
            print(f"\n{name}: {small_s:.3f} s, and at 16 times the size "
                  f"({(self.folder / name).stat().st_size / 1e6:.1f} MB) {large_s:.3f} s: "
                  f"{large_s / small_s:.1f} times as long", end="")
            self.assertLess(large_s / small_s, MOST_GROWTH, name)

    def test_no_refusal_takes_much_longer_than_reading_a_large_map(self):
        usual_s = self.load_s("CSV.tmx", 4096)
        for name, content, _ in bombs():
            words = write_input(self.folder / name, content)
            seconds, result = cpu_s(lambda words=words: run_capped(*words))
            print(f"\n{name} is refused in {seconds:.3f} s", end="")
            self.assertEqual(result.returncode, 2, name)
            self.assertLess(seconds, 3 * usual_s, name)
