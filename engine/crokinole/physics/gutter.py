"""A dead disc that cannot come back: its fall, its rebounds between the gutter's walls, and its rest."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from crokinole.board import Point
from crokinole.physics.constants import GRAVITY, GUTTER_FRICTION, RAIL_FRICTION, RAIL_RESTITUTION
from crokinole.physics.impact import Impacts
from crokinole.physics.log import Log, frame_times
from crokinole.physics.piece import Piece
from crokinole.physics.rotation import blend, levelled, tipped, yawed
from crokinole.physics.sizes import Sizes
from crokinole.physics.time_of_impact import NEVER, way_in, way_out

_GRIP: Final = GUTTER_FRICTION * GRAVITY
_SLOWEST_TOPPLE: Final = 0.14
_HUGGING: Final = 0.12  # a disc that meets the rail at a finer angle than this runs along it
_FAINT: Final = 30.0  # mm/s; a rebound from less than this travels 0.02 mm
_FRAME_TIME: Final = 0.003


class _Stretch(NamedTuple):
    """From `start` to `end` with even acceleration. On the rail, x is the bearing and y the radius."""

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

    def at(self, t: float) -> Point:
        span = t - self.start
        x = self.x + (self.vx + self.ax * span / 2) * span
        y = self.y + (self.vy + self.ay * span / 2) * span
        return (y * math.cos(x), y * math.sin(x)) if self.on_rail else (x, y)


def may_return(x: float, y: float, vx: float, vy: float, sizes: Sizes) -> bool:
    """Whether a flat disc leaving here is back from the rail before its rounded edge is below the surface."""
    speed = math.hypot(vx, vy)
    if not speed:
        return False
    ux, uy = vx / speed, vy / speed
    way, nx, ny = sizes.rail.meet(x, y, ux, uy, sizes.outer)
    across = math.hypot(x + ux * way, y + uy * way) - sizes.inner
    away = way / speed + across / (RAIL_RESTITUTION * (vx * nx + vy * ny))
    return GRAVITY * away * away / 2 < sizes.board.disc_edge


class Gutter:
    """The gutter during one shot. Discs in it do not strike each other, but each finds its own place."""

    def __init__(self, lying: Sequence[Point], sizes: Sizes, log: Log) -> None:
        self._lying = list(lying)
        self._sizes, self._log = sizes, log

    def take(self, piece: Piece, t: float, impacts: Impacts) -> None:
        """Run a disc that is past the edge to its rest."""
        sizes = self._sizes
        log = self._log
        x, y, (vx, vy, vz), spin = piece.x, piece.y, piece.v, piece.w[2]
        fall = (vz + math.sqrt(vz * vz + 2 * GRAVITY * max(piece.z - sizes.in_gutter, 0.1))) / GRAVITY
        path: list[_Stretch] = []
        lands = t + fall
        speed = math.hypot(vx, vy)
        if math.hypot(x, y) < sizes.inner:
            clear = way_out(x, y, vx / speed, vy / speed, sizes.inner) / speed if speed else NEVER
            if clear > fall or x * vx + y * vy < 0:
                # Too slow to fly clear, it tips over the edge, which pushes it outward.
                span = max(min(clear, _SLOWEST_TOPPLE), fall)
                if x * vx + y * vy < 0:
                    inward = (x * vx + y * vy) / (x * x + y * y)
                    vx, vy = vx - inward * x, vy - inward * y
                span = min(span, 60 / speed) if speed else span
                ex, ey = x + vx * span, y + vy * span
                push = max(sizes.inner / math.hypot(ex, ey) - 1, 0.0) * 2 / span**2
                path.append(_Stretch(t, t + span, x, y, vx, vy, ex * push, ey * push, spin))
                t += span
                lands = max(t, lands)
                x, y = path[0].at(t)
                vx, vy = vx + ex * push * span, vy + ey * push * span

        while speed := math.hypot(vx, vy):
            ux, uy = vx / speed, vy / speed
            flying = t < lands
            (to_rail, nx, ny), to_wall = (
                sizes.rail.meet(x, y, ux, uy, sizes.outer),
                way_in(x, y, ux, uy, sizes.inner),
            )
            way = min(to_rail, to_wall)
            free = speed * (lands - t) if flying else speed * speed / (2 * _GRIP)
            grip = 0.0 if flying else _GRIP
            gone = min(way, free)
            after = speed if flying else math.sqrt(2 * _GRIP * (free - gone))
            end = lands if flying and free <= way else t + 2 * gone / (speed + after)
            path.append(_Stretch(t, end, x, y, vx, vy, -ux * grip, -uy * grip, spin))
            t, x, y, vx, vy = end, x + ux * gone, y + uy * gone, ux * after, uy * after
            if not flying:
                spin *= after / speed
            if free <= way:
                continue
            if to_wall < to_rail:
                nx, ny = x / -math.hypot(x, y), y / -math.hypot(x, y)
            closing = vx * nx + vy * ny
            if to_rail <= to_wall:
                log.contact(t, piece.id, "rail", max(closing, 0.0))
                if closing < _FAINT and not sizes.rail.curved:
                    along = (vy * nx - vx * ny) * (after > _FAINT)
                    vx, vy = -along * ny, along * nx
                    continue
                if closing < max(_HUGGING * after, _FAINT) and sizes.rail.curved:
                    path.append(self._along_rail(t, x, y, vy * nx - vx * ny))
                    t = path[-1].end
                    x, y = path[-1].at(t)
                    break
            elif log.trace:
                log.knock(t, piece, "gutter", closing)
            vx, vy, spin = impacts.rebound(vx, vy, spin, nx, ny, RAIL_RESTITUTION, RAIL_FRICTION)

        if t < lands:
            path.append(_Stretch(t, lands, x, y, 0.0, 0.0, 0.0, 0.0, spin))
            t = lands
        if (r := math.hypot(x, y)) > sizes.outer + 0.01 and self._make_room(x, y):
            # A corner has no way round it, so the disc comes out of it first.
            dx, dy = x * (sizes.outer / r - 1), y * (sizes.outer / r - 1)
            span = math.sqrt(2 * (r - sizes.outer) / _GRIP)
            path.append(_Stretch(t, t + span, x, y, dx / span, dy / span, 0.0, 0.0, 0.0))
            t, x, y = t + span, x + dx, y + dy
        shift = self._make_room(x, y)
        if shift:
            # Time to be nudged along at no more than a slide's pace.
            end = t + math.sqrt(2 * abs(shift) * sizes.outer / _GRIP)
            path.append(_Stretch(t, end, x, y, 0.0, 0.0, 0.0, 0.0, 0.0))
            t = end
        if log.trace:
            log.knock(lands, piece, "gutter", GRAVITY * fall - vz)
            self._trace(piece, path, lands, shift)
        self._lay(piece, t, *_turned(x, y, shift))

    def put_back(self, piece: Piece, t: float) -> None:
        """A disc that is on the rail, or over it, is picked up and laid in the gutter there."""
        sizes = self._sizes
        r = piece.r
        x, y = piece.x * sizes.outer / r, piece.y * sizes.outer / r
        x, y = _turned(x, y, self._make_room(x, y))
        flight, lift, drop = 0.08, 0.3, 0.12
        log = self._log
        if log.trace:
            vx, vy, vz = piece.v
            for when in frame_times(0.0, flight, 0.0):
                z = piece.z + (vz - GRAVITY * when / 2) * when if r > sizes.board.rail_radius else piece.z
                z = max(z, min(piece.z, sizes.board.rail_height + sizes.half_height))
                log.frame(piece, t + when, piece.x + vx * when, piece.y + vy * when, z, piece.quat)
            flat = levelled(piece.quat)
            log.frame(piece, t + flight + lift, x, y, sizes.board.rail_height + sizes.diameter, flat)
            log.frame(piece, t + flight + lift + drop, x, y, sizes.in_gutter, flat)
        self._lay(piece, t + flight + lift + drop, x, y)

    def _lay(self, piece: Piece, t: float, x: float, y: float) -> None:
        piece.mode, piece.x, piece.y, piece.z = "gone", x, y, self._sizes.in_gutter
        piece.plan += 1
        self._lying.append((x, y))
        self._log.seconds = max(self._log.seconds, t)

    def _along_rail(self, t: float, x: float, y: float, speed: float) -> _Stretch:
        """The floor and the rail both brake it, the rail by more the faster it goes round."""
        sizes = self._sizes
        way = (
            math.log1p(RAIL_FRICTION * speed * speed / (sizes.outer * _GRIP))
            * sizes.outer
            / (2 * RAIL_FRICTION)
        )
        span = 2 * way / abs(speed) if way else 1e-6
        rate = speed / sizes.outer
        return _Stretch(t, t + span, math.atan2(y, x), sizes.outer, rate, 0.0, -rate / span, 0.0, 0.0, True)

    def _make_room(self, x: float, y: float) -> float:
        """The least turn about the board's centre that takes (`x`, `y`) clear of the discs lying here."""
        sizes = self._sizes
        if all(math.hypot(x - ox, y - oy) >= sizes.diameter for ox, oy in self._lying):
            return 0.0
        r, bearing = math.hypot(x, y), math.atan2(y, x)
        blocked = []
        for ox, oy in self._lying:
            other = math.hypot(ox, oy)
            if abs(other - r) < sizes.diameter:
                half = math.acos((r * r + other * other - sizes.diameter**2) / (2 * r * other))
                blocked.append((math.remainder(math.atan2(oy, ox) - bearing, math.tau), half))
        ends = sorted(
            (middle + side * (half + 1e-6) for middle, half in blocked for side in (-1, 1)), key=abs
        )
        for end in ends:
            if all(abs(math.remainder(end - middle, math.tau)) >= half for middle, half in blocked):
                return end
        return 0.0

    def _trace(self, piece: Piece, path: list[_Stretch], lands: float, shift: float) -> None:
        sizes = self._sizes
        start, end = path[0].start, path[-1].end
        fall = lands - start
        rise = piece.v[2]
        pull = (piece.z + rise * fall - sizes.in_gutter) / fall**2
        flat = levelled(piece.quat)
        yaw = 0.0
        for stretch in path:
            last = stretch.start
            for t in frame_times(stretch.start, stretch.end, stretch.spin, _FRAME_TIME):
                # On the floor the spin dies away with the slide.
                yaw += stretch.spin * (t - last) * (1.0 if t <= lands else (end - t) / (end - stretch.start))
                last = t
                x, y = _turned(*stretch.at(t), shift * ((t - start) / (end - start)))
                z, quat = sizes.in_gutter, yawed(flat, yaw)
                if t < lands:
                    span = t - start
                    z = piece.z + (rise - pull * span) * span
                    r = math.hypot(x, y)
                    tilt = _tilt_over_edge(r - sizes.edge, z, sizes) * min(
                        1.0, span / 0.01, (lands - t) / 0.01
                    )
                    quat = tipped(yawed(blend(piece.quat, flat, span / fall), yaw), x / r, y / r, tilt)
                self._log.frame(piece, t, x, y, z, quat)


def _turned(x: float, y: float, angle: float) -> Point:
    c, s = math.cos(angle), math.sin(angle)
    return x * c - y * s, x * s + y * c


def _tilt_over_edge(out: float, z: float, sizes: Sizes) -> float:
    """The tilt that rests a disc's underside on the edge, with its centre `out` beyond it at height `z`."""
    if z >= sizes.half_height or out >= sizes.radius:
        return 0.0
    tilt = math.atan2(out, z) - math.acos(min(sizes.half_height / max(math.hypot(out, z), 1e-9), 1.0))
    return max(0.0, min(tilt, 0.7)) * min(1.0, (sizes.radius - out) / 6)
