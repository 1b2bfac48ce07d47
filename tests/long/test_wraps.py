"""ENet numbers its packets in 16 bits, which a client passes in about an hour."""

import unittest

from peer import CHAT, SNAPSHOT, Peer
from support import Server

PAST_THE_WRAP = 70000


class Wraps(unittest.TestCase):
    def test_both_directions_go_on_past_enets_own_sequence_numbers(self):
        with Server("--scenario", "skirmish", "--soldiers", 1, "--speed", 60) as server:
            peer = Peer(server.port, rate=30).run_ticks(0)
            for _ in range(PAST_THE_WRAP):
                peer.send([999])
                while (message := peer.pump()) is None or message[0] != SNAPSHOT:
                    self.assertFalse(peer.disconnected)
            peer.send([CHAT, {"text": "still here"}])
            self.assertEqual(peer.next(CHAT)["text"], "still here")
