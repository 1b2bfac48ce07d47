"""What other people's HTTP and WebSocket libraries expect of a server."""

import http.client
import unittest

from peer import GOODBYE, HELLO, REFUSAL, WELCOME
from siege import read_to_end
from support import PATIENCE_S, Server
from web import TOKEN, WebSocket, connect, ctl, metrics

SKIRMISH = ("--scenario", "skirmish", "--admin-token", TOKEN)
NORMAL_CLOSE = b"\x88\x02\x03\xe8"


class Closing(unittest.TestCase):
    def test_every_ending_by_the_server_has_a_normal_close_frame_last(self):
        with Server(*SKIRMISH) as server, WebSocket(server.http_port, silent=True) as refused, \
                WebSocket(server.http_port, name="kicked") as kicked, \
                WebSocket(server.http_port) as leaving, WebSocket(server.http_port) as staying:
            refused.send([HELLO, {"protocol": 99}])
            self.assertEqual(refused.next(REFUSAL)["code"], "wrong_protocol")
            self.assertEqual(refused.rest(), NORMAL_CLOSE)
            for client in kicked, leaving, staying:
                client.next(WELCOME)
            ctl(server, "kick", "kicked")
            self.assertEqual(kicked.next(GOODBYE)["code"], "kicked")
            self.assertEqual(kicked.rest(), NORMAL_CLOSE)
            leaving.send([GOODBYE, {}])
            self.assertEqual(leaving.rest()[-4:], NORMAL_CLOSE)
            server.stop()
            self.assertEqual(staying.next(GOODBYE)["code"], "shutdown")
            self.assertEqual(staying.rest(), NORMAL_CLOSE)

    def test_a_clients_own_close_frame_is_answered(self):
        with Server(*SKIRMISH) as server, WebSocket(server.http_port, silent=True) as client:
            client.socket.sendall(b"\x88\x82" + bytes(4) + NORMAL_CLOSE[2:])
            self.assertEqual(client.rest(), NORMAL_CLOSE)


class UpgradeOffers(unittest.TestCase):
    def setUp(self):
        self.server = self.enterContext(Server(*SKIRMISH))
        self.client = http.client.HTTPConnection("127.0.0.1", self.server.http_port, PATIENCE_S)
        self.addCleanup(self.client.close)

    def status(self, method, path, headers, body=None):
        self.client.request(method, path, body, headers)
        with self.client.getresponse() as response:
            response.read()
            return response.status

    def test_an_offer_of_another_protocol_is_ignored_in_request_after_request(self):
        for offer in "TLS/1.2", "h2c", "websocket-ish", "TLS/1.3, HTTP/1.1":
            headers = {"Upgrade": offer, "Connection": "Upgrade",
                       "Authorization": f"Bearer {TOKEN}"}
            self.assertEqual([self.status("GET", "/healthz", headers),
                              self.status("HEAD", "/", headers),
                              self.status("POST", "/api/say", headers, '{"text": "hello"}'),
                              self.status("GET", "/nothing", headers)], [200, 200, 200, 404], offer)

    def test_a_proxy_may_pass_one_on_after_somebody_elses_plain_request(self):
        forwarded = {"X-Forwarded-For": "192.0.2.7"}
        self.assertEqual(self.status("GET", "/healthz", forwarded), 200)
        self.assertEqual(self.status("GET", "/healthz", {**forwarded, "Upgrade": "TLS/1.2"}), 200)

    def test_the_request_may_come_a_byte_at_a_time(self):
        with connect(self.server.http_port) as slow:
            for byte in b"GET /healthz HTTP/1.1\r\nuPGRADE:\tTLS/1.2\r\nHost: x\r\n\r\n":
                slow.sendall(bytes([byte]))
                metrics(self.server)  # So that the server has read that byte alone.
            self.assertRegex(read_to_end(slow), rb"(?s)^HTTP/1.1 200 .*\r\n\r\nok\n$")

    def test_an_unfinished_request_does_not_keep_the_server_from_stopping(self):
        with connect(self.server.http_port) as unfinished:
            unfinished.sendall(b"GET / HT")
            metrics(self.server)
            self.assertEqual(self.server.stop(), 0)
