"""Tests of how a loose disc lies, and of whether its end is certain."""

import math
from typing import Final

from crokinole.board import BOARD
from crokinole.physics.constants import (
    BASE,
    CORE,
    GRAVITY,
    IN_HOLE,
    ON_SURFACE,
    RADIUS,
    TILT_INERTIA,
)
from crokinole.physics.piece import Piece

# How far from the centre a disc that is flat in the hole can be.
PLAY: Final = BOARD.hole_radius - RADIUS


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
    """Whether it is on the surface, with too little energy left to lift its centre by 0.25 mm."""
    if not -0.1 < piece.z - ON_SURFACE < 0.25:
        return False
    wx, wy, _ = piece.w
    rocking = (piece.v[2] ** 2 + TILT_INERTIA * (wx * wx + wy * wy)) / (2 * GRAVITY)
    return piece.z - ON_SURFACE + rocking < 0.25 and tilt(piece) < 0.02


def is_sunk(piece: Piece) -> bool:
    """Whether it is wholly inside the hole's wall, too low and too slow ever to get a side onto the lip."""
    if piece.z > IN_HOLE + 1.5 or piece.r > PLAY + 0.25 or tilt(piece) > 0.12:
        return False
    (vx, vy, vz), (wx, wy, wz) = piece.v, piece.w
    energy = (vx * vx + vy * vy + vz * vz + TILT_INERTIA * (wx * wx + wy * wy)) / 2
    # Leaning on the lip, its centre would be at least half the hole's depth higher.
    return piece.z - IN_HOLE + energy / GRAVITY < 0.4 * BOARD.hole_depth and abs(wz) < 40
