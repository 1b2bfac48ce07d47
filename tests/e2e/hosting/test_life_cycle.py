"""How a server stops, drains, stalls and changes matches, and whom its output can hold up."""

import fcntl
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from peer import CHAT, GOODBYE, MATCH_END, MATCH_START, NOTICE, REFUSAL, WELCOME, Peer
from support import PATIENCE_S, SALIENT, Server, clean_environment, run, wait_until
from web import TOKEN, WebSocket, api, ctl, metrics, request

SKIRMISH = ("--scenario", "skirmish", "--admin-token", TOKEN)


def lasting(seconds):
    return "--set", f"match.time_limit_s={seconds}"


def take_lease(file):
    try:
        return fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_WRLCK) == 0
    except BlockingIOError:
        return False


class Stopping(unittest.TestCase):
    def test_sigterm_closes_the_recording_and_waits_for_no_client(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        with Server(*SKIRMISH, "--record", folder) as server, WebSocket(server.http_port) as deaf:
            deaf.next(WELCOME)
            Peer(server.port).run_ticks(20)
            began = time.monotonic()
            self.assertEqual(server.stop(), 0)
            print(f"SIGTERM took {time.monotonic() - began:.2f} s")
            self.assertEqual(deaf.next(GOODBYE)["code"], "shutdown")
            server.wait_for("recorded")
        verified = run(SALIENT, "replay", "verify", *folder.iterdir())
        self.assertEqual((verified.returncode, verified.stderr), (0, ""))

    def test_a_draining_server_is_not_ready_and_takes_only_players_who_resume(self):
        with Server(*SKIRMISH, "--drain-timeout", 600) as server:
            peer = Peer(server.port, role="player")
            token = peer.next(WELCOME)["resume"]
            server.process.terminate()
            self.assertEqual(peer.next(NOTICE)["code"], "draining")
            self.assertEqual([request(server.http_port, path) for path in ("/healthz", "/readyz")],
                             [(200, "ok\n"), (503, "draining\n")])
            self.assertEqual(Peer(server.port).next(REFUSAL)["code"], "draining")
            Peer(server.port, role="player", resume=token).alive()

    def test_a_drain_ends_at_its_timeout_or_a_second_signal_even_if_paused(self):
        for timeout, signals in (0.3, 1), (600, 2):
            with Server(*SKIRMISH, "--drain-timeout", timeout) as server:
                api(server, "pause", {})
                server.process.terminate()
                server.wait_for("draining")
                if signals == 2:
                    self.assertEqual(api(server, "restart", {})[1]["code"], "draining")
                    server.process.terminate()
                self.assertEqual(server.process.wait(PATIENCE_S), 0)
            self.assertNotIn("match_end", [entry["event"] for entry in server.log])

    def test_a_drain_by_signal_or_by_ctl_lets_the_match_finish(self):
        for drain in lambda: server.process.terminate(), lambda: ctl(server, "drain"):
            with Server(*SKIRMISH, *lasting(20), "--speed", 20, "--drain-timeout", 600) as server:
                peer = Peer(server.port).run_ticks(2)
                drain()
                self.assertEqual(peer.next(GOODBYE)["code"], "shutdown")
                peer.until(lambda: peer.disconnected)
                self.assertEqual(server.process.wait(PATIENCE_S), 0)
            self.assertEqual(peer.of_type(MATCH_END)[-1][1]["tick"], 600)
            events = [entry["event"] for entry in server.log]
            self.assertEqual(events.count("match_start"), events.count("match_end"))


class Stalls(unittest.TestCase):
    def test_after_sigstop_for_10_s_there_is_no_burst_of_catching_up(self):
        def tick():
            return api(server, "status")[1]["match"]["tick"]

        with Server(*SKIRMISH) as server:
            began = time.monotonic()
            before = tick()
            server.process.send_signal(signal.SIGSTOP)
            try:
                time.sleep(10)
            finally:
                server.process.send_signal(signal.SIGCONT)
            self.assertEqual(request(server.http_port, "/healthz")[0], 200)
            Peer(server.port).run_ticks(15)
            played = tick() - before
            running_s = time.monotonic() - began - 10
            print(f"{played} ticks in the {running_s:.2f} s that it was not stopped")
            # A slow machine can only play fewer. Six are the lateness that is made good.
            self.assertLessEqual(played, running_s * 30 + 8)
            now = metrics(server)
            self.assertTrue(now["salient_stalls_total"] and now["salient_late_ticks_total"])

    def test_a_match_that_is_slow_to_set_up_holds_up_no_probe_client_or_signal(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        slow = folder / "slow.map"
        slow.write_text("type octile\nheight 64\nwidth 64\nmap\n" + ("." * 64 + "\n") * 64)
        with Server(*SKIRMISH, *lasting(1), "--map", slow, "--speed", 10) as server:
            peer = Peer(server.port).run_ticks(0)
            # Whoever opens a leased file waits, as on a slow disk, and its holder gets SIGIO.
            handler = signal.signal(signal.SIGIO, signal.SIG_IGN)
            self.addCleanup(signal.signal, signal.SIGIO, handler)
            with open(slow, "rb") as leased:
                wait_until(lambda: take_lease(leased), "the server to close the map")
                wait_until(lambda: fcntl.fcntl(leased, fcntl.F_GETLEASE) != fcntl.F_WRLCK,
                           "the server to open the map")
                seen = len(peer.messages)
                peer.until(lambda: len(peer.messages) > seen + 5)
                self.assertEqual(request(server.http_port, "/healthz")[0], 200)
                self.assertEqual(api(server, "restart", {})[1]["code"], "busy")
                self.assertEqual(server.stop(), 0)

    def test_sigterm_is_heard_while_the_first_match_is_loading(self):
        pipe = Path(self.enterContext(tempfile.TemporaryDirectory())) / "pipe"
        os.mkfifo(pipe)
        with subprocess.Popen([SALIENT, "serve", "--scenario", pipe],
                              env=clean_environment()) as process, open(pipe, "wb"):
            process.terminate()
            self.assertEqual(process.wait(PATIENCE_S), 0)


class Output(unittest.TestCase):
    def serve(self, redirection, **pipes):
        """Without a log to read its ports from, it is given one that was free just now."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        words = [SALIENT, "serve", *SKIRMISH, "--port", "0", "--http-port", str(port), "--speed",
                 "30", "--trace", "-", "--trace-every", "1"]
        process = subprocess.Popen(["sh", "-c", f'exec "$@" {redirection}', "sh", *words],
                                   env=clean_environment(), **pipes)
        self.enterContext(process)
        self.addCleanup(process.kill)
        process.admin_port = port
        wait_until(lambda: run(SALIENT, "health", "--http-port", port).returncode == 0, "health")
        return process

    def assert_serves_and_stops(self, process):
        with WebSocket(process.admin_port) as client:
            client.next(MATCH_START)
            api(process, "say", {"text": "still here"})
            self.assertEqual(client.next(CHAT)["text"], "still here")
            ticks = metrics(process)["salient_tick_seconds_count"]
            wait_until(lambda: metrics(process)["salient_tick_seconds_count"] > ticks + 60, "ticks")
        process.terminate()
        self.assertEqual(process.wait(PATIENCE_S), 0)

    def test_descriptors_that_were_closed_from_the_start(self):
        self.assert_serves_and_stops(self.serve("<&- >&- 2>&-"))

    def test_a_reader_that_has_gone(self):
        process = self.serve("2>&1", stdout=subprocess.PIPE)
        process.stdout.close()
        self.assert_serves_and_stops(process)

    def test_readers_that_never_read(self):
        process = self.serve("", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        for _ in range(2000):
            api(process, "say", {"text": "x" * 255})
        self.assertGreater(metrics(process)["salient_log_lines_left_out_total"], 0)
        self.assert_serves_and_stops(process)
        self.assertEqual(json.loads(process.stdout.readline())["tick"], 0)
