"""This module keeps all that was done at the practice table, so that the player can step back and forward."""

from dataclasses import dataclass
from typing import Final

from crokinole.exercises.setup import Setup
from crokinole.play.record import Entry
from crokinole.play.shooting import Flick
from crokinole.state import State
from crokinole.steps import Pick, ShotOutcome

MAX_STOPS: Final = 1000  # older ones are forgotten, since a player may shoot on for ever


@dataclass(frozen=True, eq=False)
class Stop:
    """A `Stop` is one position of the history: a setup, or where play from that setup has got to."""

    setup: Setup
    state: State
    entry: Entry | None = None  # the step that led here from the stop before, unless an edit did
    played_on: bool = False  # whether the game goes on from here against the computer

    @property
    def seat(self) -> str:
        """Return the person's seat, which is the one that the setup gives the shot."""
        return self.setup.shooter.seat

    @property
    def flick(self) -> Flick | None:
        """Return the shot that led here as it was meant, or None if no shot did."""
        if not (self.entry and isinstance(outcome := self.entry.outcome, ShotOutcome)):
            return None
        meant = self.entry.stroke.meant if self.entry.stroke else outcome.shot
        return Flick(Pick(outcome.seat, outcome.disc), meant)

    @property
    def is_result(self) -> bool:
        """Return whether this is what came of a single shot, which nobody answers."""
        return bool(self.entry) and not self.played_on


class History:
    """A `History` is a line of stops, one of which is on show."""

    def __init__(self, first: Stop, most: int = MAX_STOPS) -> None:
        self._stops, self._index, self._most = [first], 0, most
        self._gesture: object = None  # that which added the stop on show, while it may yet change it

    @property
    def current(self) -> Stop:
        """Return the stop that is on show."""
        return self._stops[self._index]

    @property
    def previous(self) -> Stop | None:
        """Return the stop before the one on show, if there is one."""
        return self._stops[self._index - 1] if self._index else None

    @property
    def following(self) -> Stop | None:
        """Return the stop after the one on show, if the player has stepped back."""
        return self._stops[self._index + 1] if self._index + 1 < len(self._stops) else None

    def add(self, stop: Stop, gesture: object = None) -> None:
        """Show `stop`, in place of all that followed the one on show.

        Stops that one `gesture` adds in a row, such as a drag, replace each other, and so make one step.
        """
        kept = self._index if gesture is not None and gesture is self._gesture else self._index + 1
        self._stops = [*self._stops[:kept], stop][-self._most :]
        self._index, self._gesture = len(self._stops) - 1, gesture

    def put_first(self, stop: Stop) -> None:
        """Put `stop` before all the others, and keep the same one on show."""
        self._stops.insert(0, stop)
        self._index += 1

    def replace(self, stop: Stop) -> None:
        """Put `stop` in place of the one on show, and keep the others."""
        self._stops[self._index], self._gesture = stop, None

    def step(self, by: int) -> bool:
        """Go that many stops forward, or back if it is negative. Return false if there are not so many."""
        if not 0 <= self._index + by < len(self._stops):
            return False
        self._index, self._gesture = self._index + by, None
        return True

    def last_shot(self, seat: str | None = None) -> tuple[Stop, Stop] | None:
        """Return the stops before and after the last shot since an edit: by `seat`, or else by anybody."""
        for index in range(self._index, 0, -1):
            after = self._stops[index]
            if not after.entry:
                break
            if after.flick and seat in (None, after.flick.pick.seat):
                return self._stops[index - 1], after
        return None

    def go_to(self, stop: Stop) -> None:
        """Show one of the history's stops."""
        if stop is not self.current:
            self.step(self._stops.index(stop) - self._index)
