"""Times of impact of sliding discs, solved and not stepped, so that no graze is jumped over."""

import math
from typing import Final

from crokinole.physics.slide import Slide

NEVER: Final = math.inf
# Discs that close more slowly than this (mm/s) are only rounding error apart from moving together.
CREEP: Final = 1e-6
_TOUCH: Final = 1e-7
_OVERSHOOT: Final = 1e-3


def way_in(x: float, y: float, ux: float, uy: float, radius: float) -> float:
    """How far from (`x`, `y`) along (`ux`, `uy`) until it is within `radius` of the origin and closing."""
    ahead = -(x * ux + y * uy)
    if ahead <= 1e-7:
        return NEVER
    aside = x * uy - y * ux
    room = radius * radius - aside * aside
    return max(ahead - math.sqrt(room), 0.0) if room > 0 else NEVER


def way_out(x: float, y: float, ux: float, uy: float, radius: float) -> float:
    """How far from (`x`, `y`) along (`ux`, `uy`) until it leaves the circle of `radius` about the origin."""
    aside = x * uy - y * ux
    return max(math.sqrt(max(radius * radius - aside * aside, 0.0)) - x * ux - y * uy, 0.0)


def slides_meet(one: Slide, other: Slide, t: float, diameter: float) -> float:
    """When two sliding discs first touch while closing, from `t` on.

    Within a leg each brakes evenly, which bounds how soon the gap can close: advance by that much.
    """
    if math.hypot(one.x - other.x, one.y - other.y) > one.length + other.length + diameter:
        return NEVER
    last = max(one.end, other.end)
    for slide in (one, other):
        if slide.until < slide.end:
            last = min(last, slide.until)
    while t <= last:
        ax, ay, avx, avy = one.at(t)
        bx, by, bvx, bvy = other.at(t)
        dx, dy = bx - ax, by - ay
        apart = math.hypot(dx, dy)
        if not apart:
            break
        gap = apart - diameter
        closing = ((avx - bvx) * dx + (avy - bvy) * dy) / apart
        if gap < _TOUCH:
            if closing > CREEP:
                return t
            gap = _OVERSHOOT  # side by side: move on, or time would stand still
        (a_brakes, a_until, a_left), (b_brakes, b_until, b_left) = one.braking(t), other.braking(t)
        if gap > a_left + b_left:
            break
        bend = math.hypot(a_brakes * one.ux - b_brakes * other.ux, a_brakes * one.uy - b_brakes * other.uy)
        pace = math.sqrt(closing * closing + 2 * bend * gap) + closing
        t = min(t + 2 * gap / pace if pace > 0 else NEVER, a_until, b_until)
    return NEVER
