"""This module runs a shot: flat discs jump from event to event, and Bullet steps the loose ones."""

import math
from typing import Final

from crokinole.board import Point
from crokinole.physics.constants import LONGEST_SHOT
from crokinole.physics.crossing import cross_without_bullet
from crokinole.physics.fallback import settle_by_fallback
from crokinole.physics.gutter import may_return
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.sizes import Sizes
from crokinole.physics.stepper import Stepper
from crokinole.physics.time_of_impact import NEVER

# The loop stops here, which leaves time for the fallback and for discs to settle in the gutter.
_TIME_LIMIT: Final = LONGEST_SHOT - 1.6
# The work that one shot may take. It is counted and not timed, so that it is the same on every machine.
EFFORT_BUDGET: Final = 210_000


class EventLoop:
    """An `EventLoop` runs the discs of a `Plane` until all are at rest, within a budget of effort."""

    def __init__(self, plane: Plane, budget: int = EFFORT_BUDGET) -> None:
        self._plane, self._budget = plane, budget
        self.used_fallback = False
        self._stepper: Stepper | None = None
        self._start_time = 0.0

    @property
    def stepper(self) -> Stepper:
        """Return the `Stepper` that simulates discs in 3D with Bullet, creating it when first needed."""
        if self._stepper is None:
            self._stepper = Stepper(self._plane, self._plane.strategy.step_scale)
        return self._stepper

    @property
    def has_stepped(self) -> bool:
        """Return whether any disc has needed 3D simulation by the Bullet engine during this shot."""
        return self._stepper is not None

    @property
    def effort_left(self) -> int:
        """Return how many units of computing work this shot may still use, or 0 once its time is up."""
        return self._budget - self._plane.effort if self._plane.log.seconds < _TIME_LIMIT else 0

    def flick(self, piece: Piece, vx: float, vy: float, spin: float) -> None:
        """Start the shot by setting `piece` sliding at time zero, with this velocity and spin."""
        self._plane.advance_piece(piece, 0.0)
        piece.velocity, piece.angular_velocity = (vx, vy, 0.0), (0.0, 0.0, spin)
        self._plane.start_slide(piece, 0.0)
        self._plane.schedule_events(piece, 0.0)

    def release(self, piece: Piece) -> None:
        """Hand a resting disc to a fresh 3D Bullet simulation, so that the next `run` shows if it falls.

        Every disc must be at rest.
        """
        self._start_time = max(self._start_time, self._plane.log.seconds)
        self._stepper = None
        self.stepper.make_loose(piece, self._start_time)

    def run(self) -> None:
        """Simulate the shot until every disc is at rest.

        If its limit of time or computing work is reached first, the moving discs are stopped and laid flat.
        """
        plane = self._plane
        t = self._start_time
        while t < _TIME_LIMIT and plane.effort < self._budget:
            due = plane.next_event_time()
            if due <= t:
                self._handle_next_event(t)
            elif self._stepper is not None and self._stepper.loose:
                t = self._stepper.step(t, due)
            elif due == NEVER:
                return
            elif due <= _TIME_LIMIT:
                t = due
                self._handle_next_event(t)
            else:
                t = _TIME_LIMIT
        self._end_by_fallback(t)

    def _end_by_fallback(self, t: float) -> None:
        """Cut the shot short with no more impacts, and lay flat every disc still moving at time `t`.

        Loose discs stop where they are. Flat ones slide on as far as whatever they meet first.
        """
        plane, self.used_fallback = self._plane, True
        stopped = [piece for piece in plane.pieces if piece.mode == "loose"]
        while (due := plane.next_event_time()) < NEVER:
            _, kind, piece, other = plane.pop_event()
            t = min(max(t, due), _TIME_LIMIT)
            if kind == "edge" and due <= t:
                plane.advance_piece(piece, t)
                plane.log.record_exit(piece, t)
                plane.gutter.take(piece, t, plane.impact_solver)
                continue
            for involved in (piece, other):
                if involved.slide is not None:
                    plane.advance_piece(involved, t)
                    involved.cancel_events()
                    stopped.append(involved)
        for piece in plane.pieces:
            if piece.slide is not None:
                plane.advance_piece(piece, t)
                stopped.append(piece)
        settle_by_fallback(plane, stopped, t)

    def _handle_next_event(self, now: float) -> None:
        """Take the next event from the queue and carry it out.

        The event's own time can be before `now`, by a fraction of Bullet's shortest step.
        """
        plane = self._plane
        t, kind, piece, other = plane.pop_event()
        if kind == "disc":
            self._handle_collision(piece, other, t, now)
        elif kind == "post":
            plane.strike_post(piece, t)
        elif kind == "tip":
            self._handle_tip(piece, other, t, now)
        elif kind == "rail":
            self.stepper.make_loose(piece, now)
        elif kind == "stop":
            plane.advance_piece(piece, t)
            plane.log.record_rest(t)
        else:
            self._handle_edge(piece, t, now)

    def _handle_collision(self, a: Piece, b: Piece, t: float, now: float) -> None:
        """Bounce two flat discs off each other at time `t`.

        Any disc that leant on one that was at rest is handed to Bullet's 3D simulation.
        """
        plane = self._plane
        was_still = a if a.slide is None else b if b.slide is None else None
        plane.strike_disc(a, b, t)
        if was_still and "perched" in [piece.mode for piece in plane.pieces]:
            self.stepper.wake_leaners(was_still, now)

    def _handle_tip(self, piece: Piece, other: Piece, t: float, now: float) -> None:
        """Start simulating a disc in 3D with Bullet, as it reaches the hole or a disc that is not flat.

        If the strategy allows, a lone piece at the hole takes a path from a table instead.
        """
        plane = self._plane
        alone_at_hole = other is piece and not (self._stepper and self._stepper.loose)
        if plane.strategy.looks_up_crossings and alone_at_hole and cross_without_bullet(plane, piece, t):
            return
        self.stepper.make_loose(piece, now)

    def _handle_edge(self, piece: Piece, t: float, now: float) -> None:
        """Put a disc that slides off the surface in the gutter, or else simulate its fall in 3D.

        The 3D simulation is used if the strategy allows it, and the disc may come back or clip something.
        """
        plane = self._plane
        if plane.strategy.steps_dead_discs and self._may_return_or_clip(piece, t):
            assert piece.slide is not None
            plane.log.record_distance(piece, piece.slide.nearest_to_centre(*piece.slide.state_at(t)[:2]))
            plane.log.record_exit(piece, t)
            self.stepper.make_loose(piece, now)
        else:
            plane.advance_piece(piece, t)
            plane.log.record_exit(piece, t)
            plane.gutter.take(piece, t, plane.impact_solver)

    def _may_return_or_clip(self, piece: Piece, t: float) -> bool:
        """Return whether a disc that slides off the surface at time `t` may come back or clip something."""
        plane = self._plane
        assert piece.slide is not None
        x, y, vx, vy = piece.slide.state_at(t)
        return (
            may_return(x, y, vx, vy, piece.sizes)
            or any(_overhangs_near(other, x, y, piece.sizes.radius) for other in plane.pieces)
            or any(_stands_near(post, x, y, piece.sizes) for post in plane.posts.turned_extra)
        )


def _stands_near(post: Point, x: float, y: float, sizes: Sizes) -> bool:
    """Return whether `post` is so near the edge that a disc of `sizes`, off at (`x`, `y`), may clip it."""
    return (
        math.hypot(*post) > sizes.edge - sizes.post_contact and math.dist(post, (x, y)) < 4 * sizes.diameter
    )


def _overhangs_near(piece: Piece, x: float, y: float, radius: float) -> bool:
    """Return whether `piece` overhangs the edge where a disc of `radius`, off at (`x`, `y`), may clip it."""
    sizes = piece.sizes
    return (
        piece.slide is None
        and piece.mode != "gutter"
        and math.hypot(piece.x - x, piece.y - y) < 4 * (sizes.radius + radius)
        and piece.r > sizes.edge - sizes.radius
    )
