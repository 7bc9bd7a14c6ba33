"""This module works out the free slide of a flat, spinning disc.

Sliding and spinning draw on the same friction, so each weakens the other's braking and both end
together (Farkas, Bartels, Unger and Wolf, Phys. Rev. Lett. 90, 248302). The path stays straight.
A slide is divided into legs, within each of which the speed and the spin fall at steady rates.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Final

_TABLE_ROWS: Final = 128
# Once speed plus rim speed is below this (mm/s), one more leg ends the slide. It is shorter than 0.2 mm.
_LAST_LEG_SPEED: Final = 12.0
# One leg also ends a slide whose rim speed is below this share of its speed.
_NEGLIGIBLE_SPIN: Final = 0.002
# Any other leg lasts for this share of the time to stop under full friction.
_LEG_SHARE: Final = 0.4
# Two legs cannot follow a slide closely if its rim is faster than this (mm/s).
_MAX_FITTED_RIM_SPEED: Final = 600.0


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
# A slide's legs, and then its end time, its length and the angle that it turns the disc by.
_Division = tuple[list[Leg], float, float, float]


class Slide:
    """A `Slide` is a flat disc's whole run from (`x`, `y`) along the unit vector (`ux`, `uy`), if unhindered.

    It lasts from `start` to `end`, covers `length` mm and turns the disc by `angle`. Times count from the
    start of the shot.
    """

    __slots__ = ("angle", "end", "legs", "length", "post", "start", "until", "ux", "uy", "x", "y")

    def __init__(
        self, t: float, x: float, y: float, vx: float, vy: float, spin: float, grip: float, radius: float
    ) -> None:
        """Work out the legs. `grip` is the board's friction times gravity, and `radius` is the disc's."""
        speed = math.hypot(vx, vy)
        self.start, self.x, self.y = t, x, y
        self.ux, self.uy = (vx / speed, vy / speed) if speed else (1.0, 0.0)
        self.legs, self.end, self.length, self.angle = self._divide(t, speed, spin, grip, radius)
        self.until = self.end  # `Plane` brings this forward if a post, the hole or the edge will come first
        self.post = 0  # `Plane` sets this to the index of that post

    @staticmethod
    def _divide(t: float, speed: float, spin: float, grip: float, radius: float) -> _Division:
        """Divide a slide that starts at time `t` into legs, each with the friction at its midpoint."""
        legs = []
        rim_speed = abs(spin) * radius
        rim_to_spin = math.copysign(1.0 / radius, spin)
        length = angle = 0.0
        while (both := speed + rim_speed) > 1e-9:
            force, torque = _look_up_friction(speed, rim_speed)
            if both < _LAST_LEG_SPEED or rim_speed < _NEGLIGIBLE_SPIN * speed or speed < 1e-6 * rim_speed:
                span = both / (grip * (force + torque))
                slowing, rim_slowing = speed / span, rim_speed / span
            else:
                span = _LEG_SHARE * (speed if speed > 0.75 * rim_speed else 0.75 * rim_speed) / grip
                half = grip * span * 0.5
                force, torque = _look_up_friction(speed - force * half, rim_speed - torque * half)
                slowing, rim_slowing = grip * force, grip * torque
            spin, spin_slowing = rim_speed * rim_to_spin, rim_slowing * rim_to_spin
            legs.append((t + span, t, length, speed, slowing, angle, spin, spin_slowing))
            t += span
            lost, rim_lost = slowing * span, rim_slowing * span
            length += (speed - lost * 0.5) * span
            angle += (rim_speed - rim_lost * 0.5) * span * rim_to_spin
            speed = speed - lost if speed > lost else 0.0
            rim_speed = rim_speed - rim_lost if rim_speed > rim_lost else 0.0
        return legs, t, length, angle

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


class FittedSlide(Slide):
    """A `FittedSlide` is an estimate's `Slide`. It lasts as long and goes as far, usually in two legs."""

    __slots__ = ()

    @staticmethod
    def _divide(t: float, speed: float, spin: float, grip: float, radius: float) -> _Division:
        """Divide a slide that starts at time `t` into two halves, or leave it whole if it has no spin."""
        rim_speed = abs(spin) * radius
        if rim_speed > _MAX_FITTED_RIM_SPEED:
            return Slide._divide(t, speed, spin, grip, radius)
        both = speed + rim_speed
        if both <= 1e-9:
            return [], t, 0.0, 0.0
        if not spin:
            span = speed / grip
            return [(t + span, t, 0.0, speed, grip, 0.0, 0.0, 0.0)], t + span, speed * span * 0.5, 0.0
        position = _TABLE_ROWS * speed / both
        row = math.floor(position)
        time_share, time_rise, speed_share, spin_share = _halfway(row)
        span = (time_share + time_rise * (position - row)) * both / grip
        middle, end = t + span, t + 2.0 * span
        middle_speed, middle_spin = speed * speed_share, spin * spin_share
        length, angle = (speed + middle_speed) * span * 0.5, (spin + middle_spin) * span * 0.5
        legs = [
            (middle, t, 0.0, speed, (speed - middle_speed) / span, 0.0, spin, (spin - middle_spin) / span),
            (end, middle, length, middle_speed, middle_speed / span, angle, middle_spin, middle_spin / span),
        ]
        return legs, end, length + middle_speed * span * 0.5, angle + middle_spin * span * 0.5


@cache
def _halfway(row: int) -> tuple[float, float, float, float]:
    """Return the middle of the fitted slides whose share of speed is in this row of the friction table.

    Slides with the same share differ only in scale. The answer has the time to the middle, in units of
    (speed + rim speed) / grip; its rise across the row; and the shares of the speed and the spin left then.
    """
    scale = 1e4  # mm/s, so fast that the last leg hardly counts

    def slide_at(position: float) -> Slide:
        speed = scale * min(position / _TABLE_ROWS, 0.9999)
        return Slide(0.0, 0.0, 0.0, speed, 0.0, scale - speed, grip=scale, radius=1.0)

    first, middle, last = slide_at(row), slide_at(row + 0.5), slide_at(row + 1)
    _, speed, _, spin = middle.progress_at(0.0)
    speed_share = 2 * middle.length / (middle.end * speed) - 0.5
    spin_share = 2 * middle.angle / (middle.end * spin) - 0.5
    return first.end / 2, (last.end - first.end) / 2, speed_share, spin_share
