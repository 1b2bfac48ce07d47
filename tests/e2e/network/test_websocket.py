"""HTTP and WebSocket connections that are not our own page's."""

import http.client
import socket
import unittest

import msgpack

from peer import HELLO, WELCOME, Peer
from support import PATIENCE_S, Server
from web import metrics

SKIRMISH = ("--scenario", "skirmish")


class WebSockets(unittest.TestCase):
    def upgrade(self, server, origin=None):
        """Returns the socket and the answer's status."""
        opened = self.enterContext(socket.create_connection(("127.0.0.1", server.http_port),
                                                            PATIENCE_S))
        lines = ["GET /ws HTTP/1.1", f"Host: 127.0.0.1:{server.http_port}", "Connection: Upgrade",
                 "Upgrade: websocket", "Sec-WebSocket-Version: 13",
                 "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="]
        lines += [f"Origin: {origin}"] if origin else []
        opened.sendall("\r\n".join([*lines, "", ""]).encode())
        return opened, int(opened.recv(12).split()[1])

    def test_only_pages_of_allowed_origins_may_connect(self):
        with Server(*SKIRMISH, "--allow-origin", "https://friend.example") as server:
            origins = (f"http://127.0.0.1:{server.http_port}", "https://friend.example",
                       "https://stranger.example")
            self.assertEqual([self.upgrade(server, origin)[1] for origin in origins],
                             [101, 101, 403])

    def test_a_frozen_commander_is_dropped(self):
        with Server(*SKIRMISH) as server:
            hello = msgpack.packb([HELLO, {"protocol": 1, "role": "commander", "camp": "red"}])
            self.upgrade(server)[0].sendall(bytes([0x82, 0x80 | len(hello), 0, 0, 0, 0]) + hello)
            server.wait_for("joined", transport="websocket")
            server.wait_for("left", code="lost")
            self.assertEqual(metrics(server)['salient_clients{role="commander"}'], 0)

    def test_silent_sockets_do_not_lock_others_out(self):
        with Server(*SKIRMISH, "--max-clients", 1) as server:
            for _ in range(400):
                self.upgrade(server)
            self.assertEqual(Peer(server.port).next(WELCOME)["protocol"], 1)

    def test_pages_and_probes(self):
        with Server(*SKIRMISH) as server:
            connection = http.client.HTTPConnection("127.0.0.1", server.http_port, PATIENCE_S)
            self.addCleanup(connection.close)
            for method, path, status in (("GET", "/", 200), ("HEAD", "/main.js", 200),
                                         ("GET", "/healthz", 200), ("GET", "/readyz", 200),
                                         ("GET", "/../package.json", 404), ("POST", "/", 405)):
                connection.request(method, path)
                response = connection.getresponse()
                response.read()
                self.assertEqual(response.status, status, path)
