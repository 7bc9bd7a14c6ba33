"""What the carrier puts on the wire, and what it does about a bad relay. These need no Mosquitto."""

import socket
import subprocess
import sys
import threading
import time
from itertools import pairwise
from math import inf
from unittest.mock import Mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from catalogue.kit import ROOT
from crokinole.distance.mqtt_client import RelayClient
from crokinole.distance.mqtt_link import Outbox, Timing
from crokinole.storage.relay_addresses import parse_relay
from distance.carrying import (
    DISCONNECT,
    PATIENCE,
    PUBLISH,
    QUICK,
    WELCOME,
    Pretender,
    ends,
    no_such_name,
    until,
)
from distance.mosquitto import free_port
from install.serving import new_authority
from marks import slow_cases


@pytest.fixture
def end():
    with ends() as make:
        yield make


def test_the_packets_are_as_the_standard_spells_them(end):
    packets = []

    def listen(visit):
        packets.extend(visit.admit())
        packets.append(visit.read())
        visit.confirm(packets[-1][2])
        packets.append(visit.read())

    with Pretender(listen) as relay:
        for count in (4, 8):
            ann = end("ann", relay.url)
            ann.deliver(b"hello")
            ann.close()
            until(lambda count=count: len(packets) == count)
    hello, subscription, message, parting = packets[:4]
    # Version 5; a clean start and a will of QoS 1 that is not kept; a keepalive of 10; packets up to 64 KB.
    assert hello.startswith(b"\0\4MQTT\5" + bytes([0b00001110, 0, 10]))
    assert b"\x27" + (65_536).to_bytes(4) in hello
    assert hello.endswith(b"game/1/ann\0\3bye")
    assert hello != packets[4]  # in the client's name
    assert subscription.endswith(b"game/1/+" + bytes([0b101]))  # no local messages, and QoS 1
    assert message[:2] == (PUBLISH, 0b0011)  # QoS 1, and kept
    assert message[2].endswith(b"\5\2" + (14 * 86_400).to_bytes(4) + b"hello")
    assert (parting[0], parting[2][0]) == (DISCONNECT, 4)  # with the will


def test_an_unconfirmed_message_is_never_sent_after_a_newer_one(end):
    visits, drop = [], threading.Event()

    def confirm_only_the_second_time(visit):
        visits.append(messages := [])
        visit.admit()
        while len(visits) > 1 or len(messages) < 2:
            messages.append((body := visit.read()[2])[-1:])
            if len(visits) > 1:
                visit.confirm(body)
        drop.wait(PATIENCE)

    with Pretender(confirm_only_the_second_time) as relay:
        ann = end("ann", relay.url).up()
        for message in (b"1", b"2"):
            ann.send(message, urgent=True)
            until(lambda message=message: message in visits[0])
        for message in (b"3", b"4"):
            ann.send(message, urgent=True)
        drop.set()
        until(lambda: ann.is_delivered)
        assert visits == [[b"1", b"2"], [b"4"]]


def test_only_messages_of_this_meeting_and_within_the_limit_are_passed_on(end):
    def babble(visit):
        visit.admit()
        for topic, size in [("game/2/bob", 1), ("game/1/a/b", 1), ("game/1/bob", 63_001), ("game/1/bob", 2)]:
            visit.publish(topic, bytes(size))
        visit.hang()

    with Pretender(babble) as relay:
        ann = end("ann", relay.url)
        assert until(lambda: ann.heard) == [("bob", b"\0\0", False)]


def answering(*data, once_admitted=False):
    def behave(visit):
        visit.admit() if once_admitted else visit.read()
        visit.write(bytes(data))
        visit.hang()

    return behave


@pytest.mark.slow
@pytest.mark.parametrize(
    ("behave", "words"),
    [
        (answering(0x20, 2, 0, 1), "too old"),  # MQTT 3's refusal of a later version
        (answering(0x20, 3, 0, 0x87, 0), "does not allow you in"),
        (answering(0x20, 3, 0, 0x89, 0), "too busy"),
        (answering(0x20, 3, 0, 0x9C, 0), "turned this game away"),
        (answering(*b"\x00 is no kind of packet".ljust(200)), "as a relay should"),
        (answering(0x30, 255, 255, 255, 127, once_admitted=True), "as a relay should"),  # 256 MB to come
        (answering(*b"\x34\6\0\1a\0\1\0" * 2, once_admitted=True), "as a relay should"),  # QoS 2
        (answering(0xE0, 2, 0x8B, 0, once_admitted=True), "was lost"),
        (lambda visit: visit.admit(), "was lost"),
    ],
)
def test_a_relay_that_refuses_or_drops_is_explained(end, behave, words):
    with Pretender(behave) as relay:
        assert words in end("ann", relay.url).why_down()


@pytest.mark.parametrize(
    ("behave", "message"),
    slow_cases(
        (lambda visit: visit.hang(), None),
        (answering(once_admitted=True), b"never confirmed"),
        (answering(once_admitted=True), None),
    ),
    ids=["from the start", "to a message", "to a ping"],
)
def test_a_relay_that_is_silent_is_given_up(end, behave, message):
    with Pretender(behave) as relay:
        timing = QUICK._replace(patience=1, keepalive=600 if message else 1, closing=0)
        ann = end("ann", relay.url, timing=timing)
        if message:
            ann.send(message, urgent=True)
        assert "does not answer. It may be down" in ann.why_down()


def endless_handshake(visit):
    while True:
        visit.write(b"a" * 100)
        time.sleep(0.01)


def endless_frame(visit):
    visit.open_websocket()
    visit.write(bytes([0x82, 127]) + (2**40).to_bytes(8) + WELCOME)
    while True:
        visit.publish("another/game", bytes(60_000))


@pytest.mark.slow
@pytest.mark.parametrize(("behave", "patience"), [(endless_handshake, 1), (endless_frame, 600)])
def test_a_websocket_that_never_ends_is_cut_off(end, tmp_path, monkeypatch, behave, patience):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with Pretender(behave, new_authority(tmp_path / "authority.pem")) as relay:
        assert end("ann", relay.url, timing=QUICK._replace(patience=patience)).why_down()
        until(lambda: len(relay.visits) > 1)


def test_a_closed_port_a_mistyped_address_and_an_unknown_name_are_explained(end, monkeypatch):
    assert "refused" in end("ann", f"mqtt://127.0.0.1:{free_port()}").why_down()
    assert "must begin with" in end("ann", "mqqt://127.0.0.1").why_down()
    monkeypatch.setattr(socket, "getaddrinfo", no_such_name)
    assert "name cannot be found" in end("ann", f"mqtt://127.0.0.1:{free_port()}").why_down()


@pytest.mark.slow
@pytest.mark.parametrize(
    "behave", [lambda visit: None, answering(0x20, 3, 0, 0x87, 0), lambda visit: visit.admit()]
)
def test_each_wait_doubles_even_if_the_relay_lets_the_home_in_first(end, behave):
    with Pretender(behave) as relay:
        end("ann", relay.url, timing=Timing(first_retry=0.05))
        until(lambda: len(relay.visits) >= 6)
    for number, (earlier, later) in enumerate(pairwise(relay.visits[:6])):
        assert later - earlier >= 0.8 * 0.05 * 2**number


STUCK = """
import socket, sys, threading
from distance.carrying import End, Timing
if sys.argv[2] == "a name":
    socket.getaddrinfo = lambda *arguments: threading.Event().wait()
ann = End("ann", sys.argv[1], timing=Timing(patience=600, keepalive=600))
ann.send(b"never confirmed", True)
ann.close()
"""


@pytest.mark.slow
@pytest.mark.parametrize("stuck_on", ["a name", "a relay"])
def test_no_call_waits_and_the_program_ends_though_it_is_stuck_for_good(stuck_on):
    with Pretender(answering(once_admitted=True)) as relay:
        command = [sys.executable, "-c", STUCK, relay.url, stuck_on]
        done = subprocess.run(command, cwd=ROOT / "tests", timeout=PATIENCE, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_connection_has_no_proxy_and_no_delay_and_shakes_hands_as_it_is_wrapped(monkeypatch):
    """On Windows and macOS, truststore looks for the certificate as soon as the socket is wrapped."""
    trust, proxy = Mock(), Mock()
    trust.wrap_socket.side_effect = lambda connection, **options: connection
    monkeypatch.setattr("crokinole.install.fetching.tls_context", lambda: trust)
    monkeypatch.setattr(RelayClient, "_get_proxy", proxy)
    with Pretender(lambda visit: visit.hang()) as relay:
        client = RelayClient(parse_relay(relay.url.replace("mqtt", "mqtts")), PATIENCE)
        client.connect(*relay.server_address)
        with client.socket() as connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    proxy.assert_not_called()
    trust.wrap_socket.assert_called_once_with(connection, server_hostname="127.0.0.1")


class Sending(RuleBasedStateMachine):
    """An outbox, against a list of all that has gone. Time is in tenths of a second."""

    def __init__(self):
        super().__init__()
        self.outbox, self.now, self.times = Outbox(window=10), 0, []
        self.latest, self.is_waiting, self.is_urgent = None, False, False
        self.on_its_way, self.held = [], None

    @rule(urgent=st.booleans())
    def send(self, urgent):
        self.latest = (self.latest or b"") + b"+"
        self.outbox.put(self.latest, urgent)
        self.is_waiting, self.is_urgent = True, self.is_urgent or urgent

    @rule(tenths=st.integers(0, 11))
    def look(self, tenths):
        self.now += tenths
        recent = sum(self.now - time < 10 for time in self.times)
        taken = self.outbox.take(self.now)
        assert bool(taken) == (self.is_waiting and recent < (2 if self.is_urgent else 1))
        if taken:
            assert taken[1] == self.latest
            self.times.append(self.now)
            self.on_its_way.append(taken)
            self.is_waiting = self.is_urgent = False

    @rule()
    def confirm(self):
        if self.on_its_way:
            number, self.held = self.on_its_way.pop(0)
            self.outbox.confirm(number)

    @rule()
    def lose_the_relay(self):
        self.outbox.repeat()
        self.on_its_way, self.held, self.is_waiting = [], None, self.latest is not None

    @invariant()
    def is_delivered_only_while_the_relay_holds_the_latest(self):
        assert self.outbox.is_delivered == (self.held is not None and self.held == self.latest)
        assert (self.outbox.due_at < inf) == self.is_waiting


TestSending = Sending.TestCase
TestSending.settings = settings(derandomize=True, max_examples=10, stateful_step_count=40, deadline=None)
