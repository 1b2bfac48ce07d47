"""Half an hour of clients that come and go, in every role and on both transports."""

import os
import random
import statistics
import time
import unittest

from peer import ACK, CHAT, GOODBYE, REFUSAL, SNAPSHOT, WELCOME, Peer
from support import Server
from web import TOKEN, WebSocket, api, connect, metrics, request

SECONDS = float(os.environ.get("SALIENT_CHURN_SECONDS", 1800))
SAMPLES = 60
ROLES = "spectator", "spectator", "player", "commander"


def visit_by_enet(server, dice):
    peer = Peer(server.port, role=dice.choice(ROLES), source=f"127.0.1.{dice.randrange(1, 255)}")
    if "code" not in peer.next(WELCOME, REFUSAL):
        peer.until(lambda: peer.of_type(SNAPSHOT))
        peer.send([CHAT, {"text": "hello"}])
        # The others just vanish, and are timed out.
        if dice.random() < 0.8:
            peer.send([GOODBYE, {}])


def visit_by_websocket(server, dice):
    with WebSocket(server.http_port, role=dice.choice(ROLES)) as socket:
        if "code" not in socket.next(WELCOME, REFUSAL):
            socket.send([ACK, socket.next(SNAPSHOT), 1])
            if dice.random() < 0.8:
                socket.send([GOODBYE, {}])


def visit_by_http(server, dice):
    request(server.http_port, dice.choice(["/", "/healthz", "/nothing"]))
    api(server, "clients")
    with connect(server.http_port) as abandoned:
        abandoned.sendall(b"GET / HT")


class Churn(unittest.TestCase):
    def test_memory_and_file_descriptors_stay_flat(self):
        dice = random.Random(1)
        samples = []
        with Server("--admin-token", TOKEN, "--set", "match.time_limit_s=45") as server:
            began = time.monotonic()
            while len(samples) < SAMPLES:
                dice.choice([visit_by_enet, visit_by_websocket, visit_by_http])(server, dice)
                time.sleep(0.1)
                if time.monotonic() - began > (len(samples) + 1) * SECONDS / SAMPLES:
                    samples.append(metrics(server))

        def by_third(name):
            values = [sample[name] for sample in samples]
            return [statistics.median(values[start:start + SAMPLES // 3])
                    for start in range(0, SAMPLES, SAMPLES // 3)]
        memory_mb = [size / 1e6 for size in by_third("process_resident_memory_bytes")]
        files = by_third("process_open_fds")
        last = samples[-1]
        print(f"\n{last['salient_joins_total']:.0f} joins and {last['salient_matches_total']:.0f} "
              f"matches; by thirds, {' '.join(f'{size:.1f}' for size in memory_mb)} MB and "
              f"{' '.join(f'{count:.0f}' for count in files)} file descriptors")
        self.assertGreater(last["salient_joins_total"], SAMPLES)
        self.assertLess(memory_mb[2] - memory_mb[1], 1)
        self.assertLessEqual(files[2], files[0] + 1)
