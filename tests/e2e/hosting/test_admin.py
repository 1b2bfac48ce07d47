"""salient ctl and salient health, the API under them, secrets, and clients behind a proxy."""

import json
import os
import tempfile
import unittest
from pathlib import Path

from listener import Listener
from peer import CHAT, GOODBYE, MATCH_START, NOTICE, REFUSAL, ROSTER, SNAPSHOT, WELCOME, Peer
from recordings import FIXTURES, PLAYBACK
from support import SALIENT, Server, run, wait_until
from web import TOKEN, WebSocket, api, ctl, drops, metrics, refusals, request

SKIRMISH = ("--scenario", "skirmish")
ADMINISTERED = (*SKIRMISH, "--admin-token", TOKEN)
CHANGES = {"kick": {"client": 1}, "ban": {"address": "127.0.0.1"}, "unban": {"address": "10.0.0.1"},
           "say": {"text": "x"}, "pause": {}, "resume": {}, "restart": {}, "drain": {},
           "scenario": {"scenario": "outpost"}}


def verdict_on(server, **hello):
    """The code of the refusal, or "welcome"."""
    return Peer(server.port, **hello).next(WELCOME, REFUSAL).get("code", "welcome")


class Commands(unittest.TestCase):
    def succeed(self, server, *words):
        result = ctl(server, *words)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_status_and_clients_say_who_is_there_in_plain_text(self):
        with Server(*ADMINISTERED) as server:
            Peer(server.port, role="player", camp="blue", name="\x1b[2J%s Zoë").run_ticks(2)
            status = json.loads(self.succeed(server, "status", "--json"))
            self.assertEqual((status["state"], status["match"]["scenario"], status["match"]["seed"],
                              status["clients"]["player"]), ("serving", "skirmish", 1, 1))
            self.assertIn("1 playing", self.succeed(server, "status"))
            self.assertRegex(self.succeed(server, "clients").splitlines()[1],
                             r"^ +1  player +blue  127\.0\.0\.1 +enet .*  \?\[2J%s Zoë$")

    def test_status_tells_a_warm_up_from_a_match(self):
        with Server(*ADMINISTERED, "--min-players", 1) as server:
            self.assertIn("as a warm-up", self.succeed(server, "status"))
            self.succeed(server, "restart")
            self.assertIs(api(server, "status")[1]["match"]["warm_up"], False)

    def test_kick_drops_one_client_by_id_or_by_name(self):
        with Server(*ADMINISTERED) as server:
            peers = [Peer(server.port, name=name).run_ticks(0) for name in ("Twin", "Twin", "A B")]
            self.assertEqual(ctl(server, "kick", 9).returncode, 1)
            self.succeed(server, "kick", 2, "--reason", "idle")
            self.succeed(server, "kick", "A B")
            self.assertEqual(peers[1].next(GOODBYE), {
                "code": "kicked", "reason": "An administrator has removed this client: idle"})
            self.assertEqual(peers[2].next(GOODBYE)["code"], "kicked")
            self.assertEqual([client["id"] for client in api(server, "clients")[1]["clients"]], [1])
            self.assertEqual(drops(server, "kicked"), 2)

    def test_a_ban_holds_on_both_transports_until_it_is_lifted_or_runs_out(self):
        with Server(*ADMINISTERED, "--ban", "127.0.9.0/24") as server:
            self.assertEqual(verdict_on(server, source="127.0.9.7"), "banned")
            offender = Peer(server.port, source="127.0.0.2").run_ticks(0)
            self.succeed(server, "ban", 1, "--reason", "spam")
            self.assertEqual(offender.next(GOODBYE)["reason"], "This address is banned: spam")
            with WebSocket(server.http_port, source="127.0.0.2", silent=True) as socket:
                self.assertEqual(socket.next(REFUSAL)["code"], "banned")
            self.assertEqual(verdict_on(server), "welcome")
            self.assertRegex(self.succeed(server, "bans"), r"127\.0\.0\.2 +no end  spam")
            self.assertIn("one of 127.0.9.0/24", ctl(server, "unban", "127.0.9.7").stderr)
            self.succeed(server, "unban", "127.0.0.2")
            self.assertEqual(verdict_on(server, source="127.0.0.2"), "welcome")

            self.assertIn("1 client has been dropped",
                          self.succeed(server, "ban", "127.0.0.2/31", "--seconds", 0.2))
            wait_until(lambda: len(api(server, "bans")[1]["bans"]) == 1, "the ban to run out")

    def test_say_comes_from_a_name_that_no_client_can_take(self):
        with Server(*ADMINISTERED) as server:
            peer = Peer(server.port, name="server")
            self.assertEqual(peer.next(WELCOME)["name"], "Not the server")
            self.succeed(server, "say", "Last", "round!")
            chat = peer.next(CHAT)
            self.assertEqual((chat["name"], chat["text"]), ("Server", "Last round!"))
            self.assertIn("at most 255 bytes", ctl(server, "say", "x" * 256).stderr)

    def test_a_paused_match_stands_still_but_stays_healthy_and_takes_newcomers(self):
        with Server(*ADMINISTERED) as server:
            peer = Peer(server.port).run_ticks(2)
            self.succeed(server, "pause")
            self.assertEqual(peer.next(NOTICE)["code"], "paused")
            tick = api(server, "status")[1]["match"]["tick"]
            newcomer = Peer(server.port, role="player", name="Late", budget=2000)
            self.assertEqual(newcomer.next(NOTICE)["code"], "paused")
            newcomer.until(lambda: len(newcomer.of_type(SNAPSHOT)) > 3, [peer])
            self.assertEqual(peer.next(ROSTER)["members"][0]["name"], "Late")
            self.assertEqual((newcomer.world.tick, request(server.http_port, "/healthz")[0]),
                             (tick, 200))
            self.succeed(server, "resume")
            self.assertEqual(peer.next(NOTICE)["code"], "resumed")
            newcomer.alive([peer])

    def test_restart_keeps_the_scenario_even_one_that_was_asked_for(self):
        with Server(*ADMINISTERED, "--scenario", "conquest", "--matches", 1) as server:
            peer = Peer(server.port, role="player", camp="blue")
            peer.next(MATCH_START)
            self.succeed(server, "pause")
            self.assertEqual(self.succeed(server, "restart"),
                             "Match 2 has started: skirmish on skirmish.\n")
            server.wait_for("match_start", match=2, seed=2)
            mistyped = ctl(server, "scenario", "outpots")
            self.assertEqual((mistyped.returncode, "outpost" in mistyped.stderr), (2, True))
            os.mkfifo(server.scenario_path)
            self.assertIn("a pipe", ctl(server, "scenario", server.scenario_path).stderr)
            self.succeed(server, "scenario", "outpost")
            self.succeed(server, "restart")
            starts = [peer.next(MATCH_START) for _ in range(3)]
            self.assertEqual([(start["match"], start["scenario"]) for start in starts],
                             [(2, "skirmish"), (3, "outpost"), (4, "outpost")])
            peer.alive()

    def test_a_chosen_file_is_played_again_and_a_bad_edit_of_it_is_reported(self):
        with Server(*ADMINISTERED, "--speed", 20) as server:
            server.scenario_path.write_text(
                "extends: skirmish\nname: mine\nmatch: {time_limit_s: 1}")
            self.succeed(server, "scenario", server.scenario_path, "--stay")
            server.wait_for("match_start", match=3, scenario="mine")
            server.scenario_path.write_text("tank: {hp: none}")
            said = wait_until(lambda: ctl(server, "restart").stdout, "a moment between setups")
            self.assertRegex(said, "mine on .* last good version .*tank.hp")

    def test_a_replay_is_watched_paused_and_stopped_in_the_same_way(self):
        with Listener("replay", "play", FIXTURES / "1-players.salient",
                      "--admin-token", TOKEN) as server:
            server.admin_port = server.http_port
            peer = Peer(server.port).run_ticks(2)
            self.assertEqual(metrics(server)['salient_clients{role="spectator"}'], 1)
            self.assertEqual(api(server, "restart", {})[1]["code"], "not_possible")
            self.succeed(server, "pause")
            peer.until(lambda: peer.of_type(PLAYBACK)[-1][1]["paused"])
            self.succeed(server, "drain")
            self.assertEqual(peer.next(GOODBYE)["code"], "shutdown")

    def test_health_and_ctl_find_the_server_by_its_own_environment(self):
        with Server(*ADMINISTERED, "--admin-port", 0, "--admin-bind", "127.0.0.1") as server:
            env = {"SALIENT_BIND": "0.0.0.0", "SALIENT_ADMIN_PORT": str(server.admin_port),
                   "SALIENT_ADMIN_TOKEN": TOKEN + "\n", "SALIENT_PORT": "tcp://127.0.0.1:1",
                   "http_proxy": "http://127.0.0.1:1"}
            self.assertEqual(run(SALIENT, "health", env=env).stdout, "ok\n")
            self.assertEqual(run(SALIENT, "health", "--ready", env=env).stdout, "ready\n")
            self.assertEqual(run(SALIENT, "ctl", "status", env=env).returncode, 0)
            astray = run(SALIENT, "ctl", "status", "--http-port", server.http_port, env=env)
            self.assertIn("only on the admin port", astray.stderr)
            statuses = [[request(port, path)[0] for port in (server.http_port, server.admin_port)]
                        for path in ("/", "/metrics", "/api/status", "/healthz")]
            self.assertEqual(statuses, [[200, 404], [404, 200], [404, 401], [200, 200]])
            with WebSocket(server.admin_port) as socket:
                self.assertEqual(socket.status, 404)
        gone = run(SALIENT, "health", env=env)
        self.assertEqual((gone.returncode, "no server answered" in gone.stderr), (1, True))

    def test_a_body_that_makes_no_sense_is_refused_with_its_cause(self):
        cases = [("say", b"{", "not JSON"), ("say", b"[]", "JSON object"), ("say", {}, "text"),
                 ("say", {"text": 7}, "string"), ("say", b'{"text": "\xff"}', "not JSON"),
                 ("say", b"[" * 2000, "not JSON"), ("kick", {"client": [1]}, "an id or a name"),
                 ("ban", {"address": "1.2.3.4", "secs": 5}, "secs"), ("ban", {}, "either"),
                 ("ban", {"address": "1.2.3.4/33"}, "not an address"),
                 ("pause", {"for": 12}, "no such key: for"),
                 ("drain", {"seconds": -1}, "above 0"), ("drain", {"seconds": 1e300}, "at most")]
        with Server(*ADMINISTERED) as server:
            for route, body, cause in cases:
                status, answer = api(server, route, body)
                self.assertEqual((status, cause in answer["reason"]), (400, True), answer)
            self.assertEqual([api(server, route)[0] for route in ("pause", "nothing")], [405, 404])
            self.assertEqual(api(server, "status")[1]["state"], "serving")

    def test_metrics_follow_the_clients_and_their_traffic(self):
        with Server(*SKIRMISH, "--soldiers", 300) as server, WebSocket(server.http_port) as socket:
            socket.next(SNAPSHOT)
            player = Peer(server.port, role="player", budget=2000).run_ticks(45)
            player.until(lambda: metrics(server)["salient_unrepaired_snapshots_total"] > 0)
            now = metrics(server)
        roles = "spectator", "player", "commander"
        self.assertEqual([now[f'salient_clients{{role="{role}"}}'] for role in roles], [1, 1, 0])
        self.assertTrue(500 < now['salient_units{kind="soldier"}'] <= 600)
        self.assertGreaterEqual(now["salient_tick_seconds_count"], 45)
        traffic = [f'salient_{way}_bytes_total{{transport="{transport}"}}'
                   for way in ("sent", "received") for transport in ("enet", "websocket")]
        for name in (*traffic, "salient_lost_packets_total", "salient_deferred_updates_total",
                     "salient_round_trip_seconds_sum", "process_resident_memory_bytes"):
            self.assertGreater(now[name], 0, name)


class Secrets(unittest.TestCase):
    def file_with(self, content):
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "secret"
        path.write_bytes(content)
        return path

    def test_without_a_token_nothing_can_be_changed_and_nothing_private_is_shown(self):
        with Server(*SKIRMISH) as server:
            peer = Peer(server.port).run_ticks(0)
            for route, body in CHANGES.items():
                self.assertEqual(api(server, route, body)[1]["code"], "no_token", route)
            self.assertIsNone(api(server, "status", token=None)[1]["match"]["seed"])
            self.assertIsNone(api(server, "clients", token=None)[1]["clients"][0]["address"])
            self.assertEqual(api(server, "bans")[0], 403)
            peer.run_ticks(4)

    def test_wrong_tokens_are_slowed_for_that_address_alone_and_never_logged(self):
        with Server(*ADMINISTERED) as server:
            for route, body in CHANGES.items():
                self.assertEqual(api(server, route, body, token=None)[0], 401, route)
            guesses = [api(server, "pause", {}, token=TOKEN[:-1], source="127.0.0.2")[0]
                       for _ in range(40)]
            self.assertEqual((guesses[:10], set(guesses)), ([401] * 10, {401, 429}))
            self.assertEqual(refusals(server, "too_many_guesses"), guesses.count(429))
            self.assertEqual(api(server, "status")[1]["state"], "serving")
        self.assertNotIn(TOKEN[:-1], str(server.log))

    def test_wrong_passwords_are_slowed_too_and_lock_no_administrator_out(self):
        with Server(*ADMINISTERED, "--player-password", "sesame") as server:
            codes = [verdict_on(server, role="player", password=f"sesame{i}") for i in range(30)]
            self.assertEqual((codes[:10], set(codes)),
                             (["wrong_password"] * 10, {"wrong_password", "too_many_guesses"}))
            self.assertEqual(verdict_on(server, role="player", password="sesame",
                                        source="127.0.0.2"), "welcome")
            self.assertEqual(api(server, "status")[0], 200)
        self.assertNotIn("sesame", str(server.log))

    def test_files_are_read_as_editors_save_them(self):
        files = {"spectator": "\ufeffwätch it\r\n".encode(), "player": "play\r\n".encode("utf-16"),
                 "commander": b"\n  lead \n\n"}
        flags = [word for role, content in files.items()
                 for word in (f"--{role}-password-file", self.file_with(content))]
        with Server(*SKIRMISH, *flags, "--admin-token-file", self.file_with(TOKEN.encode()),
                    env={"SALIENT_ADMIN_TOKEN": "the-flag-wins"}) as server:
            for role, password in zip(files, ("wätch it", "play", "lead")):
                self.assertEqual(verdict_on(server, role=role), "wrong_password")
                self.assertEqual(verdict_on(server, role=role, password=password), "welcome")
            self.assertEqual(api(server, "status")[0], 200)

    def test_a_bad_secret_stops_the_server_and_is_not_quoted(self):
        files = {b"\n": "is empty", b"hush\nhush\n": "line 2", b"hush\xff": "not UTF-8",
                 b"hush hush": "no spaces", b"hush" * 64: "255 bytes"}
        cases = [(("--admin-token-file", self.file_with(content)), cause)
                 for content, cause in files.items()]
        cases += [(("--player-password-file", "/no/such/file"), "cannot open"),
                  (("--admin-token", "hush", "--admin-token-file", "x"), "either")]
        for flags, cause in cases:
            result = run(SALIENT, "serve", "--port", 0, "--http-port", 0, *flags)
            self.assertEqual((result.returncode, cause in result.stderr, "hush" in result.stderr),
                             (2, True, False), result.stderr)


class Proxies(unittest.TestCase):
    def test_limits_and_bans_go_by_the_address_that_a_trusted_proxy_gives(self):
        def join(*forwarded, source="127.0.0.2"):
            headers = [f"X-Forwarded-For: {value}" for value in forwarded]
            socket = self.enterContext(WebSocket(server.http_port, headers, source=source))
            return socket.next(WELCOME, REFUSAL).get("code", "welcome")

        with Server(*ADMINISTERED, "--trusted-proxy", "127.0.0.2", "--max-clients-per-ip", 1,
                    "--ban", "192.0.2.66") as server:
            self.assertEqual([join("192.0.2.1"), join("192.0.2.2"), join("192.0.2.3, 192.0.2.1")],
                             ["welcome", "welcome", "address_full"])
            self.assertEqual(join("192.0.2.4", "192.0.2.66"), "banned")
            self.assertEqual(join("x" * 6000 + ", 192.0.2.66"), "banned")
            self.assertEqual([join("2001:db8::1"), join("2001:db8::2")],
                             ["welcome", "address_full"])
            self.assertEqual(join("192.0.2.66", source="127.0.0.3"), "welcome")
            self.assertEqual([client["address"] for client in api(server, "clients")[1]["clients"]],
                             ["192.0.2.1", "192.0.2.2", "2001:db8::1", "127.0.0.3"])
