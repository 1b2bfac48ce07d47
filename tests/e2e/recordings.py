"""Reads, changes and serves recordings, by docs/recordings.md alone."""

import json
import queue
import subprocess
import tempfile
import threading
from pathlib import Path

import msgpack

from support import ROOT, SALIENT, Server, clean_environment, run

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


class Listener(Server):
    """Any subcommand that listens, such as `replay play FILE`, as a context manager."""

    def __init__(self, *words, port=0, preexec_fn=None):
        self._folder = tempfile.TemporaryDirectory()
        self.log = []
        self._unread = queue.Queue()
        words = [SALIENT, *words, "--port", port, "--http-port", 0, "--log-format", "json"]
        self.process = subprocess.Popen([str(word) for word in words], stdin=subprocess.DEVNULL,
                                        stderr=subprocess.PIPE, text=True, env=clean_environment(),
                                        preexec_fn=preexec_fn)
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()
        listening = self.wait_for("listening")
        self.port, self.http_port = listening["port"], listening["http_port"]
        self.address = f"127.0.0.1:{self.port}"
