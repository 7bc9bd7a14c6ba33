"""The clock: flat discs jump from event to event, and Bullet steps only while a disc is loose."""

import heapq
import math
from typing import Final

from crokinole.physics.constants import DIAMETER, EDGE, LONGEST_SHOT, RADIUS
from crokinole.physics.crossing import recall_crossing
from crokinole.physics.gutter import may_return
from crokinole.physics.meeting import NEVER
from crokinole.physics.piece import Piece
from crokinole.physics.table import Table
from crokinole.physics.tumble import Tumble

# Leaves time for a disc that is in the air to be laid in the gutter.
_LAST_MOMENT: Final = LONGEST_SHOT - 1.0


class Play:
    """The clock of one shot."""

    def __init__(self, table: Table, recall: bool = False) -> None:
        """With `recall`, a lone disc crosses the hole as a like one did before."""
        self._table, self._recall = table, recall
        self._tumble: Tumble | None = None
        self._now = 0.0

    @property
    def tumble(self) -> Tumble:
        if self._tumble is None:
            self._tumble = Tumble(self._table)
        return self._tumble

    def flick(self, piece: Piece, vx: float, vy: float, spin: float) -> None:
        self._table.catch_up(piece, 0.0)
        piece.v, piece.w = (vx, vy, 0.0), (0.0, 0.0, spin)
        self._table.send(piece, 0.0)
        self._table.foresee(piece, 0.0)

    def let_go(self, piece: Piece) -> None:
        """With everything at rest, let one disc settle afresh."""
        self._now = max(self._now, self._table.log.seconds)
        self._tumble = None
        self.tumble.free(piece, self._now)

    def has_time(self) -> bool:
        return self._table.log.seconds < _LAST_MOMENT

    def run(self) -> None:
        """Go on until everything is at rest."""
        table = self._table
        t = self._now
        while t < _LAST_MOMENT:
            due = table.next_time()
            if due > t and self._tumble is not None and self._tumble.loose:
                t = self._tumble.step(t, due)
            elif due == NEVER:
                return
            else:
                t = min(max(t, due), _LAST_MOMENT)
                if due <= t:
                    self._happen(t)
        # The last resort: whatever still moves is left where it is.
        if self._tumble is not None:
            self._tumble.freeze(t)
        for piece in table.pieces:
            if piece.slide is not None:
                table.catch_up(piece, t)
        table.log.seconds = max(table.log.seconds, t)

    def _happen(self, now: float) -> None:
        """The next event. It can be a fraction of Bullet's shortest step before `now`."""
        table = self._table
        t, _, kind, piece, _, other, _ = heapq.heappop(table.events)
        if kind == "disc":
            still = [each for each in (piece, other) if each.slide is None]
            table.strike_disc(piece, other, t)
            if any(each.state == "perched" for each in table.pieces):
                for each in still:
                    self.tumble.let_go_of_leaners(each, now)
        elif kind == "post":
            table.strike_post(piece, t)
        elif kind == "tip":
            alone = other is piece and not (self._tumble and self._tumble.loose)
            if not (self._recall and alone and recall_crossing(table, piece, t)):
                self.tumble.free(piece, now)
        elif kind == "stop":
            table.catch_up(piece, t)
            table.log.seconds = max(table.log.seconds, t)
        else:
            self._leave(piece, t, now)

    def _leave(self, piece: Piece, t: float, now: float) -> None:
        table = self._table
        assert piece.slide is not None
        x, y, vx, vy = piece.slide.at(t)
        table.log.reached(piece, piece.slide.nearest(x, y))
        table.log.left_at.setdefault(piece.id, t)
        if may_return(x, y, vx, vy) or any(_overhangs(other, x, y) for other in table.pieces):
            self.tumble.free(piece, now)
        else:
            table.catch_up(piece, t)
            table.gutter.take(piece, t, table.impacts)


def _overhangs(piece: Piece, x: float, y: float) -> bool:
    """Whether this disc rests so far over the edge that one falling at (`x`, `y`) could clip it."""
    return (
        piece.slide is None
        and piece.state != "gone"
        and math.hypot(piece.x - x, piece.y - y) < 4 * DIAMETER
        and piece.r > EDGE - RADIUS
    )
