"""Starts a subcommand that listens, with exactly the flags that it is given."""

import tempfile

from support import SALIENT, Server


class Listener(Server):
    """A context manager, as in `Listener("replay", "play", path)`."""

    def __init__(self, *words, port=0, env=None, preexec_fn=None):
        self._folder = tempfile.TemporaryDirectory()
        self._start([SALIENT, *words, "--port", port, "--http-port", 0, "--log-format", "json"],
                    env, preexec_fn)
