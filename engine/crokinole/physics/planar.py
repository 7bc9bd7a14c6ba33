"""This module moves the discs that slide flat on the surface, from one event to the next."""

import heapq
import math
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Final, Literal

from crokinole.motion import Physics
from crokinole.physics.constants import DISC_FRICTION, GRAVITY, POST_FRICTION, RAIL_FRICTION, RAIL_RESTITUTION
from crokinole.physics.gutter import DeadDisc, Gutter
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.posts import Posts
from crokinole.physics.sizes import Sizes
from crokinole.physics.slide import Slide
from crokinole.physics.strategy import Strategy
from crokinole.physics.time_of_impact import (
    MIN_CLOSING_SPEED,
    NEVER,
    collision_time,
    distance_to_enter,
    distance_to_leave,
)

# What ends a slide. At a "tip" the disc reaches the hole, or a disc that is not flat, and may tilt. Only a
# disc whose radius is about the gutter's width, or more, reaches the "rail" while it is on the surface.
EventKind = Literal["stop", "edge", "rail", "tip", "post", "disc"]
# The time, a serial number to break ties, the kind, the piece and its version, the other piece and its
# version. In an event with no second disc, the other piece is the piece itself.
_Event = tuple[float, int, EventKind, Piece, int, Piece, int]
_ID: Final = attrgetter("id")

# Below this closing speed (mm/s) rebound tends to perfect, or a tight pack would collide without end.
_ELASTIC_SPEED: Final = 2.0
_MAX_ELASTIC_SPEED: Final = 500.0
# Real discs that are jammed together press and rub, where these would tap thousands of times. So after this
# many impacts in a shot, discs that meet slowly stop dead.
_IMPACTS_BEFORE_JAM: Final = 60
_JAM_SPEED_RISE: Final = 0.3  # mm/s by which "slowly" rises with each further impact


class Plane:
    """A `Plane` holds the pieces of one shot, and the queue of events for those that slide flat.

    A sliding disc jumps from one event to the next, and a disc at rest costs nothing until it is met.
    """

    def __init__(
        self,
        pieces: Iterable[Piece],
        in_gutter: Sequence[DeadDisc],
        posts: Posts,
        physics: Physics,
        sizes: Sizes,
        log: Log,
        strategy: Strategy,
    ) -> None:
        """Set up a shot. `in_gutter` has the discs that lie there already, and `sizes` the board's own."""
        self.strategy = strategy
        # Pieces are kept in id order, so that the order in which they were given decides no tie.
        self.pieces = sorted(pieces, key=_ID)
        self.posts, self.physics, self.sizes = posts, physics, sizes
        self.log = log
        self.gutter = Gutter(in_gutter, log)
        self.effort = 0  # the work done so far, in the units of the event loop's budget
        self._events: list[_Event] = []
        self._grip = physics.friction * GRAVITY
        self._event_count = self._impact_count = 0
        self._elastic_speeds: dict[tuple[int, int], float] = {}
        self.impact_solver = strategy.impact_solver()

    def next_event_time(self) -> float:
        """Return the time of the next queued event, such as a collision or a stop, or `NEVER` if none.

        Events at the front of the queue are first dropped if one of their pieces has since changed course.
        """
        events = self._events
        while events:
            t, _, _, piece, version, other, other_version = events[0]
            if piece.version == version and other.version == other_version:
                return t
            heapq.heappop(events)
        return NEVER

    def pop_event(self) -> tuple[float, EventKind, Piece, Piece]:
        """Remove the earliest event from the queue, and return its time, its kind and its two pieces.

        Call `next_event_time` first, to drop those that no longer apply.
        """
        t, _, kind, piece, _, other, _ = heapq.heappop(self._events)
        return t, kind, piece, other

    def advance_piece(self, piece: Piece, t: float) -> None:
        """Bring a piece's position and velocities up to time `t`, ending any slide, and log its movement.

        A piece that lay still is logged as starting to move at `t`.
        """
        slide = piece.slide
        if slide is None:
            self.log.record_start(piece, t)
            piece.clear_velocities()
            return
        log = self.log
        if log.trace:
            log.record_slide(piece, slide, t)
        piece.end_slide(t)
        log.record_distance(piece, slide.nearest_to_centre(piece.x, piece.y))

    def start_slide(self, piece: Piece, t: float) -> None:
        """Start `piece` sliding at time `t`, with its present velocity and spin.

        `schedule_events` must follow, once every piece in the same impact has started its slide.
        """
        vx, vy, _ = piece.velocity
        spin, radius = piece.angular_velocity[2], piece.sizes.radius
        piece.start_slide(self.strategy.slide(t, piece.x, piece.y, vx, vy, spin, self._grip, radius))

    def schedule_events(self, piece: Piece, t: float, skip: Piece | None = None) -> None:
        """Queue an event for each thing that `piece` may meet in the slide that it starts at time `t`.

        The piece `skip` is left out, so that a pair's collision is not queued twice.
        """
        radius, reach = piece.sizes.radius, piece.sizes.reach
        slide = piece.slide
        assert slide is not None
        x, y, ux, uy = slide.x, slide.y, slide.ux, slide.uy
        length, kind = self._first_board_event(slide, piece.sizes)
        self.effort += 30 + len(self.pieces)
        slide.until = slide.end if kind == "stop" else slide.time_at(length)
        self._queue_event(slide.until, kind, piece, piece)
        for other in self.pieces:
            if other is piece or other is skip:
                continue
            if other.slide is not None:
                self.effort += 6
                when = collision_time(slide, other.slide, t, radius + other.sizes.radius)
                if when < NEVER:
                    self._queue_event(when, "disc", piece, other)
                continue
            dx, dy = x - other.x, y - other.y
            contact_range = reach + other.sizes.reach
            if not -contact_range < dx * uy - dy * ux < contact_range:
                continue
            if other.mode == "flat":
                if (distance := distance_to_enter(dx, dy, ux, uy, radius + other.sizes.radius)) <= length:
                    self._queue_event(slide.time_at(distance), "disc", piece, other)
            elif other.mode in ("sunk", "perched"):
                level_range = math.sqrt(max(contact_range**2 - (other.z - piece.z) ** 2, 0.0))
                if (distance := distance_to_enter(dx, dy, ux, uy, level_range)) <= length:
                    self._queue_event(slide.time_at(distance), "tip", piece, other)

    def postpone_tip(self, piece: Piece, struck: Piece, when: float) -> None:
        """Let `piece`, which has just reached the hole, slide on until it meets `struck` at time `when`."""
        assert piece.slide is not None
        piece.slide.until = when
        self._queue_event(when, "disc", piece, struck)
        self._queue_event(when, "tip", piece, piece)  # this stands only if `struck` has gone by then

    def reschedule_slides(self, t: float) -> None:
        """Restart every slide from time `t`, so that each allows for a disc that has just come to rest."""
        sliding = [piece for piece in self.pieces if piece.slide is not None]
        for piece in sliding:
            self.advance_piece(piece, t)
            self.start_slide(piece, t)
        for piece in sliding:
            self.schedule_events(piece, t)

    def strike_post(self, piece: Piece, t: float) -> None:
        """Bounce a sliding piece off the post that it reaches at time `t`, and start its next slide."""
        assert piece.slide is not None
        post = piece.slide.post
        self.advance_piece(piece, t)
        px, py = self.posts.centres[post]
        apart = math.hypot(px - piece.x, py - piece.y)
        self.rebound(piece, post, (px - piece.x) / apart, (py - piece.y) / apart, t)
        self._count_impact(piece, piece)
        self.start_slide(piece, t)
        self.schedule_events(piece, t)

    def strike_disc(self, a: Piece, b: Piece, t: float) -> None:
        """Bounce two discs that lie flat on the surface off each other at time `t`, and start new slides."""
        self.advance_piece(a, t)
        self.advance_piece(b, t)
        self.collide(a, b, t)
        self._count_impact(a, b)
        self.start_slide(a, t)
        self.start_slide(b, t)
        self.schedule_events(a, t, skip=b)
        self.schedule_events(b, t)

    def rebound(self, piece: Piece, post: int | None, nx: float, ny: float, t: float) -> None:
        """Change a level piece's velocity and spin as it strikes a post or the rail, and log the contact.

        `post` is the post's index, or None for the rail. The unit vector (`nx`, `ny`) points from the piece
        to what it strikes.
        """
        (vx, vy, vz), (wx, wy, spin) = piece.velocity, piece.angular_velocity
        closing = vx * nx + vy * ny
        if closing <= MIN_CLOSING_SPEED:
            piece.velocity = (vx - closing * nx, vy - closing * ny, vz)
            return
        if post is None:
            self.log.record_contact(t, piece.id, "rail", closing)
            restitution, friction = RAIL_RESTITUTION, RAIL_FRICTION
        else:
            self.log.record_contact(t, piece.id, "post", closing, self.posts.real_index(post))
            restitution = self._next_restitution(piece, piece, closing, self.physics.post_restitution)
            friction = POST_FRICTION
        vx, vy, spin = self.impact_solver.rebound(
            vx, vy, spin, piece.sizes.radius, nx, ny, restitution, friction
        )
        piece.velocity, piece.angular_velocity = (vx, vy, vz), (wx, wy, spin)

    def collide(self, a: Piece, b: Piece, t: float) -> None:
        """Change the velocities and spins of two level pieces as they collide, and log the contact."""
        a_sizes, b_sizes = a.sizes, b.sizes
        apart = math.hypot(b.x - a.x, b.y - a.y)
        nx, ny = (b.x - a.x) / apart, (b.y - a.y) / apart
        (avx, avy, avz), (bvx, bvy, bvz) = a.velocity, b.velocity
        (awx, awy, a_spin), (bwx, bwy, b_spin) = a.angular_velocity, b.angular_velocity
        towards, away = avx * nx + avy * ny, bvx * nx + bvy * ny
        closing = towards - away if towards - away > MIN_CLOSING_SPEED else MIN_CLOSING_SPEED
        striker, struck = (a, b) if towards >= -away else (b, a)
        self.log.record_contact(t, striker.id, struck.id, closing)
        rim_speeds = (a_spin + b_spin * (b_sizes.radius / a_sizes.radius)) * a_sizes.radius
        slip = (avy - bvy) * nx - (avx - bvx) * ny + rim_speeds
        restitution = self._next_restitution(a, b, closing, self.physics.disc_restitution)
        mass_ratio = b.mass / a.mass
        along, left = self.impact_solver.resolve(closing, slip, restitution, DISC_FRICTION, mass_ratio)
        dvx, dvy = along * nx - left * ny, along * ny + left * nx
        a_spin += left * a_sizes.radius / a_sizes.spin_inertia
        b_spin += left / mass_ratio * b_sizes.radius / b_sizes.spin_inertia
        a.velocity, a.angular_velocity = (avx + dvx, avy + dvy, avz), (awx, awy, a_spin)
        b.velocity = (bvx - dvx / mass_ratio, bvy - dvy / mass_ratio, bvz)
        b.angular_velocity = (bwx, bwy, b_spin)

    def _count_impact(self, a: Piece, b: Piece) -> None:
        """Count one impact, and stop its pieces if they are slow and the shot has had very many impacts."""
        self._impact_count += 1
        if self._impact_count > _IMPACTS_BEFORE_JAM:
            jam_speed = _JAM_SPEED_RISE * (self._impact_count - _IMPACTS_BEFORE_JAM)
            if math.hypot(*a.velocity) < jam_speed and math.hypot(*b.velocity) < jam_speed:
                a.clear_velocities()
                b.clear_velocities()

    def _next_restitution(self, a: Piece, b: Piece, closing: float, restitution: float) -> float:
        """Return the restitution for an impact of `a` and `b`: `restitution`, or more if they close slowly.

        Each call raises the speed that counts as slow for this pair, so that a rattle ends.
        """
        pair = (a.id, b.id) if a.id < b.id else (b.id, a.id)
        elastic_speed = self._elastic_speeds.get(pair, _ELASTIC_SPEED)
        raised = elastic_speed * 1.5
        self._elastic_speeds[pair] = raised if raised < _MAX_ELASTIC_SPEED else _MAX_ELASTIC_SPEED
        least = elastic_speed / closing
        return restitution if least <= restitution else min(least, 1.0)

    def _first_board_event(self, slide: Slide, sizes: Sizes) -> tuple[float, EventKind]:
        """Return how far `slide` would get on a board with no other discs, and what would end it.

        `sizes` are the sliding disc's. If a post would end the slide, `slide.post` is set to its index.
        """
        x, y, ux, uy = slide.x, slide.y, slide.ux, slide.uy
        length, tipping_radius = slide.length, sizes.tipping_radius
        kind: EventKind = "stop"
        r_squared = x * x + y * y
        if r_squared < tipping_radius**2:
            return 0.0, "tip"
        r, limit = math.sqrt(r_squared), sizes.slide_limit
        if r + length >= limit and (distance := distance_to_leave(x, y, ux, uy, limit)) < length:
            length, kind = distance, "edge" if limit == sizes.edge else "rail"
        aside, posts, touching = x * uy - y * ux, self.posts, sizes.post_contact
        # The slide comes no nearer to the centre than this, and goes no farther out than `r + length`.
        nearest = abs(aside) if x * ux + y * uy < 0.0 else r
        if nearest < r - length:
            nearest = r - length
        if (
            nearest <= tipping_radius
            and (distance := distance_to_enter(x, y, ux, uy, tipping_radius)) < length
        ):
            length, kind = distance, "tip"
        if nearest <= posts.outermost + touching and r + length >= posts.innermost - touching:
            # Only a post whose own distance to the side of the centre is between these can be in the way.
            least, most = aside - touching, aside + touching
            for px, py in posts.centres:
                if (
                    least < px * uy - py * ux < most
                    and (distance := distance_to_enter(x - px, y - py, ux, uy, touching)) < length
                ):
                    length, kind, slide.post = distance, "post", posts.centres.index((px, py))
        return length, kind

    def _queue_event(self, t: float, kind: EventKind, piece: Piece, other: Piece) -> None:
        """Queue an event for time `t`, which stands until either of its pieces changes course."""
        self._event_count += 1
        heapq.heappush(self._events, (t, self._event_count, kind, piece, piece.version, other, other.version))
