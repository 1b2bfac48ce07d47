"""A UDP proxy on loopback that loses, delays, duplicates and so reorders datagrams, both ways."""

import heapq
import itertools
import random
import selectors
import socket
import threading
import time


class LossyProxy:
    """A context manager. `loss`, `delay_s`, `jitter_s` and `duplication` can change as it runs.

    So can `loses`: None, or a function of a datagram and whether it is on its way up."""

    def __init__(self, server_port, loss=0.1, delay_s=0.05, jitter_s=0.025, duplication=0.03,
                 seed=1):
        self.loss, self.duplication = loss, duplication
        self.delay_s, self.jitter_s = delay_s, jitter_s
        self.loses = None
        self.largest = 0
        self.dropped = 0
        self.bytes_down = 0
        self._server = ("127.0.0.1", server_port)
        self._random = random.Random(seed)
        self._selector = selectors.DefaultSelector()
        self._front = self._open(None)
        self.port = self._front.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self._backs = {}
        self._waiting = []
        self._order = itertools.count()
        self._running = True
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _open(self, client):
        opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        opened.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        opened.bind(("127.0.0.1", 0))
        self._selector.register(opened, selectors.EVENT_READ, client)
        return opened

    def _take(self, receiver, client):
        data, sender = receiver.recvfrom(65536)
        self.largest = max(self.largest, len(data))
        if client:
            self.bytes_down += len(data) + 28
        elif sender not in self._backs:
            self._backs[sender] = self._open(sender)
        route = (self._front, client) if client else (self._backs[sender], self._server)
        loses = self.loses
        if loses and loses(data, not client):
            return
        for _ in range(1 + (self._random.random() < self.duplication)):
            if self._random.random() < self.loss:
                self.dropped += 1
                continue
            due = time.monotonic() + self.delay_s + self._random.uniform(-1, 1) * self.jitter_s
            heapq.heappush(self._waiting, (due, next(self._order), data, route))

    def _run(self):
        while self._running:
            wait = self._waiting[0][0] - time.monotonic() if self._waiting else 0.02
            for key, _ in self._selector.select(min(max(wait, 0), 0.02)):
                self._take(key.fileobj, key.data)
            while self._waiting and self._waiting[0][0] <= time.monotonic():
                _, _, data, (sender, destination) = heapq.heappop(self._waiting)
                sender.sendto(data, destination)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._running = False
        self._thread.join()
        for opened in [self._front, *self._backs.values()]:
            opened.close()
        self._selector.close()
