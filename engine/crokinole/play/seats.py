"""This module holds the three kinds of seat in a live game: local, a computer, and remote."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Final

from crokinole.play.loop import Controller
from crokinole.play.record import Entry

MAX_STEPS_AHEAD: Final = 256  # that a remote seat holds on to, so that junk cannot fill the memory


@dataclass(frozen=True)
class LocalSeat:
    """A `LocalSeat` is a person at this screen. Their moves come through `LiveGame.submit`."""


@dataclass(frozen=True)
class ComputerSeat:
    """A `ComputerSeat` is a computer on this machine. Its `controller` is asked for its moves."""

    controller: Controller


class RemoteSeat:
    """A `RemoteSeat` is a person or a computer on another machine, which plays that seat's steps itself.

    Whatever connects the machines calls `deliver` with each entry that the seat wrote. It also gives `send`,
    which is called with the writer's seat, the step's number and the entry of each step that was played on
    this machine, once that step has been saved. `send` must not wait.
    """

    def __init__(self, send: Callable[[str, int, Entry], object]) -> None:
        self.send = send
        self._lock = Lock()
        self._due = 0
        self._waiting: dict[int, Entry] = {}

    def deliver(self, number: int, entry: Entry) -> bool:
        """Hold the entry for step `number` until that step is due. Any thread may call this.

        Entries may come in any order. Return False if this one is dropped: its step has been played, has an
        entry waiting already, or is too far ahead.
        """
        with self._lock:
            if number in self._waiting or not self._due <= number < self._due + MAX_STEPS_AHEAD:
                return False
            self._waiting[number] = entry
            return True

    def skip_to(self, due: int) -> None:
        """Note that step number `due` is due, and drop the entries for all earlier steps."""
        with self._lock:
            self._due = due
            self._waiting = {number: entry for number, entry in self._waiting.items() if number >= due}

    def take(self) -> Entry | None:
        """Remove and return the entry for the step that is due, or return None if it has not come."""
        with self._lock:
            return self._waiting.pop(self._due, None)


Seat = LocalSeat | ComputerSeat | RemoteSeat
