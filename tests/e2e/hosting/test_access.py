"""Passwords, names, chat and whom an administrator means."""

import unittest

from peer import CHAT, GOODBYE, REFUSAL, WELCOME, Peer
from support import Server
from web import TOKEN, api, ctl

SKIRMISH = ("--scenario", "skirmish")
ADMIN = ("--admin-token", TOKEN)
ROLES = ("spectator", "player", "commander")


def answer(server, **hello):
    return Peer(server.port, **hello).next(WELCOME, REFUSAL).get("code", "welcome")


class Passwords(unittest.TestCase):
    def test_a_role_with_no_password_of_its_own_takes_the_players(self):
        with Server(*SKIRMISH, "--player-password", "sesame") as server:
            for role in ROLES:
                self.assertEqual(answer(server, role=role), "wrong_password")
                self.assertEqual(answer(server, role=role, password="sesame"), "welcome")

    def test_open_spectators_keeps_only_watching_public(self):
        with Server(*SKIRMISH, "--player-password", "sesame", "--open-spectators") as server:
            self.assertEqual([answer(server, role=role) for role in ROLES],
                             ["welcome", "wrong_password", "wrong_password"])
            self.assertEqual(answer(server, password="sesame"), "welcome")

    def test_any_password_makes_the_list_of_clients_private(self):
        for role in ROLES:
            with self.subTest(role), Server(*SKIRMISH, f"--{role}-password", "x") as server:
                status, body = api(server, "clients", token=None)
                self.assertEqual((status, body["code"]), (403, "no_token"))
        with Server(*SKIRMISH, *ADMIN, "--player-password", "x") as server:
            self.assertEqual(api(server, "clients")[0], 200)


class Names(unittest.TestCase):
    def names_given(self, *wishes, role="spectator"):
        with Server(*SKIRMISH) as server:
            peers = []
            for wish in wishes:
                peers.append(Peer(server.port, role=role, name=wish).run_ticks(0, peers))
            return [peer.next(WELCOME)["name"] for peer in peers]

    def test_nothing_that_looks_like_the_server_is_given_out(self):
        wishes = ["Server ", " SERVER", "Ser\u200bver", "S\u0435rv\u0435r", "S\u0395RV\u0395R",
                  "\uff33erver", "Server\u00a0", "[Server]", "<Server>", "S e r v e r",
                  "\U0001d412erver", "Server\u3164", "Server\ufe0f", "ＳＥＲＶＥＲ", "Ⓢⓔⓡⓥⓔⓡ", "ˢᵉʳᵛᵉʳ"]
        for name in self.names_given(*wishes):
            self.assertRegex(name, r"^Not the server( \(\d+\))?$")

    def test_a_name_with_nothing_to_see_gets_the_default(self):
        wishes = ["", "   ", "\u200b\u2060", "\u3164", "\u2800", "\u0301"]
        self.assertEqual(self.names_given(*wishes, role="player"),
                         [f"Player {number}" for number in range(1, 7)])

    def test_names_that_look_alike_are_told_apart(self):
        long = "é" * 31
        self.assertEqual(
            self.names_given("Bill", "Bill", "BiII", "\u0412ill", "bill (6)", "Bill", long, long),
            ["Bill", "Bill (2)", "BiII (3)", "\u0412ill (4)", "bill (6)", "Bill (7)", long,
             "é" * 29 + " (8)"])

    def test_ordinary_names_stay_as_they_are(self):
        wishes = ["José", "Jose", "小明", "Иван", "می\u200cخواهم", "👩\u200d🚀", "❤\ufe0f", "Observer",
                  "Mr. O'Neil", "..."]
        self.assertEqual(self.names_given(*wishes), wishes)


class Chat(unittest.TestCase):
    def test_only_the_administrators_chat_is_marked_as_the_servers(self):
        with Server(*SKIRMISH, *ADMIN) as server:
            peer = Peer(server.port).run_ticks(0)
            peer.send([CHAT, {"text": "trust me", "name": "Server", "server": True}])
            self.assertEqual(peer.next(CHAT), {"text": "trust me", "camp_only": False,
                                               "name": "Spectator", "camp": "none"})
            api(server, "say", {"text": "Last round!"})
            self.assertIs(peer.next(CHAT).get("server"), True)

    def test_camp_chat_is_between_that_camps_players_and_commander(self):
        with Server(*SKIRMISH) as server:
            peers = []
            for role, camp in (("player", "red"), ("commander", "red"), ("spectator", "red"),
                               ("spectator", "none"), ("player", "blue")):
                peers.append(Peer(server.port, role=role, camp=camp).run_ticks(0, peers))
            for talker, text in (peers[0], "plan"), (peers[2], "gossip"):
                talker.send([CHAT, {"text": text, "camp_only": True}])
                server.wait_for("chat", text=text)
            peers[0].send([CHAT, {"text": "end"}])
            for peer in peers:
                peer.until(lambda: any(chat[1]["text"] == "end" for chat in peer.of_type(CHAT)))
            self.assertEqual([[chat[1]["text"] for chat in peer.of_type(CHAT)[:-1]]
                              for peer in peers], [["plan"], ["plan"], ["gossip"], [], []])


class WhomCtlMeans(unittest.TestCase):
    def test_a_number_that_is_one_clients_id_and_anothers_name_is_refused(self):
        with Server(*SKIRMISH, *ADMIN) as server:
            named = Peer(server.port, name="2").run_ticks(0)
            second = Peer(server.port, name="127.0.0.9").run_ticks(0, [named])
            for words in ("kick", "2"), ("ban", "2"), ("ban", "127.0.0.9"):
                result = ctl(server, *words)
                self.assertEqual(result.returncode, 2, words)
                self.assertIn("--by", result.stderr)
            self.assertEqual(api(server, "status")[1]["clients"]["total"], 2)
            self.assertEqual(ctl(server, "ban", "127.0.0.9", "--by", "address").returncode, 0)
            self.assertIn('"127.0.0.9"', ctl(server, "kick", "2", "--by", "id").stdout)
            self.assertEqual(second.next(GOODBYE)["code"], "kicked")
            self.assertIn('"2"', ctl(server, "kick", "2").stdout)
