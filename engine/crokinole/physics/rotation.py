"""Rotations as (w, x, y, z), in double precision."""

import math
from typing import Final

Quat = tuple[float, float, float, float]
Vector = tuple[float, float, float]

UPRIGHT: Final[Quat] = (1.0, 0.0, 0.0, 0.0)


def unit(q: Quat) -> Quat:
    w, x, y, z = q
    size = math.hypot(w, x, y, z)
    return (w / size, x / size, y / size, z / size)


def yawed(q: Quat, angle: float) -> Quat:
    """`q`, then turned anticlockwise about the vertical."""
    w, x, y, z = q
    c, s = math.cos(angle / 2), math.sin(angle / 2)
    return (c * w - s * z, c * x - s * y, c * y + s * x, c * z + s * w)


def tipped(q: Quat, east: float, north: float, angle: float) -> Quat:
    """`q`, then tipped so that the side facing the unit vector (`east`, `north`) goes down."""
    w, x, y, z = q
    c, s = math.cos(angle / 2), math.sin(angle / 2)
    i, j = -north * s, east * s
    return (c * w - i * x - j * y, c * x + i * w + j * z, c * y + j * w - i * z, c * z + i * y - j * x)


def axis(q: Quat) -> Vector:
    """Where a disc's own vertical points."""
    w, x, y, z = q
    return (2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y))


def levelled(q: Quat) -> Quat:
    """The nearest rotation that lies flat, either way up."""
    w, x, y, z = q
    return unit((w, 0.0, 0.0, z) if x * x + y * y <= 0.5 else (0.0, x, y, 0.0))


def blend(a: Quat, b: Quat, share: float) -> Quat:
    """Part of the way from `a` to a `b` that is near it."""
    keep = 1 - share
    return unit(
        (
            a[0] * keep + b[0] * share,
            a[1] * keep + b[1] * share,
            a[2] * keep + b[2] * share,
            a[3] * keep + b[3] * share,
        )
    )


def quartered(x: float, y: float, turns: int) -> tuple[float, float]:
    """A point turned anticlockwise by that many quarter turns, with no rounding and no negative zero."""
    for _ in range(turns % 4):
        x, y = 0.0 - y, x
    return x, y


def quartered_quat(q: Quat, turns: int) -> Quat:
    """A rotation as it is when the whole board is turned by that many quarter turns."""
    return (q[0], *quartered(q[1], q[2], turns), q[3])
