"""Relays in memory, with a clock of their own, which can lose, repeat, delay and reorder messages.

    network = Network()
    Equipment(..., open_carrier=network.open_carrier, clock=network.clock)
    network.advance(0.1)  # nothing is sent or received at any other time

An address is only a name here: no socket is ever opened.
"""

import heapq
from collections import defaultdict, deque
from itertools import count
from random import Random
from typing import NamedTuple

from crokinole.distance.carrier import KEPT_DAYS, MAX_MESSAGE_BYTES, RelayStatus
from crokinole.distance.mqtt_client import why_shut_out
from crokinole.distance.relays import without_login
from crokinole.messages import msg
from crokinole.storage.relay_addresses import parse_relay

DAY = 24 * 3600


class Weather(NamedTuple):
    """The chances that a message is lost or repeated on its way, and the most seconds that it may take."""

    drop: float = 0.0
    repeat: float = 0.0
    delay: float = 0.0


CALM, STORM = Weather(), Weather(drop=0.2, repeat=0.2, delay=3.0)


class Sent(NamedTuple):
    """A message as a relay saw it."""

    time: float
    relay: str
    topic: str
    slot: str
    data: bytes


class Relay:
    """A relay, which keeps each slot's last message and passes every message to the topic's other slots."""

    def __init__(self, network, address):
        self.network, self.address = network, address
        self.is_up = True
        self.members_address = None  # if it is for members, the one address with a password that it accepts
        self.kept = {}  # by topic and slot
        self.links = []

    def kill(self):
        """Stop at once. No farewell is sent, and what is kept is still there at `start`."""
        self.is_up = False
        for link in self.links:
            link.is_up = False
        self.links = []

    def start(self):
        self.is_up = True

    def wipe(self):
        """Restart with nothing kept."""
        self.kill()
        self.kept.clear()
        self.start()

    def publish(self, topic, slot, data, keep=True, sender=None):
        """Take a message from anybody. A test's own goes to the slot's owner too, as a stranger's would."""
        sent = Sent(self.network.now, self.address, topic, slot, data)
        if sender:
            self.network.sent.append(sent)
        if keep and data:
            self.kept[topic, slot] = sent
        elif keep:
            self.kept.pop((topic, slot), None)
        for link in self.links:
            if link is not sender and link.mailbox.topic == topic:
                self.network.carry(link, slot, data, was_kept=False)

    def refuses(self, address):
        return self.is_up and self.members_address not in (None, address)

    def attach(self, link):
        """Connect a home, and send it what is kept under its topic."""
        self.links.append(link)
        for sent in self.kept.values():
            if sent.topic == link.mailbox.topic and self.network.now - sent.time < KEPT_DAYS * DAY:
                self.network.carry(link, sent.slot, sent.data, was_kept=True)

    def detach(self, link):
        """Disconnect a home, and pass on its farewell."""
        link.is_up = False
        self.links.remove(link)
        self.publish(link.mailbox.topic, link.mailbox.slot, link.mailbox.farewell, keep=False, sender=link)


class Link:
    """One connection of one carrier to one relay."""

    def __init__(self, relay, mailbox):
        self.relay, self.mailbox = relay, mailbox
        self.is_up = True
        self.delivered = 0  # the number of the carrier's last message that the relay has taken


class MemoryCarrier:
    """A `Carrier` on a `Network`. Set `is_offline` to cut this home alone off from every relay."""

    def __init__(self, network, addresses, mailbox):
        self.network, self.mailbox = network, mailbox
        self.links = dict.fromkeys(addresses)
        self._bare = {address: without_login(address) for address in addresses}
        self.connections, self.is_offline, self.is_closed = 0, False, False
        self.message, self._number, self._is_urgent = None, 0, False
        self._has_tried = False
        self._times = defaultdict(lambda: deque(maxlen=2))

    @property
    def relays(self):
        return [self._status(address) for address in self.links]

    def _status(self, address):
        link, relay = self.links[address], self.network.relays.get(self._bare[address])
        if relay and relay.refuses(address):
            return RelayStatus(relay.address, "down", why_shut_out(parse_relay(address)), wants_login=True)
        address = relay.address if relay else address
        if link and link.is_up:
            return RelayStatus(address, "up")
        if not self._has_tried:
            return RelayStatus(address, "connecting")
        return RelayStatus(
            address, "down", msg("It does not answer. It may be down, or your connection may be.")
        )

    @property
    def _live_links(self):
        return [link for link in self.links.values() if link and link.is_up]

    @property
    def is_delivered(self):
        return any(0 < link.delivered == self._number for link in self._live_links)

    def send(self, message, urgent):
        assert len(message) <= MAX_MESSAGE_BYTES
        if not self.is_closed:
            self._is_urgent = urgent or (self._is_urgent and not self.is_delivered)
            self.message, self._number = message, self._number + 1

    def close(self):
        for link in self._live_links:
            if link.delivered != self._number:
                self._publish(link)
        self.cut()

    def cut(self):
        """Stop as a killed program does: what has not gone is lost, and the relays send the farewell."""
        if not self.is_closed:
            self.is_closed = True
            self.network.carriers.remove(self)
            for link in self._live_links:
                link.relay.detach(link)

    def work(self):
        """Connect to each relay that can be reached, and send it the latest message if that is allowed."""
        self._has_tried, now = True, self.network.now
        for address, link in self.links.items():
            relay = self.network.relays.get(self._bare[address])
            if link and link.is_up:
                recent = sum(now - time < 1 for time in self._times[relay.address])
                if self.is_offline:
                    relay.detach(link)
                elif link.delivered != self._number and recent < (2 if self._is_urgent else 1):
                    self._publish(link)
            elif relay and relay.is_up and not (self.is_offline or relay.refuses(address)):
                self.links[address] = Link(relay, self.mailbox)
                self.connections += 1
                relay.attach(self.links[address])

    def _publish(self, link):
        self._times[link.relay.address].append(self.network.now)
        link.delivered = self._number
        link.relay.publish(self.mailbox.topic, self.mailbox.slot, self.message, sender=link)


class Network:
    """Some relays, and the carriers that use them. `sent` holds every message that a home gave a relay."""

    def __init__(self, relays=1, seed=0, weather=CALM):
        self.addresses = [f"mqtt://127.0.0.1:{number + 1}" for number in range(relays)]
        self.relays = {address: Relay(self, address) for address in self.addresses}
        self.relay = self.relays[self.addresses[0]]
        self.weather, self.now = weather, 1000.0
        self.carriers, self.sent = [], []
        self.dropped = self.repeated = 0
        self._luck, self._order, self._on_the_way = Random(seed), count(), []

    def clock(self):
        return self.now

    def open_carrier(self, addresses, mailbox):
        self.carriers.append(MemoryCarrier(self, addresses, mailbox))
        return self.carriers[-1]

    def carry(self, link, slot, data, was_kept):
        """Start a message on its way from a relay to a home, through the weather."""
        if self._luck.random() < self.weather.drop:
            self.dropped += 1
            return
        is_repeated = self._luck.random() < self.weather.repeat
        self.repeated += is_repeated
        for _ in range(2 if is_repeated else 1):
            arrival = self.now + self._luck.random() * self.weather.delay
            heapq.heappush(self._on_the_way, (arrival, next(self._order), link, slot, data, was_kept))

    def advance(self, seconds=0.1):
        """Let time pass, and then have the carriers connect and send, and deliver what has arrived."""
        self.now += seconds
        for carrier in self.carriers:
            carrier.work()
        while self._on_the_way and self._on_the_way[0][0] <= self.now:
            _, _, link, slot, data, was_kept = heapq.heappop(self._on_the_way)
            if link.is_up and slot == link.mailbox.slot:
                link.delivered = link.delivered if was_kept else 0  # so the carrier puts its own message back
            elif link.is_up and data:
                link.mailbox.receive(slot, data, was_kept)
