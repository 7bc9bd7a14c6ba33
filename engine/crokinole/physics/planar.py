"""Planar motion: the discs on the board in one shot, and the next event of each that slides flat."""

import heapq
import math
from collections.abc import Iterable, Sequence
from typing import Final, Literal

from crokinole.board import Point
from crokinole.motion import Physics
from crokinole.physics.constants import DISC_FRICTION, GRAVITY, POST_FRICTION, RAIL_FRICTION, RAIL_RESTITUTION
from crokinole.physics.gutter import Gutter
from crokinole.physics.impact import BulletImpacts, Impacts
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.rotation import yawed
from crokinole.physics.sizes import Sizes
from crokinole.physics.slide import Slide
from crokinole.physics.time_of_impact import CREEP, NEVER, slides_meet, way_in, way_out

# "tip": it reaches the hole or a disc that is not flat, so the plane no longer holds it.
Kind = Literal["stop", "edge", "tip", "post", "disc"]
# when, the order in which it was foreseen, what, who and their plan, the other disc and its plan
Event = tuple[float, int, Kind, Piece, int, Piece, int]

# Below this closing speed (mm/s) rebound tends to perfect, or a tight pack would collide without end.
_GENTLE: Final = 2.0
# Real discs that are jammed together press and rub, where these would tap thousands of times. So past this
# many impacts in a shot, those that meet slowly stop dead. "Slowly" rises by so many mm/s with each one more.
_JAMMED: Final = 60
_JAM_SPEED: Final = 0.3


class Plane:
    """Flat discs jump from one event to the next, and discs at rest cost nothing until one is met."""

    def __init__(
        self,
        pieces: Iterable[Piece],
        lying: Sequence[Point],
        physics: Physics,
        sizes: Sizes,
        log: Log,
        rough: bool = False,
    ) -> None:
        """A `rough` shot is an estimate, and takes the short cuts that docs/physics.md lists."""
        self.rough = rough
        # In id order, so that the order of the list decides no tie.
        self.pieces = sorted(pieces, key=lambda piece: piece.id)
        self.physics, self.sizes = physics, sizes
        self.log = log
        self.gutter = Gutter(lying, sizes, log)
        self.events: list[Event] = []
        self._grip = physics.friction * GRAVITY
        self._foreseen = self._struck = 0
        self.effort = 0  # spent so far
        self._gentle: dict[tuple[int, int], float] = {}
        self._impacts: Impacts | None = None

    @property
    def impacts(self) -> Impacts:
        if self._impacts is None:
            self._impacts = (Impacts if self.rough else BulletImpacts)(self.sizes.radius)
        return self._impacts

    def next_time(self) -> float:
        """When the next event that still stands is due."""
        events = self.events
        while events:
            t, _, _, piece, plan, other, other_plan = events[0]
            if piece.plan == plan and other.plan == other_plan:
                return t
            heapq.heappop(events)
        return NEVER

    def catch_up(self, piece: Piece, t: float) -> None:
        """End a flat disc's slide or its rest at `t`, leaving its motion in `v` and `w`."""
        slide = piece.slide
        if slide is None:
            self.log.stirred(piece, t)
            piece.v = piece.w = (0.0, 0.0, 0.0)
            return
        if self.log.trace:
            self.log.slid(piece, slide, t)
        piece.x, piece.y, vx, vy = slide.at(t)
        turn, spin = slide.turned(t)
        piece.quat = yawed(piece.quat, turn)
        piece.v, piece.w, piece.slide = (vx, vy, 0.0), (0.0, 0.0, spin), None
        self.log.reached(piece, slide.nearest(piece.x, piece.y))

    def send(self, piece: Piece, t: float) -> None:
        """Start a slide with its motion. `foresee` must follow, once all in the impact have been sent."""
        piece.mode = "flat"
        piece.plan += 1
        piece.slide = Slide(
            t, piece.x, piece.y, piece.v[0], piece.v[1], piece.w[2], self._grip, self.sizes.radius, self.rough
        )

    def foresee(self, piece: Piece, t: float, known: Piece | None = None) -> None:
        """Queue what a slide that starts now will meet. Its meeting with `known` is queued already."""
        sizes = self.sizes
        slide = piece.slide
        assert slide is not None
        x, y, ux, uy = slide.x, slide.y, slide.ux, slide.uy
        way, kind = self._first_on_board(slide)
        self.effort += 30 + len(self.pieces)
        slide.until = slide.end if kind == "stop" else slide.time_at(way)
        self._queue(slide.until, kind, piece, piece)
        for other in self.pieces:
            if other is piece or other is known:
                continue
            if other.slide is not None:
                self.effort += 6
                when = slides_meet(slide, other.slide, t, sizes.diameter)
                if when < NEVER:
                    self._queue(when, "disc", piece, other)
                continue
            dx, dy = x - other.x, y - other.y
            if not -sizes.near < dx * uy - dy * ux < sizes.near:
                continue
            if other.mode == "flat":
                if (meets := way_in(dx, dy, ux, uy, sizes.diameter)) <= way:
                    self._queue(slide.time_at(meets), "disc", piece, other)
            elif other.mode in ("sunk", "perched"):
                near = math.sqrt(max(sizes.near**2 - (other.z - piece.z) ** 2, 0.0))
                if (meets := way_in(dx, dy, ux, uy, near)) <= way:
                    self._queue(slide.time_at(meets), "tip", piece, other)

    def look_again(self, t: float) -> None:
        """A disc has come to rest where no slide allowed for it."""
        sliding = [piece for piece in self.pieces if piece.slide is not None]
        for piece in sliding:
            self.catch_up(piece, t)
            self.send(piece, t)
        for piece in sliding:
            self.foresee(piece, t)

    def strike_post(self, piece: Piece, t: float) -> None:
        self.catch_up(piece, t)
        px, py = self.sizes.posts[self.sizes.nearest_post(piece.x, piece.y)]
        apart = math.hypot(px - piece.x, py - piece.y)
        self.rebound(piece, "post", (px - piece.x) / apart, (py - piece.y) / apart, t)
        self._jam(piece)
        self.send(piece, t)
        self.foresee(piece, t)

    def strike_disc(self, a: Piece, b: Piece, t: float) -> None:
        self.catch_up(a, t)
        self.catch_up(b, t)
        self.collide(a, b, t)
        self._jam(a, b)
        self.send(a, t)
        self.send(b, t)
        self.foresee(a, t, known=b)
        self.foresee(b, t)

    def rebound(self, piece: Piece, off: Literal["post", "rail"], nx: float, ny: float, t: float) -> None:
        """Change a level disc's motion as it strikes what lies towards the unit vector (`nx`, `ny`)."""
        (vx, vy, vz), (wx, wy, spin) = piece.v, piece.w
        closing = vx * nx + vy * ny
        if closing <= CREEP:
            piece.v = (vx - closing * nx, vy - closing * ny, vz)
            return
        self.log.contact(t, piece.id, off, closing)
        bounce, friction = RAIL_RESTITUTION, RAIL_FRICTION
        if off == "post":
            bounce, friction = (
                self._bounce(piece, piece, closing, self.physics.post_restitution),
                POST_FRICTION,
            )
        vx, vy, spin = self.impacts.rebound(vx, vy, spin, nx, ny, bounce, friction)
        piece.v, piece.w = (vx, vy, vz), (wx, wy, spin)

    def collide(self, a: Piece, b: Piece, t: float) -> None:
        """Change the motion of two level discs as they strike each other."""
        sizes = self.sizes
        apart = math.hypot(b.x - a.x, b.y - a.y)
        nx, ny = (b.x - a.x) / apart, (b.y - a.y) / apart
        (avx, avy, avz), (bvx, bvy, bvz) = a.v, b.v
        towards, away = avx * nx + avy * ny, bvx * nx + bvy * ny
        closing = max(towards - away, CREEP)
        striker, struck = (a, b) if towards >= -away else (b, a)
        self.log.contact(t, striker.id, struck.id, closing)
        slip = (avy - bvy) * nx - (avx - bvx) * ny + (a.w[2] + b.w[2]) * sizes.radius
        bounce = self._bounce(a, b, closing, self.physics.disc_restitution)
        along, left = self.impacts.resolve(closing, slip, bounce, DISC_FRICTION, fixed=False)
        dvx, dvy, twist = (
            along * nx - left * ny,
            along * ny + left * nx,
            left * sizes.radius / sizes.spin_inertia,
        )
        a.v, a.w = (avx + dvx, avy + dvy, avz), (a.w[0], a.w[1], a.w[2] + twist)
        b.v, b.w = (bvx - dvx, bvy - dvy, bvz), (b.w[0], b.w[1], b.w[2] + twist)

    def _jam(self, *pieces: Piece) -> None:
        self._struck += 1
        slow = _JAM_SPEED * (self._struck - _JAMMED)
        if slow > 0 and all(math.hypot(*piece.v) < slow for piece in pieces):
            for piece in pieces:
                piece.v = piece.w = (0.0, 0.0, 0.0)

    def _bounce(self, a: Piece, b: Piece, closing: float, restitution: float) -> float:
        """The restitution for this impact. What counts as gentle rises while a pair keeps rattling."""
        pair = (min(a.id, b.id), max(a.id, b.id))
        gentle = self._gentle.get(pair, _GENTLE)
        self._gentle[pair] = min(gentle * 1.5, 500.0)
        return max(restitution, min(gentle / closing, 1.0))

    def _first_on_board(self, slide: Slide) -> tuple[float, Kind]:
        """How far the slide would get on an empty board, and what would end it."""
        sizes = self.sizes
        x, y, ux, uy = slide.x, slide.y, slide.ux, slide.uy
        way = slide.length
        kind: Kind = "stop"
        if x * x + y * y < sizes.tipping**2:
            return 0.0, "tip"
        if (out := way_out(x, y, ux, uy, sizes.edge)) < way:
            way, kind = out, "edge"
        aside = x * uy - y * ux
        if abs(aside) < sizes.board.fifteen_line + sizes.at_post:
            if (meets := way_in(x, y, ux, uy, sizes.tipping)) < way:
                way, kind = meets, "tip"
            for px, py in sizes.posts:
                if (
                    -sizes.at_post < aside - px * uy + py * ux < sizes.at_post
                    and (meets := way_in(x - px, y - py, ux, uy, sizes.at_post)) < way
                ):
                    way, kind = meets, "post"
        return way, kind

    def _queue(self, t: float, kind: Kind, piece: Piece, other: Piece) -> None:
        self._foreseen += 1
        heapq.heappush(self.events, (t, self._foreseen, kind, piece, piece.plan, other, other.plan))
