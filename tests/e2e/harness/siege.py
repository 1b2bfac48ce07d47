"""What must hold through bad traffic: a well-behaved client keeps its snapshots, the server keeps
its memory, and the log stays short. The traffic is on loopback, and bounded."""

import contextlib
import threading
import time

from peer import SNAPSHOT, Peer
from support import BIN, Server
from web import metrics

STRANGER = "127.0.0.2"
SANITIZED = "SALIENT_SANITIZE:BOOL=ON" in (BIN.parent / "CMakeCache.txt").read_text()

# As many HTTP connections as are allowed take about half of this.
MAX_GROWTH_MB = 60 if SANITIZED else 12


def keep_watching(peer, over):
    while not over.wait(0.02):
        while peer.pump(0):
            pass


@contextlib.contextmanager
def besieged(*flags, scenario="extends: skirmish"):
    """A server, and a bystander that is served on a thread of its own while the test misbehaves."""
    # The sanitizer would otherwise keep up to 256 MB that the server has freed.
    env = {"ASAN_OPTIONS": "abort_on_error=1:quarantine_size_mb=4"}
    with Server(*flags, scenario=scenario, env=env) as server:
        bystander = Peer(server.port, name="bystander").run_ticks(2)
        before, began, over = metrics(server), time.monotonic(), threading.Event()
        thread = threading.Thread(target=keep_watching, args=(bystander, over))
        thread.start()
        try:
            yield server
            growth_mb = (metrics(server)["process_resident_memory_bytes"]
                         - before["process_resident_memory_bytes"]) / 2 ** 20
        finally:
            over.set()
            thread.join()
        sequences = [message[1] for message in bystander.run_ticks(4).of_type(SNAPSHOT)]
        lines = sum(entry["event"] not in ("order", "capture") for entry in server.log)
        print(f"{len(sequences)} snapshots, {growth_mb:+.1f} MB, {lines} log lines ", end="")
        assert sequences == list(range(len(sequences))), "the bystander missed a snapshot"
        assert growth_mb < MAX_GROWTH_MB, f"the server grew by {growth_mb} MB"
        assert lines < 270 + 21 * (time.monotonic() - began), f"the log has {lines} lines"


def read_to_end(opened):
    received = b""
    with contextlib.suppress(ConnectionResetError):
        while more := opened.recv(65536):
            received += more
    return received
