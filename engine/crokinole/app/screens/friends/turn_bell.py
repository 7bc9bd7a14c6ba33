"""This module decides when to sound that the turn has come to this home."""

from crokinole.play.live_game import LiveGame
from crokinole.play.loop import mover_of


class TurnBell:
    """A `TurnBell` rings once each time that the move comes from another player to the people here."""

    def __init__(self, live: LiveGame) -> None:
        self._live = live
        self._rang_after: int | None = None  # the other players' steps that there were when it last rang

    def rings(self, may_ring: bool) -> bool:
        """Return whether the bell rings in this frame. It waits for a frame in which it `may_ring`."""
        live, record = self._live, self._live.game.record
        if live.seat not in live.local_seats:
            if live.seat:
                self._rang_after = None
            return False
        # A computer's whole turn may fall between two frames, so the record is asked as well.
        numbers = reversed(range(live.step))
        ours = (None, *live.local_seats)
        last = next(
            (number for number in numbers if mover_of(record.entries[number], record) not in ours), -1
        )
        if not may_ring or last == self._rang_after:
            return False
        self._rang_after = last
        return True
