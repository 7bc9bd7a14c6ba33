"""This module carries a meeting's messages through MQTT brokers, which players know as relays."""

import threading
import time
from collections.abc import Sequence
from typing import Final

from crokinole.distance.carrier import MAX_MESSAGE_BYTES, Mailbox, RelayStatus
from crokinole.distance.mqtt_link import RelayLink, Timing

_USUAL_TIMING: Final = Timing()


class MqttCarrier:
    """An `MqttCarrier` is the `Carrier` that uses every relay at once, each on a thread of its own."""

    def __init__(self, relays: Sequence[str], mailbox: Mailbox, timing: Timing = _USUAL_TIMING) -> None:
        """Begin to connect `mailbox` to these relays. One with a bad address counts as down."""
        self._links = [RelayLink(address, mailbox, timing) for address in dict.fromkeys(relays)]
        self._is_closed = False

    @property
    def relays(self) -> Sequence[RelayStatus]:
        """Return how each relay stands. The addresses have no passwords."""
        return [link.status for link in self._links]

    @property
    def connections(self) -> int:
        """Return how many times a relay has been reached and subscribed to."""
        return sum(link.connections for link in self._links)

    @property
    def is_delivered(self) -> bool:
        """Return whether a relay has confirmed that it holds the latest message, and has not failed since."""
        return any(link.outbox.is_delivered for link in self._links)

    def send(self, message: bytes, urgent: bool) -> None:
        """Have each relay keep `message` in place of this home's last. Once closed, do nothing."""
        if len(message) > MAX_MESSAGE_BYTES:
            raise ValueError(f"a message has {len(message)} bytes, and the limit is {MAX_MESSAGE_BYTES}")
        if not self._is_closed:
            for link in self._links:
                link.send(message, urgent)

    def close(self) -> None:
        """Send what is left and disconnect, in the background."""
        if self._is_closed:
            return
        self._is_closed = True
        for link in self._links:
            link.close()
        # The program waits for this thread, but not for a link's, which may be stuck looking up a name.
        threading.Thread(target=self._wait_for_links, name="closing relays", daemon=False).start()

    def _wait_for_links(self) -> None:
        """Wait until each link has ended or has had its time."""
        for link in self._links:
            link.thread.join(max(link.ends_at - time.monotonic(), 0))
