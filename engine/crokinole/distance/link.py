"""This module sends a home's bulletins, and keeps the latest from each other home and who is there."""

from collections.abc import Callable, Collection, Iterable, Sequence
from hashlib import blake2b
from itertools import count
from threading import Lock
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from crokinole.distance.bulletins import Bulletin, Farewell, Opened, open_message, seal
from crokinole.distance.carrier import MAX_MESSAGE_BYTES, Mailbox, OpenCarrier
from crokinole.distance.codes import code_for
from crokinole.distance.keys import Keys, Signer
from crokinole.distance.log import SignedItem
from crokinole.files.text import one_line, printable

MAX_STRANGERS: Final = 32  # callers and watchers who are remembered, so that they cannot fill the memory
# Seconds between repeats of a bulletin that has not changed.
_REPEAT_IF_BEHIND: Final = 3.0  # somebody who is there lacks an item
_REPEAT_IN_COMPANY: Final = 15.0
_REPEAT_ALONE: Final = 60.0
_GONE_AFTER: Final = 50.0  # seconds of silence
_ENVELOPE_BYTES: Final = 1_000
_ITEM_WRAPPING_BYTES: Final = 90


class Peer(NamedTuple):
    """A `Peer` is another home as it was last heard from. One of another protocol has an empty bulletin."""

    protocol: int
    name: str
    bulletin: Bulletin
    is_host: bool
    heard_at: float | None  # None if it has gone, or if only a relay's kept message has come


class Link:
    """A `Link` is one home's connection to a meeting. Messages are opened on the carrier's threads."""

    def __init__(
        self,
        keys: Keys,
        name: str,
        visit: int,
        relays: Sequence[str],
        open_carrier: OpenCarrier,
        clock: Callable[[], float],
    ) -> None:
        self._keys, self._name, self._visit = keys, name, visit
        self._open_carrier, self._clock = open_carrier, clock
        self._signer, self._lock = Signer(keys), Lock()
        self._slot = blake2b(self._signer.key, key=keys.code_key, digest_size=8).hexdigest()
        self._peers: dict[bytes, Peer] = {}
        self.players: Collection[bytes] = ()  # the keys of homes that strangers may not crowd out
        self._owes_a_bulletin = False
        self._numbers = count(1)
        self._sent: Bulletin | None = None
        self._sent_items: set[int] = set()
        self._sent_at, self._connections = 0.0, 0
        self.connect(relays)

    def connect(self, relays: Sequence[str]) -> None:
        """Open a carrier to these relays. Any earlier one must have been closed."""
        farewell = seal(Farewell(self._visit), self._name, self._signer, self._keys.code_key)
        self.carrier = self._open_carrier(
            relays, Mailbox(self._keys.topic, self._slot, farewell, self._receive)
        )
        self._sent, self._connections = None, 0

    @property
    def peers(self) -> dict[bytes, Peer]:
        """Return each other home that has been heard from, by its key."""
        with self._lock:
            return dict(self._peers)

    @property
    def is_connected(self) -> bool:
        """Return whether any relay can be reached."""
        return any(relay.state == "up" for relay in self.carrier.relays)

    def is_listening(self, peer: Peer | None) -> bool:
        """Return whether a home has been heard from lately, and has not said farewell."""
        return bool(peer and peer.heard_at is not None and self._clock() - peer.heard_at < _GONE_AFTER)

    def is_there(self, peer: Peer | None) -> bool:
        """Return whether a home can be reached now, and has the game open for more than the news."""
        return bool(peer and peer.bulletin.attending and self.is_listening(peer) and self.is_connected)

    def has_told(self, bulletin: Bulletin) -> bool:
        """Return whether the last bulletin that went to the carrier said the same, apart from its items."""
        return bulletin == self._sent

    def publish(self, bulletin: Bulletin, lacking: Iterable[SignedItem], is_waited_for: bool) -> None:
        """Send the bulletin, with as many `lacking` items as fit, if it has news or is due to be repeated.

        `is_waited_for` says that a home which is listening lacks an item.
        """
        room = MAX_MESSAGE_BYTES - _ENVELOPE_BYTES - len(msgspec.msgpack.encode(bulletin))
        items: dict[int, SignedItem] = {}
        for item in lacking:
            if item.number not in items:
                if (room := room - len(item.body) - _ITEM_WRAPPING_BYTES) < 0:
                    break
                items[item.number] = item
        has_new_items = not items.keys() <= self._sent_items
        if not (has_new_items or not self.has_told(bulletin) or self._is_repeat_due(is_waited_for)):
            return
        # A bare acknowledgement can wait, which leaves the way clear for the next shot.
        is_urgent = has_new_items or _without_progress(bulletin) != _without_progress(
            self._sent or Bulletin()
        )
        self._sent, self._sent_items, self._sent_at = bulletin, set(items), self._clock()
        self._owes_a_bulletin, self._connections = False, self.carrier.connections
        whole = replace(bulletin, visit=self._visit, number=next(self._numbers), items=tuple(items.values()))
        self.carrier.send(seal(whole, self._name, self._signer, self._keys.code_key), is_urgent)

    def _is_repeat_due(self, is_waited_for: bool) -> bool:
        """Return whether somebody has arrived, a relay has come back, or the last bulletin is getting old."""
        if self._owes_a_bulletin or self.carrier.connections != self._connections:
            return True
        in_company = any(map(self.is_listening, self.peers.values()))
        pause = _REPEAT_IF_BEHIND if is_waited_for else _REPEAT_IN_COMPANY if in_company else _REPEAT_ALONE
        return self._clock() - self._sent_at >= pause

    def _receive(self, slot: str, message: bytes, was_kept: bool) -> None:
        """Take in a message, unless it is junk or older than one that has come already."""
        if slot == self._slot:
            self._owes_a_bulletin = True  # something else lies in this home's place
        if len(message) > MAX_MESSAGE_BYTES:
            return
        opened = open_message(message, self._signer, self._keys.code_key)
        if opened and opened.key != self._signer.key:
            with self._lock:
                self._note(opened, was_kept)

    def _note(self, opened: Opened, was_kept: bool) -> None:
        """Keep what a home has sent in place of what it sent before. The lock must be held."""
        known, content = self._peers.get(opened.key), opened.content
        if isinstance(content, Farewell):
            if known and content.visit >= known.bulletin.visit:
                self._peers[opened.key] = known._replace(heard_at=None)
            return
        if known and opened.protocol < known.protocol:
            return
        # The latest bulletin again is a sign of life, since a carrier answers a stray farewell with it.
        if known and content and _place(content) < _place(known.bulletin):
            return
        is_same_visit = bool(known and (not content or content.visit == known.bulletin.visit))
        if not (was_kept or (is_same_visit and self.is_listening(known))):
            self._owes_a_bulletin = True  # so that the newcomer learns that this home is here
        heard_at = self._clock() if not was_kept else known.heard_at if known and is_same_visit else None
        is_host = code_for(opened.key) == self._keys.code
        name = one_line(printable(opened.name))
        self._peers[opened.key] = Peer(opened.protocol, name, content or Bulletin(), is_host, heard_at)
        strangers = [key for key, peer in self._peers.items() if not (peer.is_host or key in self.players)]
        if len(strangers) > MAX_STRANGERS:
            del self._peers[min(strangers, key=lambda key: self._peers[key].heard_at or 0.0)]


def _place(bulletin: Bulletin) -> tuple[int, int]:
    """Return where a bulletin comes in the order of its home's."""
    return bulletin.visit, bulletin.number


def _without_progress(bulletin: Bulletin) -> Bulletin:
    """Return a bulletin without the parts that only say how far its home has come."""
    return replace(bulletin, have=0, log_hash=b"", is_settled=False)
