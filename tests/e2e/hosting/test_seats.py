"""Who gets in when a server or a camp is full."""

import unittest

from peer import GOODBYE, MATCH_START, NOTICE, REFUSAL, WELCOME, Peer
from support import Server
from web import TOKEN, api

GREEDY, OTHER, THIRD = "127.0.0.2", "127.0.0.3", "127.0.0.4"


class Seats(unittest.TestCase):
    def serve(self, *flags):
        self.peers = []
        self.server = Server("--scenario", "skirmish", "--admin-token", TOKEN, *flags)
        return self.server

    def join(self, source, role="spectator", **hello):
        """Returns the code of the refusal, or None."""
        peer = Peer(self.server.port, source=source, role=role, rate=5, **hello)
        peer.until(lambda: peer.messages, self.peers)
        self.peers.append(peer)
        return peer.next(WELCOME, REFUSAL).get("code")

    def names(self):
        return [client["name"] for client in api(self.server, "clients")[1]["clients"]]

    def test_a_newcomer_displaces_the_newest_of_an_address_that_has_the_server_until_they_are_even(
            self):
        with self.serve("--max-clients", 5):
            for name in "abcde":
                self.assertIsNone(self.join(GREEDY, name=name))
            self.assertEqual(self.join(GREEDY), "full")
            self.assertIsNone(self.join(OTHER, name="x"))
            self.assertEqual(self.peers[4].next(GOODBYE)["code"], "displaced")
            self.assertEqual([self.join(OTHER, name=name) for name in "yz"], [None, "full"])
            self.assertEqual(self.join(GREEDY), "full")
            self.assertEqual(self.names(), list("abcxy"))

    def test_nobody_is_displaced_while_no_address_has_over_a_quarter(self):
        with self.serve("--max-clients", 8):
            for number in range(8):
                self.assertIsNone(self.join(f"127.0.1.{number // 2 + 1}"))
            self.assertEqual(self.join(OTHER), "full")

    def test_an_address_that_has_a_camp_or_both_commands_makes_way(self):
        with self.serve("--soldiers", 3):
            for name in "abc":
                self.join(GREEDY, "player", camp="red", name=name)
            for camp in "red", "blue":
                self.join(GREEDY, "commander", camp=camp, name=camp)
            self.assertEqual(self.join(GREEDY, "player", camp="red"), "camp_full")
            self.assertIsNone(self.join(OTHER, "player", camp="red", name="x"))
            self.peers[-1].alive(self.peers[:-1])
            self.assertIsNone(self.join(OTHER, "commander", name="y"))
            self.assertEqual(self.join(THIRD, "commander", camp="red"), "camp_taken")
            self.assertEqual(self.names(), ["a", "b", "red", "x", "y"])

    def test_seats_that_are_kept_for_a_greedy_address_make_way_too(self):
        with self.serve("--soldiers", 2):
            for _ in range(2):
                self.join(GREEDY, "player", camp="red")
                self.peers.pop().peer.disconnect_now()
                self.server.wait_for("left", code="lost")
            self.assertIsNone(self.join(OTHER, "player", camp="red"))

    def test_spectators_make_way_for_players_but_not_for_one_that_is_then_refused(self):
        with self.serve("--max-clients", 3, "--soldiers", 1):
            for number, name in enumerate("abc"):
                self.join(f"127.0.1.{number + 1}", name=name)
            self.assertIsNone(self.join(OTHER, "player", camp="red", name="x"))
            self.assertEqual(self.join(THIRD, "player", camp="red"), "camp_full")
            self.assertEqual(self.join(THIRD), "full")
            self.assertEqual(self.names(), list("abx"))

    def test_a_dropped_players_slot_is_kept_for_it(self):
        with self.serve("--max-clients", 1):
            self.join(OTHER, "player")
            dropped = self.peers.pop()
            dropped.peer.disconnect_now()
            self.server.wait_for("left", code="lost")
            self.assertEqual([self.join(THIRD, role) for role in ("spectator", "player")],
                             ["full", "full"])
            self.assertIsNone(self.join(OTHER, "player", resume=dropped.decoder.welcome.resume))

    def test_a_player_for_whom_the_next_match_has_no_soldier_is_told(self):
        with self.serve() as server:
            players = [Peer(server.port, role="player", camp=camp).alive()
                       for camp in ("red", "blue")]
            api(server, "scenario", {"scenario": "outpost"})
            while players[0].next(MATCH_START)["scenario"] != "outpost":
                pass
            self.assertEqual(players[0].next(NOTICE)["code"], "no_soldier")
            players[1].until(lambda: players[1].world.match == 2).run_ticks(40)
            self.assertEqual(players[1].of_type(NOTICE), [])
