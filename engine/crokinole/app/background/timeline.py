"""This module has the workers find the chances in each position of a recorded game, for its replay."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import Final

from crokinole.app.background.thinking import Thinking
from crokinole.errors import CrokinoleError
from crokinole.play.record import Record
from crokinole.players.chances import RoundChances, WinChances
from crokinole.players.review import position_at
from crokinole.rules.referee import Referee

_AT_ONCE: Final = 2  # positions that are being searched


class ChanceTimeline:
    """A `ChanceTimeline` holds one side's chances after each of some numbers of `steps` of a record.

    `known` is by index in `steps`, and has None where there are no chances, as at the end of the game.
    """

    def __init__(
        self, thinking: Thinking, record: Record, referee: Referee, steps: Sequence[int], side: int
    ) -> None:
        self._thinking, self._record, self._referee = thinking, record, referee
        self._steps, self._side = steps, side
        self._searches: dict[int, Future[RoundChances | None]] = {}
        self.known: dict[int, RoundChances | None] = {}
        first = position_at(record, referee, steps[0]) if len(steps) > 1 else None
        self.can_forecast = bool(first and WinChances(referee, first).can_forecast)

    def tick(self, on_show: int) -> bool:
        """Collect what has been found, and search the positions from the one `on_show` outwards.

        Return whether anything new is known.
        """
        known_before = len(self.known)
        if not self.can_forecast or known_before == len(self._steps):
            return False
        for index, search in list(self._searches.items()):
            if search.done():
                del self._searches[index]
                self._collect(index, search)
        unknown = (index for index in range(len(self._steps)) if index not in self.known)
        wanted = sorted(unknown, key=lambda index: (abs(index - on_show), -index))[:_AT_ONCE]
        if on_show in wanted and on_show not in self._searches:
            self.stop(keep=wanted)
        for index in wanted:
            if index not in self._searches and len(self._searches) < _AT_ONCE:
                self._start(index)
        return len(self.known) > known_before

    def stop(self, keep: Sequence[int] = ()) -> None:
        """Cancel the searches, except those of the positions to `keep`. The next `tick` starts again."""
        for index in self._searches.keys() - set(keep):
            self._searches.pop(index).cancel()

    def _start(self, index: int) -> None:
        """Start the search of one position, or note that no shot is due there."""
        try:
            position = position_at(self._record, self._referee, self._steps[index])
        except CrokinoleError:
            position = None  # the game stopped here on a fault of its rules
        if position:
            thinker, preset = self._thinking.thinker, self._record.preset
            self._searches[index] = thinker.chances(preset, self._referee, position, self._side)
        else:
            self.known[index] = None

    def _collect(self, index: int, search: Future[RoundChances | None]) -> None:
        """Keep the result of a search that has ended, unless it was cancelled."""
        if not search.cancelled():
            self.known[index] = None if isinstance(search.exception(), CrokinoleError) else search.result()
