"""This module says what a meeting needs from whatever carries its messages between homes."""

from collections.abc import Callable, Sequence
from typing import Final, Literal, NamedTuple, Protocol

MAX_MESSAGE_BYTES: Final = 63_000  # which leaves room for the topic in a packet of 64 KB
KEPT_DAYS: Final = 14  # for which a relay keeps a home's last message


class Mailbox(NamedTuple):
    """A `Mailbox` is one home's place at the relays. Each home in a meeting has a `slot` under one `topic`.

    `receive` is called, on any thread, with the slot and bytes of each message from someone else, and with
    whether the relay had kept it from earlier. The others are sent `farewell` when this home goes, even if
    it is killed. A relay does not keep that.
    """

    topic: str
    slot: str
    farewell: bytes
    receive: Callable[[str, bytes, bool], None]


class RelayStatus(NamedTuple):
    """A `RelayStatus` says whether a relay can be reached. If it is down, `reason` says why, to a player."""

    address: str
    state: Literal["connecting", "up", "down"]
    reason: str = ""
    wants_login: bool = False  # it answers, but refuses this home. The `reason` then names the relay


class Carrier(Protocol):
    """A `Carrier` leaves a home's latest message at every relay. None of its methods waits on the network."""

    @property
    def relays(self) -> Sequence[RelayStatus]:
        """Return how each relay stands."""

    @property
    def connections(self) -> int:
        """Return how many times a relay has been reached and subscribed to, which rises at each return."""

    @property
    def is_delivered(self) -> bool:
        """Return whether a relay has confirmed that it holds the latest message."""

    def send(self, message: bytes, urgent: bool) -> None:
        """Have each relay keep `message` in place of this home's last. An empty one clears the slot.

        It replaces any that has not yet gone, and is sent again whenever a relay returns. A relay gets at
        most two messages in any second, and one of those is saved for a message that is `urgent`.
        """

    def close(self) -> None:
        """Send what is left and disconnect, in the background. The program may take a moment more to end."""


OpenCarrier = Callable[[Sequence[str], Mailbox], Carrier]
"""What connects a mailbox to the relays at these addresses, without waiting for them."""
