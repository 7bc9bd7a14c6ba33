"""This module works out the free slide of a flat, spinning disc.

Sliding and spinning draw on the same friction, so each weakens the other's braking and both end
together (Farkas, Bartels, Unger and Wolf, Phys. Rev. Lett. 90, 248302). The path stays straight.
A slide is divided into legs, within each of which the speed and the spin fall at steady rates.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

_TABLE_ROWS: Final = 128


class LegSettings(NamedTuple):
    """A `LegSettings` says how finely a slide is divided into legs."""

    last_leg_speed: float  # mm/s; once speed plus rim speed is below this, one more leg ends the slide
    negligible_spin: float  # one leg also ends a slide whose rim speed is below this share of its speed
    leg_share: float  # how long any other leg lasts, as a share of the time to stop under full friction


# From 12 mm/s, what is left of a slide is shorter than 0.2 mm.
FINE_LEGS: Final = LegSettings(last_leg_speed=12.0, negligible_spin=0.002, leg_share=0.4)
COARSE_LEGS: Final = LegSettings(last_leg_speed=60.0, negligible_spin=0.1, leg_share=0.6)


def _integrate_friction(share: float) -> tuple[float, float]:
    """Return how fast a sliding disc's speed and rim speed fall, in units of friction times gravity.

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


def _friction_rows() -> Iterator[tuple[float, float, float, float]]:
    """Yield what `_integrate_friction` gives at evenly spaced shares, then the rise of each to the next."""
    rows = [_integrate_friction(row / _TABLE_ROWS) for row in range(_TABLE_ROWS + 2)]
    for (force, torque), (next_force, next_torque) in pairwise(rows):
        yield force, torque, next_force - force, next_torque - torque


_FRICTION_TABLE: Final = tuple(_friction_rows())


def _look_up_friction(speed: float, rim_speed: float) -> tuple[float, float]:
    """Look up how fast a disc's `speed` and `rim_speed` fall, in units of friction times gravity."""
    position = _TABLE_ROWS * speed / (speed + rim_speed)
    row = math.floor(position)
    part = position - row
    force, torque, force_rise, torque_rise = _FRICTION_TABLE[row]
    return force + force_rise * part, torque + torque_rise * part


# A leg is a plain tuple, for speed: its end time and start time; the distance and speed at its start, and
# the deceleration; the angle turned and the spin at its start, and the spin's deceleration.
Leg = tuple[float, float, float, float, float, float, float, float]


class Slide:
    """A `Slide` is a flat disc's whole run from (`x`, `y`) along the unit vector (`ux`, `uy`), if unhindered.

    It lasts from `start` to `end`, covers `length` mm and turns the disc by `angle`. Times count from the
    start of the shot.
    """

    __slots__ = ("angle", "end", "legs", "length", "post", "start", "until", "ux", "uy", "x", "y")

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
        leg_settings: LegSettings,
    ) -> None:
        """Work out the legs. `grip` is the board's friction times gravity, and `radius` is the disc's."""
        speed = math.hypot(vx, vy)
        self.start, self.x, self.y = t, x, y
        self.ux, self.uy = (vx / speed, vy / speed) if speed else (1.0, 0.0)
        self.legs: list[Leg] = []
        rim_speed = abs(spin) * radius
        rim_to_spin = -1.0 / radius if spin < 0.0 else 1.0 / radius
        length = angle = 0.0
        last_leg_speed, negligible_spin, leg_share = leg_settings
        while (both := speed + rim_speed) > 1e-9:
            force, torque = _look_up_friction(speed, rim_speed)
            if both < last_leg_speed or rim_speed < negligible_spin * speed or speed < 1e-6 * rim_speed:
                span = both / (grip * (force + torque))
                slowing, rim_slowing = speed / span, rim_speed / span
            else:
                # The whole leg takes the friction at its midpoint.
                span = leg_share * (speed if speed > 0.75 * rim_speed else 0.75 * rim_speed) / grip
                half = grip * span * 0.5
                force, torque = _look_up_friction(speed - force * half, rim_speed - torque * half)
                slowing, rim_slowing = grip * force, grip * torque
            spin, spin_slowing = rim_speed * rim_to_spin, rim_slowing * rim_to_spin
            self.legs.append((t + span, t, length, speed, slowing, angle, spin, spin_slowing))
            t += span
            lost, rim_lost = slowing * span, rim_slowing * span
            length += (speed - lost * 0.5) * span
            angle += (rim_speed - rim_lost * 0.5) * span * rim_to_spin
            speed = speed - lost if speed > lost else 0.0
            rim_speed = rim_speed - rim_lost if rim_speed > rim_lost else 0.0
        self.end, self.length, self.angle = t, length, angle
        self.until = t  # `Plane` brings this forward if a post, the hole or the edge will cut the slide short
        self.post = 0  # `Plane` sets this to the index of that post

    def state_at(self, t: float) -> tuple[float, float, float, float]:
        """Return the sliding disc's position and velocity at time `t`, as (x, y, vx, vy)."""
        ux, uy = self.ux, self.uy
        for leg in self.legs:
            if t < leg[0]:
                _, start, distance_before, speed_before, slowing, _, _, _ = leg
                span = t - start
                speed = speed_before - slowing * span
                distance = distance_before + (speed_before + speed) * span * 0.5
                return self.x + ux * distance, self.y + uy * distance, ux * speed, uy * speed
        return self.x + ux * self.length, self.y + uy * self.length, 0.0, 0.0

    def progress_at(self, t: float) -> tuple[float, float, float, float]:
        """Return how far the disc has slid by time `t`, its speed, the angle it has turned, and its spin."""
        if t < self.end:
            for leg in self.legs:
                if t < leg[0]:
                    _, start, distance, speed_before, slowing, angle, spin_before, spin_slowing = leg
                    span = t - start
                    speed, spin = speed_before - slowing * span, spin_before - spin_slowing * span
                    distance += (speed_before + speed) * span * 0.5
                    return distance, speed, angle + (spin_before + spin) * span * 0.5, spin
        return self.length, 0.0, self.angle, 0.0

    def braking_at(self, t: float) -> tuple[float, float, float]:
        """Return the disc's deceleration at time `t`, when that next changes, and the distance left."""
        for leg in self.legs:
            if t < leg[0]:
                end, start, distance, speed, slowing, _, _, _ = leg
                span = t - start
                return slowing, end, self.length - distance - (speed - slowing * span * 0.5) * span
        return 0.0, math.inf, 0.0

    def time_at(self, distance: float) -> float:
        """Return the time at which the disc has slid `distance` mm."""
        for leg in reversed(self.legs):
            if leg[2] < distance:
                _, start, before, speed, slowing, _, _, _ = leg
                more = distance - before
                squared = speed * speed - 2.0 * slowing * more
                return start + 2.0 * more / (speed + math.sqrt(squared) if squared > 0.0 else speed)
        return self.start

    def nearest_to_centre(self, x: float, y: float) -> float:
        """Return how near the disc comes to the board's centre as it slides as far as (`x`, `y`)."""
        ux, uy = self.ux, self.uy
        if x * ux + y * uy <= 0.0:
            return math.hypot(x, y)
        if self.x * ux + self.y * uy >= 0.0:
            return math.hypot(self.x, self.y)
        return abs(self.x * uy - self.y * ux)
