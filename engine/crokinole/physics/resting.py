"""Tests of how a loose disc lies, and of whether its end is certain."""

import math
from typing import Final

from crokinole.physics.constants import GRAVITY
from crokinole.physics.piece import Piece
from crokinole.physics.rotation import Quat, Vector, axis, levelled
from crokinole.physics.sizes import Sizes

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
        elif (
            math.dist(up := axis(piece.quat), self._axis) * piece.sizes.reach > 2 * stray
            or math.hypot(*piece.w) > 3
        ):
            self._axis, self._since = up, t

    def is_still(self, t: float) -> bool:
        return t - self._since > _CALM_TIME


def tilt(piece: Piece) -> float:
    """The sine of its angle from flat, either way up."""
    return _tilt_of(piece.quat)


def _tilt_of(quat: Quat) -> float:
    _, x, y, _ = quat
    turned = x * x + y * y
    return 2 * math.sqrt(abs(turned * (1 - turned)))


def underside(piece: Piece) -> float:
    """The height of its lowest point."""
    return underside_at(piece.z, piece.quat, piece.sizes)


def underside_at(z: float, quat: Quat, sizes: Sizes) -> float:
    """Return the height of the lowest point of a disc that has its centre at height `z` and that rotation."""
    sine = _tilt_of(quat)
    return z - sizes.base * sine - sizes.core * math.sqrt(abs(1 - sine * sine)) - sizes.board.disc_edge


def lies_flat(piece: Piece) -> bool:
    """Whether it is on the surface, and what is left of its rocking is too slight to change its path."""
    sizes = piece.sizes
    lift = piece.z - sizes.on_surface
    if not -0.15 < lift < 0.7:
        return False
    slight = (
        0.25 if piece.r < sizes.board.hole_radius + 2 else 0.7
    )  # the height that its energy could lift it
    wx, wy, _ = piece.w
    rocking = (piece.v[2] ** 2 + sizes.tilt_inertia * (wx * wx + wy * wy)) / (2 * GRAVITY)
    return lift + rocking < slight and tilt(piece) * sizes.base < slight


def is_flat(piece: Piece) -> bool:
    """Whether the plane holds it, or could."""
    return piece.mode == "flat" or (
        piece.mode == "loose" and piece.sizes.tipping + 0.1 < piece.r <= piece.sizes.edge and lies_flat(piece)
    )


def is_sunk(piece: Piece) -> bool:
    """Whether it is wholly inside the hole's wall, too low and too slow ever to get a side onto the lip."""
    sizes = piece.sizes
    if piece.z > sizes.in_hole + 1.5 or piece.r > sizes.play + 0.25 or tilt(piece) > 0.12:
        return False
    (vx, vy, vz), (wx, wy, wz) = piece.v, piece.w
    energy = (vx * vx + vy * vy + vz * vz + sizes.tilt_inertia * (wx * wx + wy * wy)) / 2
    # Leaning on the lip, its centre would be at least half the hole's depth higher.
    return piece.z - sizes.in_hole + energy / GRAVITY < 0.4 * sizes.board.hole_depth and abs(wz) < 40


def lay_to_rest(piece: Piece) -> None:
    """Stop a loose disc: exactly flat in the hole or on the surface if it is nearly so, or else as it is."""
    sizes = piece.sizes
    r = piece.r
    if piece.z < sizes.in_hole + 1.6 and r < sizes.play + 0.3 and tilt(piece) < 0.13:
        inside = min(1.0, sizes.play / r) if r else 1.0
        piece.mode, piece.x, piece.y, piece.z = "sunk", piece.x * inside, piece.y * inside, sizes.in_hole
        piece.quat = levelled(piece.quat)
    elif abs(piece.z - sizes.on_surface) < 0.1 and tilt(piece) < 0.01:
        piece.mode, piece.z, piece.quat = "flat", sizes.on_surface, levelled(piece.quat)
    else:
        piece.mode = "perched"
