"""The free slide of a flat, spinning disc.

Sliding and spinning draw on the same friction, so each weakens the other's braking and both end
together (Farkas, Bartels, Unger and Wolf, Phys. Rev. Lett. 90, 248302). The path stays straight.
"""

import math
from typing import Final

_ROWS: Final = 128
_STILL: Final = 12.0  # mm/s; what is left of a slide at this pace is shorter than 0.2 mm


def _braking(share: float) -> tuple[float, float]:
    """How fast speed and rim speed fall, in units of friction times gravity.

    `share` is speed / (speed + rim speed). The wood under the disc slips in circles about one still
    point, so friction is summed exactly along each ray from that point, and numerically across rays.
    """
    if share <= 0.0:
        return 0.0, 4 / 3
    if share >= 1.0:
        return 1.0, 0.0
    offset = share / (1 - share)
    widest = math.pi if offset < 1 else math.asin(1 / offset)
    rays = 24
    force = torque = 0.0
    for ray in range(rays):
        # Rays crowd towards the widest, where the chord's length changes fastest.
        phase = math.pi / 2 * (ray + 0.5) / rays
        if offset < 1:
            angle, width = 2 * phase, math.pi / rays
        else:
            angle, width = widest * math.sin(phase), widest * math.cos(phase) * math.pi / 2 / rays
        middle = offset * math.cos(angle)
        half = math.sqrt(1 - (offset * math.sin(angle)) ** 2)
        near, far = max(middle - half, 0.0), middle + half
        area = (far**2 - near**2) / 2
        force += width * area * math.cos(angle)
        torque += width * ((far**3 - near**3) / 3 - middle * area)
    return 2 * force / math.pi, 4 * torque / math.pi


_TABLE: Final = tuple(_braking(row / _ROWS) for row in range(_ROWS + 2))


def _brakes(speed: float, rim: float) -> tuple[float, float]:
    place = _ROWS * speed / (speed + rim)
    row = int(place)
    part = place - row
    (force, torque), (next_force, next_torque) = _TABLE[row], _TABLE[row + 1]
    return force + (next_force - force) * part, torque + (next_torque - torque) * part


# From its start to `end`, a leg brakes evenly:
# end, start, distance, speed, its braking, angle turned, spin, its braking.
Leg = tuple[float, float, float, float, float, float, float, float]


class Slide:
    """A slide from (`x`, `y`) along the unit vector (`ux`, `uy`). Times are the shot's."""

    __slots__ = ("end", "legs", "length", "start", "turn", "until", "ux", "uy", "x", "y")

    def __init__(
        self,
        t: float,
        x: float,
        y: float,
        vx: float,
        vy: float,
        spin: float,
        grip: float,
        radius: float,
        rough: bool = False,
    ) -> None:
        """`grip` is the board's friction times gravity, and `radius` the disc's. `rough` has longer legs."""
        speed = math.hypot(vx, vy)
        self.start, self.x, self.y = t, x, y
        self.ux, self.uy = (vx / speed, vy / speed) if speed else (1.0, 0.0)
        self.legs: list[Leg] = []
        rim = abs(spin) * radius
        to_spin = math.copysign(1 / radius, spin)
        length = turn = 0.0
        still, slight, stride = (5 * _STILL, 0.1, 0.6) if rough else (_STILL, 0.002, 0.4)
        while speed + rim > 1e-9:
            if speed + rim < still or rim < slight * speed or speed < 1e-6 * rim:
                force, torque = _brakes(speed, rim)
                span = (speed + rim) / (grip * (force + torque))
                slowing, unwinding = speed / span, rim / span
            else:
                span = stride * max(speed, 0.75 * rim) / grip
                force, torque = _brakes(speed, rim)
                half = grip * span / 2
                force, torque = _brakes(speed - force * half, rim - torque * half)
                slowing, unwinding = grip * force, grip * torque
            self.legs.append((t + span, t, length, speed, slowing, turn, rim * to_spin, unwinding * to_spin))
            t += span
            length += (speed - slowing * span / 2) * span
            turn += (rim - unwinding * span / 2) * span * to_spin
            speed, rim = max(speed - slowing * span, 0.0), max(rim - unwinding * span, 0.0)
        self.end, self.length, self.turn = t, length, turn
        self.until = t  # when the board itself is sure to cut it short, if sooner

    def at(self, t: float) -> tuple[float, float, float, float]:
        """Position and velocity."""
        for end, start, distance, speed, slowing, _, _, _ in self.legs:
            if t < end:
                span = t - start
                now = speed - slowing * span
                distance += (speed + now) * span / 2  # noqa: PLW2901
                ux, uy = self.ux, self.uy
                return self.x + ux * distance, self.y + uy * distance, ux * now, uy * now
        return self.x + self.ux * self.length, self.y + self.uy * self.length, 0.0, 0.0

    def braking(self, t: float) -> tuple[float, float, float]:
        """How hard it is braking, until when, and how far it has still to go."""
        for end, start, distance, speed, slowing, _, _, _ in self.legs:
            if t < end:
                span = t - start
                return slowing, end, self.length - distance - (speed - slowing * span / 2) * span
        return 0.0, math.inf, 0.0

    def turned(self, t: float) -> tuple[float, float]:
        """The angle turned since the start, and the spin."""
        for end, start, _, _, _, turn, spin, unwinding in self.legs:
            if t < end:
                span = t - start
                now = spin - unwinding * span
                return turn + (spin + now) * span / 2, now
        return self.turn, 0.0

    def time_at(self, distance: float) -> float:
        """When it has slid this far."""
        for _, start, before, speed, slowing, _, _, _ in reversed(self.legs):
            if before < distance:
                more = distance - before
                return start + 2 * more / (speed + math.sqrt(max(speed * speed - 2 * slowing * more, 0.0)))
        return self.start

    def nearest(self, x: float, y: float) -> float:
        """The least distance from the board's centre on the way to the point (`x`, `y`) of its path."""
        ux, uy = self.ux, self.uy
        if x * ux + y * uy <= 0:
            return math.hypot(x, y)
        if self.x * ux + self.y * uy >= 0:
            return math.hypot(self.x, self.y)
        return abs(self.x * uy - self.y * ux)
