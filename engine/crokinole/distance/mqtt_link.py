"""This module keeps one relay supplied with a home's latest message, through any loss of the connection."""

import logging
import random
import select
import socket
import threading
import time
from collections import deque
from contextlib import suppress
from math import inf
from typing import Final, NamedTuple

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from crokinole.distance.carrier import KEPT_DAYS, MAX_MESSAGE_BYTES, Mailbox, RelayStatus
from crokinole.distance.mqtt_client import (
    MAX_PACKET_BYTES,
    LoginRefused,
    RelayClient,
    RelayFailed,
    check_answer,
    check_terms,
    connection_lost,
    no_answer,
    not_a_relay,
    packet_properties,
    why_failed,
    why_shut_out,
)
from crokinole.distance.relays import without_login
from crokinole.errors import BadInput
from crokinole.storage.relay_addresses import Relay, parse_relay

_MAX_UNCONFIRMED: Final = 2  # messages on their way to a relay; any later one can still be replaced
_LOOK_SECONDS: Final = 0.5  # between looks at a quiet connection


class Timing(NamedTuple):
    """A `Timing` holds the waits of a link, in seconds."""

    window: float = 1.05  # in which two messages may go; over a second, since the network may bunch them
    keepalive: int = 10  # of silence before a ping, and then before a relay is given up
    patience: float = 15.0  # for a relay to connect, or to confirm a message
    first_retry: float = 0.5  # which doubles with each failure
    longest_retry: float = 20.0
    steady: float = 5.0  # that a connection must last for earlier failures to be forgotten
    closing: float = 1.8  # for the last message to go


class Outbox:
    """An `Outbox` holds the latest message for one relay, and says when it may go. Any thread may use it."""

    def __init__(self, window: float) -> None:
        self._window = window
        self._lock = threading.Lock()
        self._message: bytes | None = None
        self._number = 0  # of the latest message
        self._confirmed = -1  # the number of the message that the relay holds
        self._is_waiting = self._is_urgent = False
        self._sent_at = deque([-inf, -inf], maxlen=2)

    @property
    def is_delivered(self) -> bool:
        """Return whether the relay has confirmed the latest message."""
        return self._confirmed == self._number

    @property
    def due_at(self) -> float:
        """Return when the latest message may go, which is never if it has gone.

        An ordinary message waits for an empty window, and so leaves room for an urgent one.
        """
        return self._sent_at[0 if self._is_urgent else 1] + self._window if self._is_waiting else inf

    def put(self, message: bytes, urgent: bool) -> None:
        """Replace the latest message. One that replaces an urgent message before it has gone is urgent."""
        with self._lock:
            self._message, self._is_waiting = message, True
            self._number += 1
            self._is_urgent |= urgent

    def hurry(self) -> None:
        """Make the message that is waiting urgent, if there is one."""
        with self._lock:
            self._is_urgent = self._is_waiting

    def is_latest(self, message: bytes) -> bool:
        """Return whether this is the latest message."""
        return message == self._message

    def repeat(self) -> None:
        """Have the latest message go again, if there is one."""
        with self._lock:
            self._is_waiting = self._message is not None
            self._number += 1

    def take(self, now: float) -> tuple[int, bytes] | None:
        """Return the latest message after its number, if it may go `now`, and count it as gone."""
        with self._lock:
            if self._message is None or now < self.due_at:
                return None
            self._is_waiting = self._is_urgent = False
            self._sent_at.append(now)
            return self._number, self._message

    def confirm(self, number: int) -> None:
        """Note that the relay holds the message with this number."""
        self._confirmed = number


class RelayLink:
    """A `RelayLink` connects to one relay again and again, on a thread of its own, until it is closed.

    Each connection has a new client, because paho's would send its unconfirmed messages again, however old.
    """

    def __init__(self, address: str, mailbox: Mailbox, timing: Timing) -> None:
        self.status = RelayStatus(without_login(address), "connecting")
        self.connections = 0
        self.outbox = Outbox(timing.window)
        self.mailbox, self.timing = mailbox, timing
        self.ends_at = inf  # the time at which a link that is closing gives up
        self.closing = threading.Event()
        self.alarm, self._alarm_button = socket.socketpair()  # which ends a wait on the relay's socket
        self._alarm_button.setblocking(False)
        self.thread = threading.Thread(target=self._run, args=(address,), name="relay", daemon=True)
        self.thread.start()

    def send(self, message: bytes, urgent: bool) -> None:
        """Make `message` the one that the relay is to keep."""
        self.outbox.put(message, urgent)
        self._wake()

    def close(self) -> None:
        """Have the thread send what is left, disconnect and end."""
        self.ends_at = time.monotonic() + self.timing.closing
        self.outbox.hurry()
        self.closing.set()
        self._wake()

    def _wake(self) -> None:
        """Have the thread look at the outbox now."""
        with suppress(OSError):  # it has been woken many times already, or has ended
            self._alarm_button.send(b"!")

    def _run(self, address: str) -> None:
        """Keep the relay connected until the link is closed."""
        with self.alarm, self._alarm_button:
            try:
                relay = parse_relay(address)
            except BadInput as error:
                self.status = self.status._replace(state="down", reason=str(error))
            else:
                self._keep_connected(relay)

    def _keep_connected(self, relay: Relay) -> None:
        """Connect, and after each failure wait twice as long as before."""
        wait = self.timing.first_retry
        while True:
            connection = _Connection(self)
            try:
                connection.run(relay)
                return
            except Exception as error:
                self.outbox.repeat()  # the relay may come back without it
                wants_login = isinstance(error, LoginRefused)
                reason = why_shut_out(relay) if wants_login else why_failed(error)
                self.status = RelayStatus(self.status.address, "down", reason, wants_login)
            if time.monotonic() - connection.up_since >= self.timing.steady:
                wait = self.timing.first_retry
            # The waits differ a little, so that homes do not all return to a relay at the same moment.
            if self.closing.wait(wait * random.uniform(0.8, 1)):
                return
            wait = min(2 * wait, self.timing.longest_retry)


class _Connection:
    """A `_Connection` is one stay at a relay. It runs on its link's thread, as do paho's callbacks."""

    def __init__(self, link: RelayLink) -> None:
        self.up_since = inf
        self._link = link
        self._topic = f"{link.mailbox.topic}/{link.mailbox.slot}"
        self._unconfirmed: dict[int, tuple[int, float]] = {}  # by paho's id: a message's number and time

    def run(self, relay: Relay) -> None:
        """Exchange messages until the link is closed. Raise an error of any kind if the connection fails."""
        link = self._link
        client = RelayClient(relay, link.timing.patience)
        client.on_connect, client.on_subscribe = self._on_connect, self._on_subscribe
        client.on_publish, client.on_message = self._on_publish, self._on_message
        client.on_disconnect = self._on_disconnect
        client.will_set(self._topic, link.mailbox.farewell, qos=1, retain=False)
        # Mosquitto 2.0.11 counts each oversized message that it drops as unconfirmed for ever, and by
        # default passes on nothing more after twenty.
        limits = packet_properties(
            PacketTypes.CONNECT, MaximumPacketSize=MAX_PACKET_BYTES, ReceiveMaximum=65_535
        )
        try:
            client.connect(relay.host, relay.port, link.timing.keepalive, clean_start=True, properties=limits)
            began = time.monotonic()
            while not self._is_finished():
                self._check_patience(began)
                self._publish(client)
                self._exchange(client)
            client.on_disconnect = None
            client.disconnect(ReasonCode(PacketTypes.DISCONNECT, "Disconnect with will message"))
        finally:
            if connection := client.socket():
                connection.close()

    @property
    def _can_publish(self) -> bool:
        """Return whether the relay is ready for another message."""
        return self.up_since < inf and len(self._unconfirmed) < _MAX_UNCONFIRMED

    def _is_finished(self) -> bool:
        """Return whether the link is closing, and has either nothing left to send or no time left."""
        link = self._link
        has_sent_all = link.closing.is_set() and link.outbox.due_at == inf and not self._unconfirmed
        return has_sent_all or time.monotonic() >= link.ends_at

    def _check_patience(self, began: float) -> None:
        """Raise RelayFailed if the relay has taken too long to let this home in, or to confirm a message."""
        asked_at = [sent for _, sent in self._unconfirmed.values()] if self.up_since < inf else [began]
        if time.monotonic() - min(asked_at, default=inf) > self._link.timing.patience:
            raise RelayFailed(no_answer())

    def _publish(self, client: RelayClient) -> None:
        """Send the latest message, if it is due."""
        now = time.monotonic()
        if self._can_publish and (due := self._link.outbox.take(now)):
            number, message = due
            expiry = packet_properties(PacketTypes.PUBLISH, MessageExpiryInterval=KEPT_DAYS * 24 * 60 * 60)
            sending = client.publish(self._topic, message, qos=1, retain=True, properties=expiry)
            self._unconfirmed[sending.mid] = number, now

    def _exchange(self, client: RelayClient) -> None:
        """Wait until there is something to do, and let paho read, write and ping."""
        link, connection = self._link, client.socket()
        if connection is None:
            raise RelayFailed(connection_lost())
        until = min(link.outbox.due_at if self._can_publish else inf, link.ends_at)
        # TLS may hold bytes that it has already taken from the socket.
        has_bytes = hasattr(connection, "pending") and connection.pending() > 0
        seconds = 0 if has_bytes else min(max(until - time.monotonic(), 0), _LOOK_SECONDS)
        to_write = [connection] if client.want_write() else []
        readable, writable, _ = select.select([connection, link.alarm], to_write, [], seconds)
        if link.alarm in readable:
            link.alarm.recv(4096)
        if has_bytes or connection in readable:
            client.loop_read()
        if writable:
            client.loop_write()
        client.loop_misc()

    def _on_connect(
        self, client: Client, _: object, __: object, code: ReasonCode, terms: Properties | None
    ) -> None:
        """Subscribe to every slot, once the relay has let this home in."""
        check_answer(code)
        check_terms(terms)
        client.subscribe(f"{self._link.mailbox.topic}/+", options=SubscribeOptions(qos=1, noLocal=True))

    def _on_subscribe(self, _: object, __: object, ___: int, codes: list[ReasonCode], ____: object) -> None:
        """Count the relay as up."""
        check_answer(codes[0])
        self.up_since = time.monotonic()
        self._link.connections += 1
        self._link.status = RelayStatus(self._link.status.address, "up")

    def _on_publish(self, _: object, __: object, paho_id: int, code: ReasonCode, ___: object) -> None:
        """Note that the relay holds a message."""
        check_answer(code)
        self._link.outbox.confirm(self._unconfirmed.pop(paho_id)[0])

    def _on_disconnect(self, _: object, __: object, ___: object, code: ReasonCode, ____: object) -> None:
        """Raise RelayFailed with the best reason that is known."""
        if code.getName() == "Keep alive timeout":
            raise RelayFailed(no_answer())
        if code.getName() not in ("Unspecified error", "Server shutting down"):
            check_answer(code)
        raise RelayFailed(connection_lost() if self.up_since < inf else not_a_relay())

    def _on_message(self, _: object, __: object, message: MQTTMessage) -> None:
        """Pass on a message from someone else."""
        link, payload = self._link, bytes(message.payload)
        topic, _, slot = message.topic.rpartition("/")
        if topic != link.mailbox.topic or link.closing.is_set():
            return
        if slot == link.mailbox.slot:
            if message.retain or link.outbox.is_latest(payload):
                return
            # A stranger wrote here, or an earlier connection's last message or farewell came late.
            link.outbox.repeat()
        if 0 < len(payload) <= MAX_MESSAGE_BYTES:
            try:
                link.mailbox.receive(slot, payload, bool(message.retain))
            except Exception:
                logging.getLogger(__name__).exception("A message from a relay could not be taken in.")
