"""What is lost is soon sent again, and on a lossy link the server repeats its acks."""

import unittest

from peer import CHAT, Peer
from proxy import LossyProxy
from support import Server

ACK = 1


class Resends(unittest.TestCase):
    def setUp(self):
        server = self.enterContext(Server("--scenario", "skirmish"))
        self.proxy = self.enterContext(LossyProxy(server.port, 0, 0.05, 0, 0))
        self.peer = Peer(self.proxy.port).run_ticks(2)

    def echo_after_losses(self, text, count):
        lost = []

        def loses(data, is_up):
            if is_up or text.encode() not in data or len(lost) == count:
                return False
            lost.append(data)
            return True
        self.proxy.loses = loses
        self.peer.send([CHAT, {"text": text}])
        self.peer.until(lambda: self.peer.of_type(CHAT) or self.peer.disconnected)
        self.assertEqual((len(lost), self.peer.disconnected), (count, False))

    def test_a_message_that_is_lost_ten_times_still_arrives(self):
        self.echo_after_losses("persistent", 10)

    def test_after_a_loss_each_ack_comes_three_times(self):
        self.echo_after_losses("lossy", 2)
        acks = []

        def note_acks(data, is_up):
            commands = data[4 if data[0] & 0x80 else 2:]
            # The hello was message 1 of channel 0, and the chat 2.
            while not is_up and commands[:1] == bytes([ACK]):
                acks.extend([commands[:8]] * (commands[1] == 0 and commands[4:6] == b"\0\3"))
                commands = commands[8:]
        self.proxy.loses = note_acks
        self.peer.send([999])
        self.peer.run_ticks(15)
        self.assertEqual(acks.count(acks[0]), 3)

    def test_an_unsequenced_message_that_comes_twice_counts_once_whatever_its_number(self):
        self.proxy.duplication = 1
        for number in range(3):
            self.peer.send([CHAT, {"text": f"line {number}"}], channel=1)
            self.peer.until(lambda: len(self.peer.of_type(CHAT)) > number)
            # ENet keeps track of the numbers in blocks of 1,024. These use some up, and are lost.
            self.proxy.loses = lambda data, is_up: b"filler" in data
            for _ in range(600):
                self.peer.send([999, "filler"], channel=1)
            self.peer.run_ticks(8)
        self.assertEqual([message[1]["text"] for message in self.peer.of_type(CHAT)],
                         ["line 0", "line 1", "line 2"])
