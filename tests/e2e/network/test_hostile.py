"""Bad datagrams and bad messages. Each is counted, and siege.py checks that it does no harm."""

import contextlib
import random
import socket
import struct
import time
import unittest

from peer import CHAT, GOODBYE, INPUT, ORDER, REFUSAL, VIEW, WELCOME, Peer
from siege import STRANGER, besieged, read_to_end
from support import wait_until
from web import TOKEN, WebSocket, api, drops, frame, limited, metrics, refusals

CONNECT = struct.pack(">HHBBHHBB10I", 0x8FFF, 0, 0x82, 0xFF, 1, 0, 0xFF, 0xFF,
                      1400, 65536, 2, 0, 0, 5000, 2, 2, 7, 0)


def stranger_socket():
    opened = socket.socket(type=socket.SOCK_DGRAM)
    opened.bind((STRANGER, 0))
    opened.settimeout(60)
    return opened


class Datagrams(unittest.TestCase):
    def test_random_and_oversized(self):
        noise = random.Random(1)
        with besieged() as server, stranger_socket() as stranger:
            for count in range(20000):
                size = noise.randrange(4097, 20000) if count % 50 == 0 else noise.randrange(200)
                stranger.sendto(noise.randbytes(size), ("127.0.0.1", server.port))
                # No faster than the server reads, or the kernel would drop the bystander's too.
                if count % 100 == 0:
                    metrics(server)
            self.assertGreater(limited(server, "stray_datagram"), 15000)
            self.assertGreater(limited(server, "oversized_datagram"), 300)

    def test_half_open_and_silent_peers_give_way_to_a_newcomer(self):
        with besieged("--max-clients", 8) as server:
            silent = [Peer(server.port, silent=True, source=STRANGER) for _ in range(39)]
            silent[0].until(lambda: all(peer.connected for peer in silent), silent[1:])
            for _ in range(300):
                self.enterContext(stranger_socket()).sendto(CONNECT, ("127.0.0.1", server.port))
                time.sleep(0.002)
            Peer(server.port).next(WELCOME)
            self.assertGreater(limited(server, "enet_slots"), 250)
            wait_until(lambda: limited(server, "half_open"), "a half-open slot to be reclaimed")

    def test_commands_that_enet_would_hoard(self):
        def send(commands):
            stranger.sendto(header + commands, ("127.0.0.1", server.port))
            metrics(server)

        with besieged() as server, stranger_socket() as stranger:
            stranger.sendto(CONNECT, ("127.0.0.1", server.port))
            _, sent_time, _, _, sequence, slot, _, session = struct.unpack(">HHBBHHBB",
                                                                           stranger.recv(99)[:12])
            header = struct.pack(">HH", 0x8000 | session << 12 | slot, 0)
            send(struct.pack(">BBHHH", 1, 0xFF, 0, sequence, sent_time))
            for start in range(2, 20000, 100):
                # Empty and far ahead; then one byte long, in a million fragments.
                send(b"".join(struct.pack(">BBHHH", 7, 1, start, i, 0) for i in range(1, 400)))
                send(b"".join(struct.pack(">BBHHH4Ic", 0x88, 0, i, i, 1, 1 << 20, 0, 1, 0, b"x")
                              for i in range(start, start + 3)))
            send(struct.pack(">BBHHH4Ic", 0x88, 0, 1, 1, 1, 99, 0, 100000, 0, b"x"))
            self.assertGreater(limited(server, "out_of_order"), 0)
            self.assertEqual(limited(server, "oversized_message"), 1)


class Messages(unittest.TestCase):
    def test_floods_of_inputs_orders_and_chat(self):
        with besieged() as server, WebSocket(server.http_port, source=STRANGER,
                                             role="player") as flooder:
            for count in range(0, 100000, 100):
                flooder.socket.sendall(frame([ORDER, {}]) * 50 + frame([CHAT, {"text": "spam"}]) * 5
                                       + frame([INPUT, count, [0, 1, 0, 0, 1, 1, 0]]) * 45)
            wait_until(lambda: limited(server, "messages") > 50000, "the flood to be counted")
            self.assertGreater(limited(server, "chat"), 0)

    def test_a_flood_of_joins_that_each_chat(self):
        with besieged("--max-clients", 16) as server:
            for _ in range(600):
                with WebSocket(server.http_port, source=STRANGER, role="player") as flooder:
                    if "code" not in flooder.next(WELCOME, REFUSAL):
                        flooder.socket.sendall(frame([CHAT, {"text": "spam"}]) * 5
                                               + frame([GOODBYE, {}]))
                        read_to_end(flooder.socket)
            self.assertGreater(refusals(server, "too_fast"), 0)
            self.assertGreater(limited(server, "chat"), 0)
            Peer(server.port).next(WELCOME)

    def test_msgpack_that_claims_huge_sizes_or_deep_nesting(self):
        claims = [b"\xdd\xff\xff\xff\xff", b"\x92\x01\xdf\x7f\xff\xff\xff", b"\x91" * 2000,
                  b"\x92\x01\xdb\xff\xff\xff\xff", b"\x92\x01" + b"\x81\x01" * 1000,
                  b"\xdc\x02\x00" * 600, b"\x92\x01\xc6\xff\xff\xff\xff", b"\x90" * 60000]
        with besieged() as server:
            for claim in claims * 40:
                with WebSocket(server.http_port, source=STRANGER, silent=True) as sender:
                    sender.send(claim)
                    self.assertEqual(sender.next(REFUSAL)["code"], "malformed")
            self.assertEqual(refusals(server, "malformed"), 320)

    def test_a_websocket_that_never_reads(self):
        bulky = "extends: skirmish\nmeta: " + "x" * 16000
        with besieged("--admin-token", TOKEN, "--speed", 3, scenario=bulky) as server, \
                WebSocket(server.http_port, source=STRANGER) as deaf:
            def is_dropped():
                # It keeps talking, so that it is not merely taken for lost.
                with contextlib.suppress(OSError):
                    deaf.send([VIEW, {}])
                api(server, "restart", {})
                return drops(server, "too_slow")
            wait_until(is_dropped, "the deaf client to be dropped", pause_s=0.2)
