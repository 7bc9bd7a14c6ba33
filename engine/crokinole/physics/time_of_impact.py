"""This module solves for where and when sliding discs meet things, so that no step can jump over a graze."""

import math
from typing import Final

from crokinole.physics.slide import Slide

NEVER: Final = math.inf
# A closing speed (mm/s) below this is only rounding error: the discs are moving together.
MIN_CLOSING_SPEED: Final = 1e-6
_TOUCHING_GAP: Final = 1e-7
_SIDE_BY_SIDE_GAP: Final = 1e-3


def distance_to_enter(x: float, y: float, ux: float, uy: float, radius: float) -> float:
    """Return how far (`x`, `y`) moves along (`ux`, `uy`) until it enters a circle about the origin.

    The answer is `NEVER` if the point misses the circle of `radius` or is moving away from the origin, and
    zero if it is inside and moving inward.
    """
    ahead = -(x * ux + y * uy)
    if ahead <= 1e-7:
        return NEVER
    aside = x * uy - y * ux
    half_chord_squared = radius * radius - aside * aside
    if half_chord_squared <= 0.0:
        return NEVER
    distance = ahead - math.sqrt(half_chord_squared)
    return distance if distance > 0.0 else 0.0


def distance_to_leave(x: float, y: float, ux: float, uy: float, radius: float) -> float:
    """Return how far (`x`, `y`) moves along (`ux`, `uy`) until it leaves a circle about the origin."""
    aside = x * uy - y * ux
    half_chord_squared = radius * radius - aside * aside
    distance = (math.sqrt(half_chord_squared) if half_chord_squared > 0.0 else 0.0) - x * ux - y * uy
    return distance if distance > 0.0 else 0.0


def collision_time(a: Slide, b: Slide, t: float, touching: float) -> float:
    """Return the first time, from `t` on, at which two sliding discs touch while closing, or `NEVER`.

    `touching` is the sum of their radii. Within a leg each disc brakes evenly, which bounds how soon the gap
    can close. The search advances by that much at a time.
    """
    if math.hypot(a.x - b.x, a.y - b.y) > a.length + b.length + touching:
        return NEVER
    last = a.end if a.end > b.end else b.end
    if a.until < a.end:
        last = a.until
    if b.until < b.end and b.until < last:
        last = b.until
    while t <= last:
        ax, ay, avx, avy = a.state_at(t)
        bx, by, bvx, bvy = b.state_at(t)
        dx, dy = bx - ax, by - ay
        apart = math.hypot(dx, dy)
        if not apart:
            break
        gap = apart - touching
        closing = ((avx - bvx) * dx + (avy - bvy) * dy) / apart
        if gap < _TOUCHING_GAP:
            if closing > MIN_CLOSING_SPEED:
                return t
            gap = _SIDE_BY_SIDE_GAP  # with no gap at all, the search would never advance
        a_slowing, a_until, a_left = a.braking_at(t)
        b_slowing, b_until, b_left = b.braking_at(t)
        if gap > a_left + b_left:
            break
        acceleration = math.hypot(a_slowing * a.ux - b_slowing * b.ux, a_slowing * a.uy - b_slowing * b.uy)
        twice_mean_speed = math.sqrt(closing * closing + 2.0 * acceleration * gap) + closing
        t = t + 2.0 * gap / twice_mean_speed if twice_mean_speed > 0.0 else NEVER
        leg_end = a_until if a_until < b_until else b_until
        if t > leg_end:
            t = leg_end
    return NEVER
