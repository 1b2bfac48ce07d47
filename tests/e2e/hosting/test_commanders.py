"""Remote commanders: their orders, their silence and their seats."""

import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from peer import (GOODBYE, MATCH_START, NOTICE, ORDER, ORDER_GIVEN, ORDER_RESULT, REFUSAL, ROSTER,
                  WELCOME, Peer)
from support import Server
from web import TOKEN, api, drops

FLAGS = ("--scenario", "skirmish", "--admin-token", TOKEN)


def give_orders(commander, count):
    """All at once. Returns the codes of their answers."""
    for number in range(count):
        commander.send([ORDER, {"request": number, "team": number % 3, "order": "defend",
                                "point": 0, "reason": f"number {number}"}])
    commander.until(lambda: len(commander.of_type(ORDER_RESULT)) == count)
    return [result[1]["code"] for result in commander.of_type(ORDER_RESULT)]


def reasons(commander):
    return [team.reason for team in commander.world.teams[:3]]


class Orders(unittest.TestCase):
    def test_a_whole_burst_is_carried_out_in_order(self):
        with Server(*FLAGS) as server:
            commander = Peer(server.port, role="commander", camp="red").run_ticks(1)
            self.assertEqual(Counter(give_orders(commander, 500)), {"ok": 500})
            commander.until(lambda: reasons(commander) == [f"number {n}" for n in (498, 499, 497)])

    def test_orders_beyond_the_burst_are_answered_too(self):
        with Server(*FLAGS) as server:
            commander = Peer(server.port, role="commander", camp="red").run_ticks(1)
            codes = give_orders(commander, 700)
            self.assertEqual(codes[:500], ["ok"] * 500)
            self.assertLessEqual(set(codes), {"ok", "too_fast"})

    def test_a_client_whose_messages_are_ignored_is_told(self):
        with Server(*FLAGS) as server:
            flooder = Peer(server.port).run_ticks(0)
            while not flooder.of_type(NOTICE):
                self.assertLess(flooder.world.tick, 900)
                for _ in range(50):
                    flooder.send([99], channel=1)
                flooder.pump()
            self.assertEqual(flooder.next(NOTICE)["code"], "too_fast")

    def test_a_new_match_with_10000_teams_a_camp_drops_nobody(self):
        teams = ("--set", "camps.red.teams=10000", "--set", "camps.blue.teams=10000")
        with Server("--scenario", "legion", "--soldiers", 10000, *teams,
                    "--admin-token", TOKEN) as server:
            spectator = Peer(server.port, rate=5, area=[0, 0, 1, 1])
            spectator.next(MATCH_START)
            with ThreadPoolExecutor(1) as pool:
                pool.submit(api, server, "restart", {})
                spectator.until(lambda: spectator.disconnected or spectator.world.match == 2)
            while not spectator.disconnected and any(team.order == "none"
                                                     for team in spectator.world.teams):
                self.assertLess(spectator.run_ticks(6).world.tick, 1800)
            self.assertEqual((spectator.disconnected, drops(server, "too_slow")), (False, 0))


class Seats(unittest.TestCase):
    def test_the_built_in_commander_carries_on_until_the_first_order_of_each_match(self):
        with Server(*FLAGS, "--speed", 10) as server:
            commander = Peer(server.port, role="commander", camp="red").run_ticks(1)
            for match in 2, 3:
                api(server, "restart", {})
                commander.until(lambda: commander.world.match == match and all(
                    team.order != "none" for team in commander.world.teams[:3]))
                commander.send([ORDER, {"team": 0, "order": "none", "reason": f"rest {match}"}])
                while commander.next(ORDER_GIVEN)["reason"] != f"rest {match}":
                    pass
                given = len(commander.of_type(ORDER_GIVEN))
                commander.run_ticks(150)
                self.assertEqual(len(commander.of_type(ORDER_GIVEN)), given)

    def test_a_kicked_commanders_seat_is_free_at_once(self):
        with Server(*FLAGS) as server:
            Peer(server.port, role="commander", camp="red").next(WELCOME)
            api(server, "kick", {"client": 1})
            answer = Peer(server.port, role="commander", camp="red").next(WELCOME, REFUSAL)
            self.assertEqual(answer.get("role"), "commander")

    def test_a_dropped_commander_keeps_its_seat_and_orders_and_replaces_its_old_connection(self):
        with Server(*FLAGS, "--speed", 10) as server:
            watcher = Peer(server.port).run_ticks(0)
            first = Peer(server.port, role="commander", camp="red", name="Boss").run_ticks(1)
            token = first.next(WELCOME)["resume"]
            first.send([ORDER, {"team": 0, "order": "route", "reason": "stay"}])
            first.next(ORDER_RESULT)
            first.peer.disconnect_now()
            server.wait_for("left", code="lost")
            watcher.run_ticks(150)
            self.assertEqual(Peer(server.port, role="commander", camp="red").next(REFUSAL)["code"],
                             "camp_taken")
            self.assertEqual(Peer(server.port, role="player", resume=token).next(WELCOME)["name"],
                             "Player 1")

            second = Peer(server.port, role="commander", resume=token).run_ticks(1)
            self.assertEqual((second.next(WELCOME)["name"], reasons(second)[0]), ("Boss", "stay"))
            third = Peer(server.port, role="commander", camp="red", resume=token).run_ticks(30)
            self.assertEqual(second.next(GOODBYE)["code"], "replaced")
            self.assertEqual(reasons(third)[0], "stay")
            self.assertIn("Boss", [line["name"] for line in third.next(ROSTER)["members"]])
