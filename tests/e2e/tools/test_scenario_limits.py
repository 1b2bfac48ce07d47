"""Files past the limits are refused for that reason, and in little memory."""

import base64
import os
import resource
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

from support import PATIENCE_S, SALIENT, clean_environment

CAP_BYTES = 512 << 20

# It reserves terabytes of addresses as it starts.
HAS_ASAN = b"__asan_init" in Path(SALIENT).read_bytes()


def tmx(body, side=8, extra=""):
    return f'<map width="{side}" height="{side}" tilewidth="1" tileheight="1" {extra}>{body}</map>'


def layer(compression, packed):
    return (f'<layer name="walls"><data encoding="base64" compression="{compression}">'
            f"{base64.b64encode(packed).decode()}</data></layer>")


def zlib_zeros(mebibytes, window_bits):
    """A stream without its end, made of one compressed mebibyte again and again."""
    packer = zlib.compressobj(wbits=window_bits)
    first, later = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    return first + later * (mebibytes - 1)


def zstd_zeros(mebibytes):
    """A frame of blocks that each say "128 KiB of this byte"."""
    blocks = [((128 << 10) << 3 | 2 | last).to_bytes(3, "little") + b"\0" for last in (0, 1)]
    return b"\x28\xb5\x2f\xfd\x00\x38" + blocks[0] * (8 * mebibytes - 1) + blocks[1]


def bombs():
    """The name of a file, its text or else its size, and what the refusal must say."""
    aliases = "".join(f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))
    merges = "".join(f"  a{n}: &a{n} {{<<: [{', '.join([f'*a{n - 1}'] * 9)}]}}\n"
                     for n in range(1, 12))
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 9}">' for n in range(1, 12))
    far_chunks = "".join(f'<chunk x="{x}" y="{x}" width="1" height="1">1</chunk>'
                         for x in (-900000, 900000))
    cover = '<object width="4096" height="4096"/>'
    return [
        ("aliases.yaml", "meta:\n  a0: &a0 [x]\n" + aliases, "more than 1000000 values"),
        ("merges.yaml", "meta:\n  a0: &a0 {x: 1}\n" + merges, "more than 1000000 values"),
        ("deep.yaml", "meta: " + "[" * 100000, "nested more than 24 deep"),
        ("wide.yaml", "map:\n  rows: " + "." * 4097, "from 1 to 4096"),
        ("crowd.yaml", "camps: {red: {soldiers: 2000000000}}", "from 0 to 100000"),
        ("large.yaml", 1 << 32, "larger than the limit of 128 MiB"),
        ("large.tmx", (128 << 20) + 1, "larger than the limit of 128 MiB"),
        ("vast.map", "type octile\nheight 2000000000\nwidth 9\nmap\n", "from 1 to 4096"),
        ("vast.tmx", tmx("", 2000000000), "from 1 to 4096"),
        ("vast.tmj", '{"layers": [], "width": 100000, "height": 100000}', "from 1 to 4096"),
        ("apart.tmx", tmx(f"<layer><data>{far_chunks}</data></layer>", extra='infinite="1"'),
         "1800001 by 1800001 cells"),
        ("zlib.tmx", tmx(layer("zlib", zlib_zeros(2048, 15)), 4096), "more tiles than"),
        ("gzip.tmx", tmx(layer("gzip", zlib_zeros(2048, 31))), "more tiles than"),
        ("zstd.tmx", tmx(layer("zstd", zstd_zeros(16384)), 4096), "more tiles than"),
        ("layers.tmx", tmx(layer("zstd", zstd_zeros(64)) * 1000, 4096), "limit of 268435456 cells"),
        ("shapes.tmx", tmx(f'<objectgroup name="walls">{cover * 1000}</objectgroup>', 4096),
         "too large or intricate"),
        ("entities.tmx", f'<!DOCTYPE map [<!ENTITY e0 "x">{entities}]>' + tmx("&e11;"), "DOCTYPE"),
        ("tag.tmx", "<map" + ' a=""' * 2200000, "longer than the limit of 8 MiB"),
        ("deep.tmx", "<map>" + "<group>" * 100000, "nested more than 64 deep"),
        ("deep.tmj", '{"layers": ' + "[" * 100000, "nested more than 64 deep"),
        ("values.tmj", '{"layers": [' + "[]," * 2000000, "more than 2000000 values"),
    ]


def write_input(path, content):
    """Returns the command that reads it."""
    if isinstance(content, str):
        path.write_text(content)
    else:
        path.touch()
        os.truncate(path, content)
    return ("check", "--scenario", path) if path.suffix == ".yaml" else ("map", path)


def run_capped(*words):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))

    return subprocess.run([SALIENT, *map(str, words)], capture_output=True, text=True, check=False,
                          timeout=PATIENCE_S, env=clean_environment(),
                          preexec_fn=None if HAS_ASAN else cap)


class Limits(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def tearDown(self):
        if HAS_ASAN:
            self.skipTest("it ran without the memory cap, under which ASan cannot start")

    def test_each_bomb_is_refused_by_its_limit(self):
        for name, content, reason in bombs():
            result = run_capped(*write_input(self.folder / name, content))
            self.assertEqual(result.returncode, 2, f"{name}: {result.stderr}")
            self.assertIn(reason, result.stderr, name)

    def test_the_largest_map_is_read(self):
        cover = '<objectgroup name="water"><object width="4096" height="96"/></objectgroup>'
        (self.folder / "a.tmx").write_text(tmx(layer("zstd", zstd_zeros(64)) + cover, 4096))
        result = run_capped("map", self.folder / "a.tmx")
        self.assertIn("4096 by 4096 cells: 16384000 open", result.stdout, result.stderr)

    def test_a_link_to_a_pipe_is_not_waited_for(self):
        os.mkfifo(self.folder / "pipe")
        link = '<objectgroup><object template="pipe"/></objectgroup>'
        (self.folder / "a.tmx").write_text(tmx(link))
        self.assertIn("not a plain file", run_capped("map", self.folder / "a.tmx").stderr)
