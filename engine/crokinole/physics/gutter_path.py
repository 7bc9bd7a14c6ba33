"""This module works out a dead disc's path in closed form: its fall, and its rebounds in the gutter."""

import math
from typing import Final, NamedTuple

from crokinole.board import Point
from crokinole.physics.constants import GRAVITY, GUTTER_FRICTION, RAIL_FRICTION, RAIL_RESTITUTION
from crokinole.physics.impact import ImpactSolver
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.time_of_impact import NEVER, distance_to_enter, distance_to_leave

_GRIP: Final = GUTTER_FRICTION * GRAVITY  # the deceleration of a disc that slides on the gutter's floor
_LONGEST_TOPPLE: Final = 0.14  # seconds
_SHORTEST_WAY: Final = 5.0  # least mm that a disc is shown to go as it wedges, unless it flies at the rail
_GLANCING_ANGLE: Final = 0.12  # a disc that meets a round rail at a finer angle than this runs along it
_MIN_REBOUND_SPEED: Final = 30.0  # mm/s; a rebound from less than this would travel 0.02 mm


class Segment(NamedTuple):
    """A `Segment` is a part of a dead disc's path with even acceleration, from time `start` to `end`.

    If it is `on_rail` its coordinates are polar: x is the bearing and y the radius.
    """

    start: float
    end: float
    x: float
    y: float
    vx: float
    vy: float
    ax: float
    ay: float
    spin: float
    on_rail: bool = False

    def position_at(self, t: float) -> Point:
        """Return where the disc's centre is on the board at time `t` of this segment."""
        span = t - self.start
        x = self.x + (self.vx + self.ax * span / 2) * span
        y = self.y + (self.vy + self.ay * span / 2) * span
        return (y * math.cos(x), y * math.sin(x)) if self.on_rail else (x, y)


class GutterPath:
    """A `GutterPath` is the path of one dead disc, seen from above, built up a segment at a time.

    `t`, `x` and `y` are the time and the position at the end of the path so far. The disc reaches the
    gutter's floor at `landing_time`, falling at `landing_speed`. Only a traced shot keeps all the `segments`.
    """

    def __init__(self, piece: Piece, t: float, impact_solver: ImpactSolver, log: Log) -> None:
        """Start an empty path from the position and the motion that `piece` has at time `t`."""
        self._piece, self._sizes, self._impact_solver, self._log = piece, piece.sizes, impact_solver, log
        self.segments: list[Segment] = []
        self.t, self.x, self.y = t, piece.x, piece.y
        self._vx, self._vy, vz = piece.velocity
        self._spin = piece.angular_velocity[2]
        drop = max(piece.z - piece.sizes.z_in_gutter, 0.1)
        self._fall_time = (vz + math.sqrt(vz * vz + 2.0 * GRAVITY * drop)) / GRAVITY
        self.landing_time = t + self._fall_time
        self.landing_speed = GRAVITY * self._fall_time - vz

    def run_to_rest(self) -> None:
        """Extend the path until the disc has landed and stopped, and log its contacts with the walls."""
        if self._sizes.gutter_lean:
            self._wedge_against_rail()
        else:
            self._topple_if_slow()
        while self._vx or self._vy:
            self._move_to_next_event()
        if self.t < self.landing_time:
            self._wait_until(self.landing_time, self._spin)

    def leave_corner(self) -> None:
        """Extend the path straight inward, out of a corner of an octagonal rail."""
        t, x, y, outer = self.t, self.x, self.y, self._sizes.gutter_outer
        r = math.hypot(x, y)
        dx, dy = x * (outer / r - 1), y * (outer / r - 1)
        span = math.sqrt(2 * (r - outer) / _GRIP)
        self.segments.append(Segment(t, t + span, x, y, dx / span, dy / span, 0.0, 0.0, 0.0))
        self.t, self.x, self.y = t + span, x + dx, y + dy

    def allow_time_for_shift(self, angle: float) -> None:
        """Extend the path by the time that the disc would need to slide `angle` radians round the gutter."""
        self._wait_until(self.t + math.sqrt(2 * abs(angle) * self._sizes.r_at_rail / _GRIP), 0.0)

    def _wait_until(self, end: float, spin: float) -> None:
        """Add a segment in which the disc stays over one spot, turning at `spin`, until time `end`."""
        self.segments.append(Segment(self.t, end, self.x, self.y, 0.0, 0.0, 0.0, 0.0, spin))
        self.t = end

    def _topple_if_slow(self) -> None:
        """Add a segment in which the disc topples off the edge, unless it is fast enough to fly clear."""
        t, x, y, vx, vy, inner = self.t, self.x, self.y, self._vx, self._vy, self._sizes.gutter_inner
        if math.hypot(x, y) >= inner:
            return
        speed = math.hypot(vx, vy)
        time_to_clear = distance_to_leave(x, y, vx / speed, vy / speed, inner) / speed if speed else NEVER
        moving_inward = x * vx + y * vy < 0
        if time_to_clear <= self._fall_time and not moving_inward:
            return
        if moving_inward:
            radial = (x * vx + y * vy) / (x * x + y * y)
            vx, vy = vx - radial * x, vy - radial * y
        span = max(min(time_to_clear, _LONGEST_TOPPLE), self._fall_time)
        if speed:
            span = min(span, 60 / speed)
        # The edge pushes the disc outward, just enough for it to be clear at the end. Where the disc
        # barely fits the gutter, the rail may have to push it inward.
        end_x, end_y = x + vx * span, y + vy * span
        to_rail = self._sizes.gutter_outer / self._sizes.rail.project(end_x, end_y)[0]
        push = min(max(inner / math.hypot(end_x, end_y) - 1, 0.0), to_rail - 1) * 2 / span**2
        segment = Segment(t, t + span, x, y, vx, vy, end_x * push, end_y * push, self._spin)
        self.segments.append(segment)
        self.t = segment.end
        self.x, self.y = segment.position_at(segment.end)
        self._vx, self._vy = vx + end_x * push * span, vy + end_y * push * span
        self.landing_time = max(segment.end, self.landing_time)

    def _wedge_against_rail(self) -> None:
        """Add the whole path of a disc that is wider than the gutter: out to the rail, and then along it."""
        t, x, y, vx, vy, outer = self.t, self.x, self.y, self._vx, self._vy, self._sizes.r_at_rail
        r, speed = math.hypot(x, y), math.hypot(vx, vy)
        span = _LONGEST_TOPPLE
        if speed:
            way = max(abs(outer - r), _SHORTEST_WAY)
            if r < outer - 1 and x * vx + y * vy > 0:
                way = distance_to_leave(x, y, vx / speed, vy / speed, outer)
            span = min(span, way / speed)
        # The edge and the rail push the disc just enough for it to be against the rail at the end.
        end_x, end_y = x + vx * span, y + vy * span
        push = (outer / math.hypot(end_x, end_y) - 1) * 2 / span**2
        segment = Segment(t, t + span, x, y, vx, vy, end_x * push, end_y * push, self._spin)
        self.segments.append(segment)
        self.t, (self.x, self.y) = segment.end, segment.position_at(segment.end)
        self.landing_time = max(segment.end, self.landing_time)
        nx, ny = self.x / outer, self.y / outer
        closing = vx * nx + vy * ny
        self._log.record_contact(self.t, self._piece.id, "rail", max(closing, 0.0))
        if closing >= _MIN_REBOUND_SPEED:
            self._rebound(nx, ny)
        self._slide_round_rail(self._vy * nx - self._vx * ny)

    def _move_to_next_event(self) -> None:
        """Add a straight segment that ends when the disc lands, stops, or strikes one of the two walls."""
        t, x, y, vx, vy, sizes = self.t, self.x, self.y, self._vx, self._vy, self._sizes
        speed = math.hypot(vx, vy)
        ux, uy = vx / speed, vy / speed
        to_rail, nx, ny = sizes.rail.cast_ray(x, y, ux, uy, sizes.gutter_outer)
        to_inner_wall = distance_to_enter(x, y, ux, uy, sizes.gutter_inner)
        to_wall = to_rail if to_rail < to_inner_wall else to_inner_wall
        flying = t < self.landing_time
        # With no wall in its way, the disc would go `free_run` before it landed or stopped.
        free_run = speed * (self.landing_time - t) if flying else speed * speed / (2.0 * _GRIP)
        strikes = to_wall < free_run
        distance = to_wall if strikes else free_run
        grip, end_speed = (0.0, speed) if flying else (_GRIP, math.sqrt(2.0 * _GRIP * (free_run - distance)))
        end = self.landing_time if flying and not strikes else t + 2.0 * distance / (speed + end_speed)
        if self._log.trace:
            self.segments.append(Segment(t, end, x, y, vx, vy, -ux * grip, -uy * grip, self._spin))
        self.t, self.x, self.y = end, x + ux * distance, y + uy * distance
        self._vx, self._vy = ux * end_speed, uy * end_speed
        if not flying:
            self._spin *= end_speed / speed
        if strikes and to_rail <= to_inner_wall:
            self._strike_rail(nx, ny, end_speed)
        elif strikes:
            self._strike_inner_wall()

    def _strike_rail(self, nx: float, ny: float, speed: float) -> None:
        """Bounce the disc off the rail, which lies towards (`nx`, `ny`), or slide it along after a graze."""
        closing, along = self._vx * nx + self._vy * ny, self._vy * nx - self._vx * ny
        self._log.record_contact(self.t, self._piece.id, "rail", closing if closing > 0.0 else 0.0)
        if self._sizes.rail.curved and (closing < _GLANCING_ANGLE * speed or closing < _MIN_REBOUND_SPEED):
            self._slide_round_rail(along)
        elif closing >= _MIN_REBOUND_SPEED:
            self._rebound(nx, ny)
        elif speed > _MIN_REBOUND_SPEED:
            self._vx, self._vy = -along * ny, along * nx
        else:
            self._vx = self._vy = 0.0

    def _strike_inner_wall(self) -> None:
        """Bounce the disc off the gutter's inner wall, which is the side of the playing surface."""
        r = math.hypot(self.x, self.y)
        nx, ny = -self.x / r, -self.y / r
        if self._log.trace:
            self._log.record_knock(self.t, self._piece, "gutter", self._vx * nx + self._vy * ny)
        self._rebound(nx, ny)

    def _rebound(self, nx: float, ny: float) -> None:
        """Change the disc's velocity and spin as it strikes a wall in the direction (`nx`, `ny`)."""
        self._vx, self._vy, self._spin = self._impact_solver.rebound(
            self._vx, self._vy, self._spin, self._sizes.radius, nx, ny, RAIL_RESTITUTION, RAIL_FRICTION
        )

    def _slide_round_rail(self, speed: float) -> None:
        """Add a segment in which the disc follows a round rail, from `speed` anticlockwise, until it stops.

        The floor and the rail both brake the disc, the rail by more the faster it goes round.
        """
        t, outer = self.t, self._sizes.r_at_rail
        distance = math.log1p(RAIL_FRICTION * speed * speed / (outer * _GRIP)) * outer / (2 * RAIL_FRICTION)
        span = 2 * distance / abs(speed) if distance else 1e-6
        bearing, rate = math.atan2(self.y, self.x), speed / outer
        segment = Segment(t, t + span, bearing, outer, rate, 0.0, -rate / span, 0.0, 0.0, on_rail=True)
        self.segments.append(segment)
        self.t = segment.end
        self.x, self.y = segment.position_at(segment.end)
        self._vx = self._vy = 0.0
