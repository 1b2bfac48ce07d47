"""Starts a subcommand that listens, with exactly the flags that it is given."""

import queue
import subprocess
import tempfile
import threading

from support import SALIENT, Server, clean_environment


class Listener(Server):
    """A context manager, as in `Listener("replay", "play", path)`."""

    def __init__(self, *words, port=0, env=None, preexec_fn=None):
        self._folder = tempfile.TemporaryDirectory()
        self.log = []
        self._unread = queue.Queue()
        words = [SALIENT, *words, "--port", port, "--http-port", 0, "--log-format", "json"]
        self.process = subprocess.Popen([str(word) for word in words], stdin=subprocess.DEVNULL,
                                        stderr=subprocess.PIPE, text=True,
                                        env=clean_environment(**(env or {})), preexec_fn=preexec_fn)
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()
        listening = self.wait_for("listening")
        self.port, self.http_port = listening["port"], listening["http_port"]
        self.admin_port = listening.get("admin_port")
        self.address = f"127.0.0.1:{self.port}"
