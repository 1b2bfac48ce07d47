"""The benchmarks of the host: real servers, relays and clients, all on loopback."""

import contextlib
import json
import os
import socket
import statistics
import subprocess
import threading
import time
import urllib.request
from pathlib import Path

import msgpack

import chromium
from listener import Listener
from proxy import LossyProxy
from sample_clients import Clients
from support import BIN, CLIENT, PATIENCE_S, clean_environment, wait_until
from web_client import choose_camp

TICK_RATE = 30
ROOM = ("--max-clients", 4063)
ENDLESS = ("--seed", 1, "--set", "camps.red.tickets=100000", "--set", "camps.blue.tickets=100000")


def row(work, measure, target, figure, met):
    return {"work": work, "measure": measure, "target": target, "figure": figure, "met": met}


class Reading:
    """A server's metrics and CPU time at one moment."""

    def __init__(self, server):
        address = f"http://127.0.0.1:{server.http_port}/metrics"
        with urllib.request.urlopen(address, timeout=PATIENCE_S) as answer:
            lines = answer.read().decode().splitlines()
        self.at_s = time.monotonic()
        self.cpu_s = sum(int(task.read_text().split()[0]) for task in
                         Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")) / 1e9
        self.values = {name: float(value) for name, _, value in
                       (line.rpartition(" ") for line in lines if not line.startswith("#"))}

    def __getitem__(self, prefix):
        return sum(value for name, value in self.values.items() if name.startswith(prefix))


class Span:
    """What happened between two readings."""

    def __init__(self, before, after):
        self.before, self.after = before, after
        self.seconds = after.at_s - before.at_s
        self.load = (after.cpu_s - before.cpu_s) / self.seconds

    def __getitem__(self, prefix):
        return self.after[prefix] - self.before[prefix]

    @property
    def hertz(self):
        return self["salient_tick_seconds_count"] / self.seconds

    @property
    def keeps_time(self):
        return self.hertz >= 0.995 * TICK_RATE and self["salient_stalls_total"] == 0

    def worst_lateness_s(self):
        """The bound of the first bucket that holds every tick."""
        name = "salient_tick_lateness_seconds"
        bounds = sorted((key.split('"')[1] for key in self.after.values
                         if key.startswith(f"{name}_bucket")), key=float)
        return next(float(bound) for bound in bounds
                    if self[f'{name}_bucket{{le="{bound}"}}'] == self[f"{name}_count"])


def watch(server, seconds):
    before = Reading(server)
    time.sleep(seconds)
    return Span(before, Reading(server))


@contextlib.contextmanager
def swarm(server, clients, seconds, *flags, encrypted=False):
    words = [CLIENT, "swarm", server.invitation if encrypted else server.address, "--json",
             "--clients", clients, "--seconds", seconds, *flags]
    with subprocess.Popen([str(word) for word in words], stdout=subprocess.PIPE,
                          env=clean_environment()) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_clients(server, count):
    wait_until(lambda: time.sleep(0.25) or Reading(server)["salient_clients"] >= count,
               f"{count} clients")


def summary_of(process):
    return json.loads(process.communicate(timeout=300)[0])


def share_of_snapshots(summary, rate):
    """Of the worst-served client. One that never joined, or was dropped, got none."""
    all_there = summary["connected"] == summary["clients"] and summary["dropped"] == 0
    return min(summary["min_snapshots_per_s"] / rate, 1) if all_there else 0


def kind(encrypted):
    return "encrypted clients" if encrypted else "clients"


def cost_of_clients(encrypted=False):
    """The three measurements take turns, three times, so that a noisy machine slows them all."""
    ratios, costs, bare_costs = [], [], []
    with Listener("serve", *ENDLESS, "--max-clients", 1000) as server:
        time.sleep(20)  # Until the camps have met.
        for _ in range(3):
            time.sleep(1)
            idle = watch(server, 3)
            with swarm(server, 1000, 9, encrypted=encrypted) as clients:
                wait_for_clients(server, 1000)
                time.sleep(1)
                busy = watch(server, 6)
                assert share_of_snapshots(summary_of(clients), 15) > 0.95
            datagrams = busy["salient_snapshot_packets_total"]
            size = round(busy["salient_sent_bytes_total"] / datagrams)
            bare_costs.append(float(subprocess.check_output(
                [BIN / "bench_sendto", "1000", "15", str(size), "4"])))
            costs.append((busy.load - idle.load) * busy.seconds * 1e6 / datagrams)
            ratios.append(costs[-1] / bare_costs[-1])
    ratio = statistics.median(ratios)
    middle = ratios.index(ratio)
    most = 3 if encrypted else 2.2
    yield row(f"conquest, 1,000 {kind(encrypted)}", "extra CPU against bare sendto",
              f"at most {most}x",
              f"{ratio:.2f}x ({costs[middle]:.1f} against {bare_costs[middle]:.1f} us a snapshot)",
              ratio <= most)


def delivery_rows(work, share, span, loads):
    yield row(work, "snapshots of the worst-served client", "at least 99%", f"{share:.1%}",
              share >= 0.99)
    yield row(work, "tick rate", "30 Hz", f"{span.hertz:.1f} Hz, on {loads} of a core",
              span.keeps_time)


def one_full_server(encrypted=False):
    with Listener("serve", *ENDLESS, *ROOM) as server, \
            swarm(server, 4000, 30, encrypted=encrypted) as clients:
        wait_for_clients(server, 4000)
        span = watch(server, 28)
        share = share_of_snapshots(summary_of(clients), 15)
    memory_mb = span.after["process_resident_memory_bytes"] / 1e6
    yield from delivery_rows(f"conquest, 4,000 {kind(encrypted)}", share, span,
                             f"{memory_mb:.0f} MB and {span.load:.0%}")


def sizing():
    for scenario, count in ("conquest", 0), ("conquest", 250), ("conquest", 1000), ("legion", 0):
        with Listener("serve", "--scenario", scenario, "--seed", 1, *ROOM) as server, \
                swarm(server, count, 90) if count else contextlib.nullcontext():
            time.sleep(30)  # Until the camps have met.
            span = watch(server, 15)
        yield row(f"{scenario}, {count:,} spectators", "core, memory and bytes sent", "keeps time",
                  f"{span.load:.1%}, {span.after['process_resident_memory_bytes'] / 2 ** 20:.0f} "
                  f"MiB, {8e-6 * span['salient_sent_bytes_total'] / span.seconds:.1f} Mbit/s",
                  span.keeps_time and span.after["salient_clients"] == count)


def two_relays():
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(Listener("serve", *ENDLESS))
        relays = [stack.enter_context(Listener("relay", server.address, *ROOM)) for _ in range(2)]
        swarms = [stack.enter_context(swarm(relay, 3000, 45, "--rate", 5)) for relay in relays]
        for relay in relays:
            wait_for_clients(relay, 3000)
        before = [Reading(relay) for relay in relays]
        span = watch(server, 35)
        loads = [Span(reading, Reading(relay)).load for reading, relay in zip(before, relays)]
        share = min(share_of_snapshots(summary_of(clients), 5) for clients in swarms)
    yield from delivery_rows("conquest, 6,000 clients, two relays", share, span,
                             f"{span.load:.0%} + {loads[0]:.0%} + {loads[1]:.0%}")


def own_areas():
    with Listener("serve", "--scenario", "legion", "--seed", 1, "--max-clients", 1000) as server, \
            swarm(server, 1000, 32, "--own-area", 100) as clients:
        wait_for_clients(server, 1000)
        span = watch(server, 30)
        share = share_of_snapshots(summary_of(clients), 15)
    work = "legion, 1,000 clients, 100 m each"
    deferred = span.after["salient_deferred_updates_total"]
    yield from delivery_rows(work, share, span, f"{span.load:.0%}")
    yield row(work, "deferred updates", "none", f"{deferred:.0f}", deferred == 0)


def frame(message):
    payload = msgpack.packb(message)
    return bytes([0x82, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def keep_talking(connection):
    with contextlib.suppress(OSError):
        while True:
            connection.sendall(frame([3, {"rate": 30}]))
            time.sleep(1)


def deaf_websocket(server):
    """A spectator that never reads, but talks, so that it is not merely taken for lost."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", server.http_port))
    connection.sendall(b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
                       b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                       b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
    assert b" 101 " in connection.recv(4096)
    connection.sendall(frame([1, {"protocol": 1}]))
    threading.Thread(target=keep_talking, args=[connection], daemon=True).start()
    return connection


def rush_rows(server, encrypted=False):
    before = Reading(server)
    with swarm(server, 1000, 5, "--join-at-once", 1000, "--timeout", 10,
               encrypted=encrypted) as clients:
        summary = summary_of(clients)
    lateness_s = Span(before, Reading(server)).worst_lateness_s()
    work = f"conquest, 1,000 {kind(encrypted)} joining at once"
    yield row(work, "the last holds the world", "within 10 s", f"{summary['max_join_s']:.1f} s",
              summary["connected"] == 1000 and summary["max_join_s"] <= 10)
    yield row(work, "the latest tick", "at most 100 ms late", f"under {lateness_s * 1000:.0f} ms",
              lateness_s <= 0.1)


def rush():
    too_slow = 'salient_drops_total{reason="too_slow"}'
    with Listener("serve", *ENDLESS, "--max-clients", 1001) as server, deaf_websocket(server):
        time.sleep(15)
        before = Reading(server)
        yield from rush_rows(server)
        queued = 0
        while not (after := Reading(server))[too_slow] and after.at_s - before.at_s < 120:
            queued = max(queued, after["salient_largest_backlog_bytes"])
            time.sleep(0.5)
    work = "conquest, 1,000 clients joining at once"
    dropped = after[too_slow]
    yield row(work, "queued for one that stops reading", "capped",
              f"{queued / 1024:.0f} KiB at most" + ", then dropped" * int(dropped),
              dropped == 1 and queued <= 2 ** 20)


def encrypted_cost():
    return cost_of_clients(encrypted=True)


def encrypted_full_server():
    return one_full_server(encrypted=True)


def encrypted_rush():
    with Listener("serve", *ENDLESS, "--max-clients", 1000) as server:
        time.sleep(15)
        yield from rush_rows(server, encrypted=True)


def encrypted_move():
    """A proxy gives a player a new address, five times, and the old one goes dead."""
    gaps_s = []
    with Listener("serve", *ENDLESS) as server, LossyProxy(server.port, 0, 0.025, 0, 0) as proxy, \
            Clients().terminal("dump", server.invitation_at(proxy.address),
                               "--role", "player") as player:
        for host in range(2, 7):
            player.run_ticks(45)
            moved_s = time.monotonic()
            proxy.move(f"127.0.0.{host}")
            server.wait_for("moved")
            player.run_ticks(2)
            gaps_s.append(time.monotonic() - moved_s)
    yield row("an encrypted player whose address changes", "has snapshots again", "within 3 s",
              f"{max(gaps_s):.1f} s at worst, with a round trip of 50 ms", max(gaps_s) <= 3)


FRAME_TIMES = """new Promise((done) => {
    const times = [];
    const note = (now) => (times.push(now) < 2 || now - times[0] < 10000
        ? requestAnimationFrame(note) : done(times.slice(1).map((time, i) => time - times[i])));
    requestAnimationFrame(note);
})"""


def frame_rates(hour, camp, *flags):
    """Chromium draws without a GPU here, and shares the machine with the server."""
    with Listener("serve", "--scenario", "legion", "--seed", 1, *flags) as server, \
            contextlib.closing(chromium.Chromium()) as program, \
            chromium.Page(program, f"http://127.0.0.1:{server.http_port}/",
                          size=(1280, 720)) as page:
        page.wait_for("app.battlefield?.terrain && app.battlefield.scene.tick > 600")
        if camp:
            choose_camp(page, camp)
            page.wait_for("app.battlefield.fog !== null")
        work = f"legion in the browser, by {hour}" + ", with fog" * bool(camp)
        for view, zoom in ("all of it", 0), ("160 m across", 8), ("365 m across", 3.5):
            page.evaluate(f"app.camera.zoomTo({zoom})")
            time.sleep(3)
            frames_ms = sorted(page.evaluate(f"await {FRAME_TIMES}"))
            rate = 1000 / statistics.mean(frames_ms)
            yield row(work, view, "smooth: 30 frames a second",
                      f"{rate:.0f}, and 99% within {frames_ms[len(frames_ms) * 99 // 100]:.0f} ms",
                      rate >= 30)


def browser():
    for camp in None, "red":
        yield from frame_rates("day", camp)
        yield from frame_rates("night", camp, "--set", "daylight.day_s=0")


def full_state(entity):
    """Only what a client needs to draw it, as small whole numbers."""
    return [entity["id"], 1, 1, round(entity["x"] * 8), round(entity["y"] * 8),
            round(entity["heading"] * 128 / 360) % 128, entity["hp"], 1, entity["shots"]]


def snapshot_size():
    for scenario, speed, seconds in ("conquest", 10, 240), ("legion", 1, 30):
        with Listener("serve", "--scenario", scenario, "--seed", 1, "--speed", speed) as server, \
                open(os.memfd_create("dump"), "w+b") as dump:
            subprocess.run([CLIENT, "dump", server.address, "--count", str(15 * seconds)],
                           stdout=dump, check=True)
            sent = Reading(server)["salient_sent_bytes_total"]
            dump.seek(0)
            states = [json.loads(line)["entities"] for index, line in enumerate(dump)
                      if index % 15 == 0]
        entities = 15 * sum(map(len, states))
        plain = 15 * sum(len(msgpack.packb([full_state(entity) for entity in state]))
                         for state in states)
        yield row(f"{scenario}, one spectator", "bytes sent, against full-state arrays", "fewer",
                  f"{sent / entities:.2f} against {plain / entities:.1f} an entity a snapshot",
                  sent < plain)


BENCHMARKS = [cost_of_clients, one_full_server, sizing, two_relays, own_areas, rush, encrypted_cost,
              encrypted_full_server, encrypted_rush, encrypted_move, browser, snapshot_size]
