"""The outside programs that these tests need. `./run deploy` fetches them and puts them on PATH."""

import contextlib
import os
import shutil
import socket
import subprocess
import unittest

from support import PATIENCE_S, clean_environment, run


def needs(*programs, root=False):
    missing = [program for program in programs if not shutil.which(program)]
    missing += ["root"] if root and os.geteuid() != 0 else []
    return unittest.skipIf(missing, f"this needs {' and '.join(missing)}")


def succeed(*words, timeout=PATIENCE_S, env=None):
    result = run(*words, timeout=timeout, env=env)
    if result.returncode != 0:
        raise AssertionError(f"{words} failed: {result.stdout[-3000:]}{result.stderr[-3000:]}")
    return result.stdout


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0)))
                   for _ in range(count)]
        return [opened.getsockname()[1] for opened in sockets]


@contextlib.contextmanager
def daemon(log_path, *words):
    with open(log_path, "wb") as log, subprocess.Popen(
            [str(word) for word in words], stdin=subprocess.DEVNULL, stdout=log, stderr=log,
            env=clean_environment()) as process:
        try:
            yield process
        finally:
            process.kill()
