"""The last release, built from this repository's history, and trials of its clients.

To try them on another scenario, start a server with it and call `watch` and `play`."""

import fcntl
import functools
import os
import shutil
import unittest

from sample_clients import Clients
from support import BIN, ROOT, differences, run, wait_until

COMMIT = "fbd369d"
FOLDER = BIN.parent / f"released-{COMMIT}"
BUILD_S = 300


def succeed(*words, env=None):
    result = run(*words, env=env, timeout=BUILD_S)
    assert result.returncode == 0, f"{words} failed: {result.stdout[-2000:]}{result.stderr[-2000:]}"
    return result.stdout


def build():
    archive = FOLDER / "tree.tar"
    succeed("git", "-C", ROOT, "archive", "--prefix=tree/", "-o", archive, COMMIT)
    succeed("tar", "-C", FOLDER, "-xf", archive)
    # Unoptimised, for a quick build. The release cannot read Debian 13's msgpack-c.pc as it is.
    succeed("cmake", "-S", FOLDER / "tree", "-B", FOLDER / "build", "-G", "Ninja",
            "-DSALIENT_TESTS=OFF", "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_C_FLAGS=-w",
            "-DPKG_CONFIG_ARGN=--define-variable=includedir=/usr/include")
    succeed("cmake", "--build", FOLDER / "build", "--parallel", os.cpu_count())


@functools.cache
def clients():
    """Builds it if no test has yet, or skips the test where the history is absent."""
    if not shutil.which("git") or run("git", "-C", ROOT, "cat-file", "-e", COMMIT).returncode:
        raise unittest.SkipTest(f"this needs git, and a clone whose history has {COMMIT}")
    FOLDER.mkdir(exist_ok=True)
    with open(FOLDER / "lock", "w", encoding="utf-8") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (FOLDER / "done").exists():
            build()
            (FOLDER / "done").touch()
    return Clients(FOLDER / "tree", FOLDER / "build" / "bin")


def watch(server):
    """Both clients hold the battle as it is. The server must have `trace=True`."""
    with clients().terminal("dump", server.address) as dump, \
            clients().python(server.address) as python:
        seen = [client.until(lambda state: state["entities"] and len(client.states) > 1, "a state")
                for client in (dump, python)]
    keys = [(state["match"], state["tick"]) for state in seen]
    truth = wait_until(lambda: set(keys) <= (lines := server.truth()).keys() and lines, "the trace")
    assert not (found := differences(seen[0]["entities"], truth[keys[0]]["entities"])), found
    assert seen[1]["entities"] == len(truth[keys[1]]["entities"]), seen[1]


def play(server):
    """Each client plays a soldier, and the Python one also commands."""
    with clients().python(server.address, "player", "red") as player, \
            clients().python(server.address, "commander", "red") as commander:
        walk(server, clients().programs / "example")
        player.until(lambda state: state["input"] > 0, "the server to play an input")
        results = commander.until(lambda state: state["results"], "an order's result")["results"]
    assert set(results) == {"ok"}, results


def walk(server, example, env=None):
    """The C example gets a soldier, which moves."""
    lines = succeed(example, server.address, 3, env=env).splitlines()
    assert len({line.partition(" on the way")[0] for line in lines}) > 1, lines
