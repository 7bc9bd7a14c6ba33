"""This module works with rotations, as quaternions (w, x, y, z) in double precision."""

import math
from typing import Final

Quat = tuple[float, float, float, float]
Vector = tuple[float, float, float]

UPRIGHT: Final[Quat] = (1.0, 0.0, 0.0, 0.0)
ZERO: Final[Vector] = (0.0, 0.0, 0.0)


def normalised(quat: Quat) -> Quat:
    """Return `quat` scaled to a length of 1."""
    w, x, y, z = quat
    size = math.hypot(w, x, y, z)
    return (w / size, x / size, y / size, z / size)


def yawed(quat: Quat, angle: float) -> Quat:
    """Return the rotation `quat`, followed by a turn of `angle` radians anticlockwise about the vertical."""
    w, x, y, z = quat
    c, s = math.cos(angle * 0.5), math.sin(angle * 0.5)
    return (c * w - s * z, c * x - s * y, c * y + s * x, c * z + s * w)


def tipped(quat: Quat, east: float, north: float, angle: float) -> Quat:
    """Return the rotation `quat`, followed by a tilt of `angle` radians.

    The side that faces the unit vector (`east`, `north`) goes down.
    """
    w, x, y, z = quat
    c, s = math.cos(angle / 2), math.sin(angle / 2)
    i, j = -north * s, east * s
    return (c * w - i * x - j * y, c * x + i * w + j * z, c * y + j * w - i * z, c * z + i * y - j * x)


def disc_axis(quat: Quat) -> Vector:
    """Return the unit vector out of the top face of a disc that has the rotation `quat`."""
    w, x, y, z = quat
    return (2.0 * (x * z + w * y), 2.0 * (y * z - w * x), 1.0 - 2.0 * (x * x + y * y))


def tilt_sine(quat: Quat) -> float:
    """Return the sine of the angle by which the rotation `quat` tilts a disc from flat, either way up."""
    _, x, y, _ = quat
    turned = x * x + y * y
    return 2.0 * math.sqrt(abs(turned * (1.0 - turned)))


def levelled(quat: Quat) -> Quat:
    """Return the rotation nearest to `quat` in which a disc lies flat, either way up."""
    w, x, y, z = quat
    return normalised((w, 0.0, 0.0, z) if x * x + y * y <= 0.5 else (0.0, x, y, 0.0))


def blend(start: Quat, end: Quat, share: float) -> Quat:
    """Return the rotation that is `share` of the way from `start` to `end`, which must be close together."""
    keep = 1 - share
    return normalised(
        (
            start[0] * keep + end[0] * share,
            start[1] * keep + end[1] * share,
            start[2] * keep + end[2] * share,
            start[3] * keep + end[3] * share,
        )
    )


def quarter_turned(x: float, y: float, turns: int) -> tuple[float, float]:
    """Return the point (`x`, `y`) after `turns` quarter turns anticlockwise about the origin.

    There is no rounding, and no negative zero is made.
    """
    turns %= 4
    if turns == 0:
        return x, y
    if turns == 1:
        return 0.0 - y, x
    return (0.0 - x, 0.0 - y) if turns == 2 else (y + 0.0, 0.0 - x)


def quarter_turned_quat(quat: Quat, turns: int) -> Quat:
    """Return what the rotation `quat` becomes when the whole board is given `turns` quarter turns."""
    return (quat[0], *quarter_turned(quat[1], quat[2], turns), quat[3])
