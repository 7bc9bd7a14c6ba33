"""Homes for the carrier's tests, and a server on 127.0.0.1 that is as bad a relay as it is told to be."""

import base64
import hashlib
import socket
import socketserver
import ssl
import threading
import time
from contextlib import contextmanager, suppress

from crokinole.distance.carrier import Mailbox
from crokinole.distance.mqtt import MqttCarrier
from crokinole.distance.mqtt_link import Timing

PATIENCE = 30
QUICK = Timing(window=0.02, first_retry=0.02, longest_retry=0.1, closing=PATIENCE)
# The kinds of packet, and some whole ones, from the MQTT 5 standard.
CONNECT, PUBLISH, SUBSCRIBE, DISCONNECT = 1, 3, 8, 14
WELCOME = bytes([0x20, 3, 0, 0, 0])


def until(condition):
    give_up = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.002)
    return value


class End(MqttCarrier):
    """A carrier that lists what it has `heard`."""

    def __init__(self, slot, *addresses, timing=QUICK, receive=None):
        self.heard = []
        receive = receive or (lambda *message: self.heard.append(message))
        super().__init__(addresses, Mailbox("game/1", slot, b"bye", receive), timing)

    def up(self):
        until(lambda: all(status.state == "up" for status in self.relays))
        return self

    def why_down(self):
        return until(lambda: self.relays[0].state == "down" and self.relays[0].reason)

    def deliver(self, message):
        self.send(message, urgent=True)
        until(lambda: self.is_delivered)

    def hear(self, slot, message, was_kept=False):
        until(lambda: (slot, message, was_kept) in self.heard)


@contextmanager
def ends():
    """Gives a function that makes an `End`, and closes them all."""
    made = []

    def make(*arguments, **options):
        made.append(End(*arguments, **options))
        return made[-1]

    try:
        yield make
    finally:
        for end in made:
            end.close()


class Visit(socketserver.StreamRequestHandler):
    """One connection to a `Pretender`."""

    def handle(self):
        self.server.visits.append(time.monotonic())
        with suppress(OSError, IndexError):  # the client has gone
            self.server.behave(self)

    def read(self):
        """Return the next packet's kind, flags and body."""
        kind, flags = divmod(self.rfile.read(1)[0], 16)
        length = 0
        for shift in (0, 7, 14, 21):
            byte = self.rfile.read(1)[0]
            length += (byte & 127) << shift
            if byte < 128:
                break
        return kind, flags, self.rfile.read(length)

    def write(self, data):
        self.wfile.write(data)

    def admit(self):
        """Accept a connection and a subscription, and return the bodies of those two packets."""
        hello = self.read()[2]
        self.write(WELCOME)
        subscription = self.read()[2]
        self.write(bytes([0x90, 4, *subscription[:2], 0, 1]))
        return hello, subscription

    def confirm(self, body, code=0):
        self.write(bytes([0x40, 3, *body[2 + body[1] :][:2], code]))

    def publish(self, topic, message):
        body = bytes([0, len(topic)]) + topic.encode() + b"\0" + message
        length = len(body)
        self.write(bytes([0x30, length & 127 | 128, length >> 7 & 127 | 128, length >> 14]) + body)

    def open_websocket(self):
        headers = b"".join(iter(self.rfile.readline, b"\r\n"))
        key = headers.partition(b"Sec-WebSocket-Key: ")[2].split()[0]
        answer = base64.b64encode(hashlib.sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest())
        self.write(b"HTTP/1.1 101 \r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n" % answer)

    def hang(self):
        while self.rfile.read(1):
            pass


class Pretender(socketserver.ThreadingTCPServer):
    """Calls `behave` with each `Visit`, and lists the times of its `visits`. An `authority` makes it wss."""

    daemon_threads = True

    def __init__(self, behave, authority=None):
        super().__init__(("127.0.0.1", 0), Visit)
        self.behave, self.visits = behave, []
        self.url = f"{'wss' if authority else 'mqtt'}://127.0.0.1:{self.server_address[1]}"
        if authority:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            authority.issue_cert("127.0.0.1").configure_cert(tls)
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


def no_such_name(*arguments):
    raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
