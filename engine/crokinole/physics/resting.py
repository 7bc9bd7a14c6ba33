"""Tests of how a loose disc lies, and of whether its end is certain."""

import math
from typing import Final

from crokinole.board import BOARD
from crokinole.physics.constants import (
    BASE,
    CORE,
    EDGE,
    GRAVITY,
    IN_HOLE,
    ON_SURFACE,
    RADIUS,
    REACH,
    TILT_INERTIA,
    TIPPING,
)
from crokinole.physics.piece import Piece
from crokinole.physics.rotation import Vector, axis, levelled

# How far from the centre a disc that is flat in the hole can be.
PLAY: Final = BOARD.hole_radius - RADIUS

# A disc is at rest when it has strayed less than this far (mm) for this long.
_CALM: Final = 0.06
_CALM_TIME: Final = 0.05


class Calm:
    """How long a loose disc has stayed put. Its speed is no guide: Bullet leaves a resting one trembling."""

    __slots__ = ("_axis", "_first", "_place", "_since")

    def __init__(self) -> None:
        self._place: Vector = (math.inf, 0.0, 0.0)
        self._axis: Vector = (0.0, 0.0, 0.0)
        self._first = self._since = math.inf

    def watch(self, piece: Piece, t: float) -> None:
        place = (piece.x, piece.y, piece.z)
        self._first = min(self._first, t)
        # Rounding can keep a disc on its edge creeping for ever, so patience runs out.
        stray = _CALM * max(1.0, 3 * (t - self._first))
        if math.dist(place, self._place) > stray:
            self._place, self._since = place, t
        elif math.dist(up := axis(piece.quat), self._axis) * REACH > 2 * stray or math.hypot(*piece.w) > 3:
            self._axis, self._since = up, t

    def is_still(self, t: float) -> bool:
        return t - self._since > _CALM_TIME


def tilt(piece: Piece) -> float:
    """The sine of its angle from flat, either way up."""
    _, x, y, _ = piece.quat
    turned = x * x + y * y
    return 2 * math.sqrt(abs(turned * (1 - turned)))


def underside(piece: Piece) -> float:
    """The height of its lowest point."""
    sine = tilt(piece)
    return piece.z - BASE * sine - CORE * math.sqrt(abs(1 - sine * sine)) - BOARD.disc_edge


def lies_flat(piece: Piece) -> bool:
    """Whether it is on the surface, and what is left of its rocking is too slight to change its path."""
    lift = piece.z - ON_SURFACE
    if not -0.15 < lift < 0.7:
        return False
    slight = 0.25 if piece.r < BOARD.hole_radius + 2 else 0.7  # the height that its energy could lift it
    wx, wy, _ = piece.w
    rocking = (piece.v[2] ** 2 + TILT_INERTIA * (wx * wx + wy * wy)) / (2 * GRAVITY)
    return lift + rocking < slight and tilt(piece) * BASE < slight


def is_flat(piece: Piece) -> bool:
    """Whether the plane holds it, or could."""
    return piece.mode == "flat" or (
        piece.mode == "loose" and TIPPING + 0.1 < piece.r <= EDGE and lies_flat(piece)
    )


def is_sunk(piece: Piece) -> bool:
    """Whether it is wholly inside the hole's wall, too low and too slow ever to get a side onto the lip."""
    if piece.z > IN_HOLE + 1.5 or piece.r > PLAY + 0.25 or tilt(piece) > 0.12:
        return False
    (vx, vy, vz), (wx, wy, wz) = piece.v, piece.w
    energy = (vx * vx + vy * vy + vz * vz + TILT_INERTIA * (wx * wx + wy * wy)) / 2
    # Leaning on the lip, its centre would be at least half the hole's depth higher.
    return piece.z - IN_HOLE + energy / GRAVITY < 0.4 * BOARD.hole_depth and abs(wz) < 40


def lay_to_rest(piece: Piece) -> None:
    """Stop a loose disc: exactly flat in the hole or on the surface if it is nearly so, or else as it is."""
    r = piece.r
    if piece.z < IN_HOLE + 1.6 and r < PLAY + 0.3 and tilt(piece) < 0.13:
        inside = min(1.0, PLAY / r) if r else 1.0
        piece.mode, piece.x, piece.y, piece.z = "sunk", piece.x * inside, piece.y * inside, IN_HOLE
        piece.quat = levelled(piece.quat)
    elif abs(piece.z - ON_SURFACE) < 0.1 and tilt(piece) < 0.01:
        piece.mode, piece.z, piece.quat = "flat", ON_SURFACE, levelled(piece.quat)
    else:
        piece.mode = "perched"
