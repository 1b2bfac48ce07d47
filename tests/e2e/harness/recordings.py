"""Reads and changes recordings, by docs/recordings.md alone."""

import json
import subprocess
from pathlib import Path

import msgpack

from support import ROOT, SALIENT, run

FIXTURES = ROOT / "tests" / "recordings"
HEADER_SIZE = 20
TITLE, DEFINITION, STEP, KEYFRAME, MARK, END = range(100, 106)
PLAYBACK_REQUEST, PLAYBACK = 8, 44


def zstd(data, *flags):
    return subprocess.run(["zstd", "-qc", *flags], input=data, capture_output=True,
                          check=True).stdout


def messages_of(path):
    unpacker = msgpack.Unpacker()
    unpacker.feed(zstd(Path(path).read_bytes(), "-d"))
    return list(unpacker)


def rewrite(path, new_path, change):
    """Writes a sound file of the messages after `change` has had each of them."""
    chunks = [b""]
    for message in messages_of(path):
        change(message)
        if message[0] == KEYFRAME:
            chunks.append(b"")
        chunks[-1] += msgpack.packb(message, use_single_float=True)
    new_path.write_bytes(Path(path).read_bytes()[:HEADER_SIZE] + b"".join(map(zstd, chunks)))
    return new_path


def info_of(path):
    result = run(SALIENT, "replay", "info", path, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def export(path, every):
    result = run(SALIENT, "replay", "export", path, "--every", every)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]
