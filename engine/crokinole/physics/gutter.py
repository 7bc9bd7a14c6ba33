"""This module brings dead discs to rest in the gutter, each in its own place, and records their frames."""

import math
from collections.abc import Sequence
from typing import Final

from crokinole.board import Point
from crokinole.physics.constants import GRAVITY, RAIL_RESTITUTION
from crokinole.physics.gutter_path import GutterPath
from crokinole.physics.impact import ImpactSolver
from crokinole.physics.log import Log, frame_times
from crokinole.physics.piece import Piece
from crokinole.physics.rotation import Quat, blend, levelled, tipped, yawed
from crokinole.physics.sizes import Sizes

_FRAME_TIME: Final = 0.003
# A disc that goes over the rail is shown flying on, then lifted back, then lowered, for so many seconds each.
_FLIGHT_TIME: Final = 0.08
_LIFT_TIME: Final = 0.3
_LOWERING_TIME: Final = 0.12

# The x and y of a disc in the gutter, and its radius.
DeadDisc = tuple[float, float, float]


def may_return(x: float, y: float, vx: float, vy: float, sizes: Sizes) -> bool:
    """Return whether a flat disc that leaves the edge at (`x`, `y`) could bounce back onto the surface.

    It could if it is back from the rail before its rounded edge has dropped below the surface.
    """
    speed = math.hypot(vx, vy)
    if not speed:
        return False
    ux, uy = vx / speed, vy / speed
    to_rail, nx, ny = sizes.rail.cast_ray(x, y, ux, uy, sizes.gutter_outer)
    distance_back = max(math.hypot(x + ux * to_rail, y + uy * to_rail) - sizes.gutter_inner, 0.0)
    time_away = to_rail / speed + distance_back / (RAIL_RESTITUTION * (vx * nx + vy * ny))
    return GRAVITY * time_away * time_away / 2 < sizes.board.disc_edge


class Gutter:
    """A `Gutter` holds one shot's dead discs. They never collide, but each rests clear of the others."""

    def __init__(self, lying: Sequence[DeadDisc], log: Log) -> None:
        """Start with the discs that are `lying` there already."""
        self._lying, self._log = list(lying), log

    def take(self, piece: Piece, t: float, impact_solver: ImpactSolver) -> None:
        """Take `piece`, which is past the edge at time `t`, through its fall to its rest in the gutter."""
        path = GutterPath(piece, t, impact_solver, self._log)
        path.run_to_rest()
        shift = self._shift_to_free_place(path.x, path.y, piece.sizes.radius) if self._lying else 0.0
        if shift and math.hypot(path.x, path.y) > piece.sizes.r_at_rail + 0.01:
            # Moving round from a corner would take the disc through the rail, so it comes out first.
            path.leave_corner()
            shift = self._shift_to_free_place(path.x, path.y, piece.sizes.radius)
        if shift:
            path.allow_time_for_shift(shift)
        if self._log.trace:
            self._log.record_knock(path.landing_time, piece, "gutter", path.landing_speed)
            self._record_path(piece, path, shift)
        x, y = _rotated(path.x, path.y, shift) if shift else (path.x, path.y)
        self._add_at_rest(piece, path.t, x, y)

    def lift_in(self, piece: Piece, t: float) -> None:
        """Pick up `piece`, which is on the rail or beyond it at time `t`, and lay it in the gutter nearby."""
        r, outer = piece.r, piece.sizes.r_at_rail
        x, y = piece.x * outer / r, piece.y * outer / r
        x, y = _rotated(x, y, self._shift_to_free_place(x, y, piece.sizes.radius))
        if self._log.trace:
            self._record_lift(piece, t, x, y)
        self._add_at_rest(piece, t + _FLIGHT_TIME + _LIFT_TIME + _LOWERING_TIME, x, y)

    def _add_at_rest(self, piece: Piece, t: float, x: float, y: float) -> None:
        """Leave `piece` lying in the gutter at (`x`, `y`) from time `t`, where later discs must avoid it."""
        piece.rest_in_gutter(x, y)
        self._lying.append((x, y, piece.sizes.radius))
        self._log.record_rest(t)

    def _shift_to_free_place(self, x: float, y: float, radius: float) -> float:
        """Return the least angle round the gutter that takes a disc of `radius` at (`x`, `y`) clear of all.

        The angle is zero if the disc is clear already, or if there is no room anywhere.
        """
        if all(math.hypot(x - ox, y - oy) >= radius + other_radius for ox, oy, other_radius in self._lying):
            return 0.0
        r, bearing = math.hypot(x, y), math.atan2(y, x)
        blocked_arcs = []  # the middle of each, and half its width
        for ox, oy, other_radius in self._lying:
            other_r, touching = math.hypot(ox, oy), radius + other_radius
            if abs(other_r - r) < touching:
                half = math.acos((r * r + other_r * other_r - touching**2) / (2 * r * other_r))
                blocked_arcs.append((math.remainder(math.atan2(oy, ox) - bearing, math.tau), half))
        arc_ends = [middle + side * (half + 1e-6) for middle, half in blocked_arcs for side in (-1, 1)]
        for angle in sorted(arc_ends, key=abs):
            if all(abs(math.remainder(angle - middle, math.tau)) >= half for middle, half in blocked_arcs):
                return angle
        return 0.0

    def _record_path(self, piece: Piece, path: GutterPath, shift: float) -> None:
        """Record the frames of `piece` along `path`, moving it gradually `shift` radians round the gutter."""
        sizes, landing = piece.sizes, path.landing_time
        start, end = path.segments[0].start, path.segments[-1].end
        fall_time, vz = landing - start, piece.velocity[2]
        # A toppling disc falls more slowly than a free one, so its gravity is fitted to the landing time.
        half_gravity = (piece.z + vz * fall_time - sizes.z_in_gutter) / fall_time**2
        flat = levelled(piece.quat)
        yaw = 0.0
        for segment in path.segments:
            last = segment.start
            for t in frame_times(segment.start, segment.end, segment.spin, _FRAME_TIME):
                # On the floor the spin dies away with the slide.
                spin_left = 1.0 if t <= landing else (end - t) / (end - segment.start)
                yaw += segment.spin * (t - last) * spin_left
                last = t
                x, y = _rotated(*segment.position_at(t), shift * ((t - start) / (end - start)))
                z, quat = sizes.z_in_gutter, _lying_at(x, y, yawed(flat, yaw), sizes)
                if t < landing:
                    span = t - start
                    z = piece.z + (vz - half_gravity * span) * span
                    r = math.hypot(x, y)
                    easing = min(1.0, span / 0.01, (landing - t) / 0.01)
                    tilt = _tilt_over_edge(r - sizes.edge, z, sizes) * easing
                    if sizes.gutter_lean:
                        tilt = sizes.gutter_lean.tilt * (span / fall_time) ** 2
                    quat = tipped(yawed(blend(piece.quat, flat, span / fall_time), yaw), x / r, y / r, tilt)
                self._log.record_frame(piece, t, x, y, z, quat)

    def _record_lift(self, piece: Piece, t: float, x: float, y: float) -> None:
        """Record the frames of `piece` flying on from time `t`, then lifted to (`x`, `y`) in the gutter."""
        sizes, log = piece.sizes, self._log
        vx, vy, vz = piece.velocity
        beyond_rail = piece.r > sizes.board.rail_radius
        lowest = min(piece.z, sizes.board.rail_height + sizes.half_height)
        for span in frame_times(0.0, _FLIGHT_TIME, 0.0):
            z = piece.z + (vz - GRAVITY * span / 2) * span if beyond_rail else piece.z
            log.record_frame(
                piece, t + span, piece.x + vx * span, piece.y + vy * span, max(z, lowest), piece.quat
            )
        flat, lifted_at = levelled(piece.quat), t + _FLIGHT_TIME + _LIFT_TIME
        log.record_frame(piece, lifted_at, x, y, sizes.board.rail_height + sizes.diameter, flat)
        log.record_frame(
            piece, lifted_at + _LOWERING_TIME, x, y, sizes.z_in_gutter, _lying_at(x, y, flat, sizes)
        )


def _lying_at(x: float, y: float, flat: Quat, sizes: Sizes) -> Quat:
    """Return the rotation of a disc at (`x`, `y`) in the gutter: `flat`, tipped outward if it is too wide."""
    if sizes.gutter_lean is None:
        return flat
    r = math.hypot(x, y)
    return tipped(flat, x / r, y / r, sizes.gutter_lean.tilt)


def _rotated(x: float, y: float, angle: float) -> Point:
    """Return the point (`x`, `y`) turned anticlockwise about the board's centre by `angle` radians."""
    c, s = math.cos(angle), math.sin(angle)
    return x * c - y * s, x * s + y * c


def _tilt_over_edge(overhang: float, z: float, sizes: Sizes) -> float:
    """Return the tilt, in radians, at which a toppling disc's underside rests on the edge of the surface.

    The disc's centre is `overhang` mm beyond the edge, at height `z`.
    """
    if z >= sizes.half_height or overhang >= sizes.radius:
        return 0.0
    from_edge = max(math.hypot(overhang, z), 1e-9)
    tilt = math.atan2(overhang, z) - math.acos(min(sizes.half_height / from_edge, 1.0))
    return max(0.0, min(tilt, 0.7)) * min(1.0, (sizes.radius - overhang) / 6)
