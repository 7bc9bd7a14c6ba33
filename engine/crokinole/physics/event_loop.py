"""The event loop: flat discs jump from event to event, and Bullet steps only while a disc is loose."""

import heapq
import math
from typing import Final

from crokinole.physics.by_hand import lay_by_hand
from crokinole.physics.constants import LONGEST_SHOT
from crokinole.physics.crossing import recall_crossing
from crokinole.physics.gutter import may_return
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.time_of_impact import NEVER
from crokinole.physics.tumble import Tumble

# Leaves time for discs to be laid by hand, or in the gutter.
_LAST_MOMENT: Final = LONGEST_SHOT - 1.6
# The work that one shot may take. It is counted and not timed, so that it is the same on every machine.
EFFORT: Final = 210_000
_HASTE: Final = 2.0  # how many times longer the steps of an estimate are


class EventLoop:
    """Runs one shot until everything is at rest."""

    def __init__(self, plane: Plane, effort: int = EFFORT) -> None:
        self._plane, self._effort = plane, effort
        self.gave_up = False
        self._tumble: Tumble | None = None
        self._now = 0.0

    @property
    def tumble(self) -> Tumble:
        if self._tumble is None:
            self._tumble = Tumble(self._plane, _HASTE if self._plane.rough else 1.0)
        return self._tumble

    @property
    def stepped(self) -> bool:
        return self._tumble is not None

    def flick(self, piece: Piece, vx: float, vy: float, spin: float) -> None:
        self._plane.catch_up(piece, 0.0)
        piece.v, piece.w = (vx, vy, 0.0), (0.0, 0.0, spin)
        self._plane.send(piece, 0.0)
        self._plane.foresee(piece, 0.0)

    def let_go(self, piece: Piece) -> None:
        """With everything at rest, let one disc settle afresh."""
        self._now = max(self._now, self._plane.log.seconds)
        self._tumble = None
        self.tumble.free(piece, self._now)

    @property
    def effort_left(self) -> int:
        return self._effort - self._plane.effort if self._plane.log.seconds < _LAST_MOMENT else 0

    def run(self) -> None:
        """Go on until everything is at rest, or has been laid to rest by hand."""
        plane = self._plane
        t = self._now
        while t < _LAST_MOMENT and plane.effort < self._effort:
            due = plane.next_time()
            if due > t and self._tumble is not None and self._tumble.loose:
                t = self._tumble.step(t, due)
            elif due == NEVER:
                return
            else:
                t = min(max(t, due), _LAST_MOMENT)
                if due <= t:
                    self._happen(t)
        self._give_up(t)

    def _give_up(self, t: float) -> None:
        """Loose discs stop where they are. Flat ones slide on, as far as whatever they meet first."""
        plane, self.gave_up = self._plane, True
        loose = [piece for piece in plane.pieces if piece.mode == "loose"]
        while (due := plane.next_time()) < NEVER:
            _, _, kind, piece, _, other, _ = heapq.heappop(plane.events)
            t = min(max(t, due), _LAST_MOMENT)
            if kind == "edge" and due <= t:
                plane.catch_up(piece, t)
                plane.log.left_at.setdefault(piece.id, t)
                plane.gutter.take(piece, t, plane.impacts)
                continue
            for each in dict.fromkeys((piece, other)):
                if each.slide is not None:
                    plane.catch_up(each, t)
                    each.plan += 1
                    loose.append(each)
        for piece in plane.pieces:
            if piece.slide is not None:
                plane.catch_up(piece, t)
                loose.append(piece)
        lay_by_hand(plane, loose, t)

    def _happen(self, now: float) -> None:
        """The next event. It can be a fraction of Bullet's shortest step before `now`."""
        plane = self._plane
        t, _, kind, piece, _, other, _ = heapq.heappop(plane.events)
        if kind == "disc":
            still = [each for each in (piece, other) if each.slide is None]
            plane.strike_disc(piece, other, t)
            if any(each.mode == "perched" for each in plane.pieces):
                for each in still:
                    self.tumble.let_go_of_leaners(each, now)
        elif kind == "post":
            plane.strike_post(piece, t)
        elif kind == "tip":
            alone = other is piece and not (self._tumble and self._tumble.loose)
            if not (plane.rough and alone and recall_crossing(plane, piece, t)):
                self.tumble.free(piece, now)
        elif kind == "stop":
            plane.catch_up(piece, t)
            plane.log.seconds = max(plane.log.seconds, t)
        else:
            self._leave(piece, t, now)

    def _leave(self, piece: Piece, t: float, now: float) -> None:
        plane = self._plane
        assert piece.slide is not None
        x, y, vx, vy = piece.slide.at(t)
        plane.log.reached(piece, piece.slide.nearest(x, y))
        plane.log.left_at.setdefault(piece.id, t)
        if not plane.rough and (
            may_return(x, y, vx, vy, plane.sizes) or any(_overhangs(other, x, y) for other in plane.pieces)
        ):
            self.tumble.free(piece, now)
        else:
            plane.catch_up(piece, t)
            plane.gutter.take(piece, t, plane.impacts)


def _overhangs(piece: Piece, x: float, y: float) -> bool:
    """Whether this disc rests so far over the edge that one falling at (`x`, `y`) could clip it."""
    sizes = piece.sizes
    return (
        piece.slide is None
        and piece.mode != "gone"
        and math.hypot(piece.x - x, piece.y - y) < 4 * sizes.diameter
        and piece.r > sizes.edge - sizes.radius
    )
