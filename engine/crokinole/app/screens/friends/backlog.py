"""This module tells the shots that a player has missed from those that a friend is playing just now."""

import math
from collections.abc import Callable, Iterable
from typing import Final

from crokinole.app.screens.friends.whereabouts import is_connected
from crokinole.distance.meeting import Meeting
from crokinole.play.live_game import LiveGame
from crokinole.play.loop import mover_of
from crokinole.play.record import Entry

_MANY_SHOTS: Final = 4  # with fewer, falling behind under a menu is not worth a word
_DELIVERY_SECONDS: Final = 2.0  # after a relay is reached, in which it hands over what it had kept


def shots_in(entries: Iterable[Entry]) -> int:
    """Return how many of these steps are shots."""
    return sum(bool(entry.ruling) for entry in entries)


class Backlog:
    """A `Backlog` knows when the table is catching up: from a return until it is level with the game."""

    def __init__(self, meeting: Meeting, live: LiveGame, clock: Callable[[], float]) -> None:
        self._meeting, self._live, self._clock = meeting, live, clock
        self._has_missed = bool(shots_in(live.unshown))
        self._delivered_by = -math.inf if is_connected(meeting) and not meeting.is_behind else math.inf
        self._covered_at = live.step

    @property
    def is_on_show(self) -> bool:
        """Return whether the table is showing steps that were played while the player was away."""
        return self._has_missed and bool(self._live.unshown)

    def cover(self) -> None:
        """Note how far the game had come when another screen covered the table."""
        self._covered_at = self._live.step

    def uncover(self) -> None:
        """Begin to catch up if many shots were played while the table was covered."""
        self._has_missed |= shots_in(self._live.game.record.entries[self._covered_at :]) >= _MANY_SHOTS

    def tick(self) -> None:
        """Begin to catch up if a relay that has just been reached brings moves, and stop once level."""
        now, record = self._clock(), self._live.game.record
        is_up = is_connected(self._meeting)
        self._delivered_by = min(self._delivered_by, now + _DELIVERY_SECONDS) if is_up else math.inf
        if now < self._delivered_by:
            if self._meeting.is_behind:  # a watcher's steps are sent only once the players know of them
                self._delivered_by = math.inf
            movers = filter(None, (mover_of(entry, record) for entry in self._live.unshown))
            self._has_missed |= any(record.players[seat].elsewhere for seat in movers)
        self._has_missed = self.is_on_show
