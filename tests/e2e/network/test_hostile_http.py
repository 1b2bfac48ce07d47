"""Slow, oversized, abandoned and odd HTTP requests. siege.py checks that they do no harm."""

import contextlib
import socket
import struct
import unittest

from peer import WELCOME
from siege import STRANGER, besieged, read_to_end
from support import SALIENT, Server, wait_until
from web import TOKEN, WebSocket, connect, limited, metrics, request

GET = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"
POST = f"POST /api/restart HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\r\n".encode()


def exchange(server, data):
    with connect(server.http_port, STRANGER) as opened:
        with contextlib.suppress(ConnectionError):
            opened.sendall(data)
        return read_to_end(opened)


class Http(unittest.TestCase):
    def test_slow_requests_lock_nobody_out_and_are_cut_off(self):
        with besieged() as server:
            files = metrics(server)["process_open_fds"]
            for count in range(700):
                slow = self.enterContext(connect(server.http_port, f"127.0.0.{2 + count % 6}"))
                slow.sendall([b"", GET, POST + b"Content-Length: 99\r\n\r\n{"][count % 3])
            self.assertEqual(request(server.http_port, "/", source=STRANGER)[0], 200)
            with WebSocket(server.http_port, source=STRANGER) as newcomer:
                newcomer.next(WELCOME)
            self.assertGreater(limited(server, "http_connections"), 180)

            def all_are_cut_off():
                with contextlib.suppress(OSError):
                    slow.sendall(b"X")
                return metrics(server)["process_open_fds"] <= files + 1
            wait_until(all_are_cut_off, "the slow requests to be cut off", pause_s=0.25)
            self.assertGreater(limited(server, "http_timeout"), 0)

    def test_oversized_and_senseless_requests(self):
        answers = {GET + b"Cookie: " + b"x" * 100000 + b"\r\n\r\n": None, b"\x16\x03" * 999: None,
                   b"GET /" + b"x" * 100000 + b" HTTP/1.1\r\n\r\n": None,
                   b"GET /" + b"x" * 999 + b" HTTP/1.0\r\n\r\n": b"404",
                   POST + b"Content-Length: 99999999999999999999999\r\n\r\n": b"413",
                   POST + b"Content-Length: -1\r\n\r\n": None,
                   POST + b"Transfer-Encoding: chunked\r\n\r\n": b"411",
                   b"DELETE / HTTP/1.1\r\n\r\n": b"405",
                   GET + b"Content-Length: 5\r\n\r\n": b"200",
                   GET + b"Connection: close\r\nUpgrade: h2c\r\nHTTP2-Settings: AA\r\n\r\n": b"200"}
        with besieged("--admin-token", TOKEN) as server:
            for data, status in list(answers.items()) * 20:
                answer = exchange(server, data)[9:12]
                self.assertTrue(answer == status if status else answer != b"200",
                                (data[:60], answer))
            self.assertGreaterEqual(limited(server, "http_body"), 40)
            self.assertGreater(limited(server, "http_unfinished"), 0)

    def test_abandoned_requests_and_answers_that_are_never_read(self):
        beginnings = GET, GET + b"\r\n", POST + b"Content-Length: 9\r\n\r\n"
        with besieged("--admin-token", TOKEN) as server:
            files = metrics(server)["process_open_fds"]
            for count in range(600):
                with connect(server.http_port, STRANGER) as opened:
                    opened.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER,
                                      struct.pack("ii", count % 2, 0))
                    opened.sendall(beginnings[count % 3])
            hoarders = [self.enterContext(connect(server.http_port, STRANGER)) for _ in range(10)]
            for hoarder in hoarders:
                hoarder.sendall(b"GET /draw/sprites.js HTTP/1.1\r\n\r\n" * 1000)
            self.assertEqual(request(server.http_port, "/healthz")[0], 200)
            wait_until(lambda: metrics(server)["process_open_fds"] <= files + 1, "them to go")
            self.assertGreater(limited(server, "http_unfinished"), 200)

    def test_requests_can_follow_one_another_and_a_restart_can_be_abandoned(self):
        with Server("--scenario", "skirmish", "--admin-token", TOKEN) as server:
            answers = exchange(server, (GET + b"\r\n") * 49 + GET + b"Connection: close\r\n\r\n")
            self.assertEqual(answers.count(b"200 OK"), 50)
            self.assertIn(b"Match 2 has started", exchange(server, POST + b"\r\n"))
            self.assertEqual(limited(server, "http_timeout"), 0)
            with connect(server.http_port) as impatient:
                impatient.sendall(POST + b"Content-Length: 0\r\n\r\n")
            server.wait_for("match_start", match=3)

    def test_a_low_limit_on_open_files_still_leaves_room_for_a_probe(self):
        with Server("--scenario", "skirmish", program=SALIENT,
                    launcher=["sh", "-c", 'ulimit -n 128 && exec "$@"', "sh"]) as server:
            for _ in range(200):
                self.enterContext(connect(server.http_port, STRANGER))
            self.assertLess(metrics(server)["process_open_fds"], 110)
            self.assertIn("limit on open files", server.log[0]["message"])
