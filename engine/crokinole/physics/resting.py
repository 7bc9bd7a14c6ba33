"""This module tests how a loose disc lies, and whether Bullet can stop stepping it."""

import math
from typing import Final

from crokinole.physics.constants import GRAVITY
from crokinole.physics.piece import Piece
from crokinole.physics.rotation import ZERO, Quat, Vector, disc_axis, tilt_sine
from crokinole.physics.sizes import Sizes

# A disc is at rest when it has drifted less than this far (mm) for this long.
_REST_DRIFT: Final = 0.06
_REST_TIME: Final = 0.05


class RestDetector:
    """A `RestDetector` measures how long one loose disc has stayed in the same place.

    Speed is no guide, because Bullet leaves a resting disc trembling.
    """

    __slots__ = ("_axis", "_first_seen", "_last_moved", "_position")

    def __init__(self) -> None:
        self._position: Vector = (math.inf, 0.0, 0.0)
        self._axis: Vector = ZERO
        self._first_seen = self._last_moved = math.inf

    def update(self, piece: Piece, t: float) -> bool:
        """Restart the count of still time at `t` if `piece` has drifted or tilted, or is turning.

        Return whether it now counts as at rest.
        """
        position = (piece.x, piece.y, piece.z)
        if t < self._first_seen:
            self._first_seen = t
        # Rounding can keep a disc on its edge creeping for ever, so the allowance grows with time.
        growth = 3.0 * (t - self._first_seen)
        allowed_drift = _REST_DRIFT * growth if growth > 1.0 else _REST_DRIFT
        if math.dist(position, self._position) > allowed_drift:
            self._position, self._last_moved = position, t
            return False
        axis = disc_axis(piece.quat)
        rim_drift = math.dist(axis, self._axis) * piece.sizes.bounding_radius
        if rim_drift > 2.0 * allowed_drift or math.hypot(*piece.angular_velocity) > 3.0:
            self._axis, self._last_moved = axis, t
        return self.is_at_rest(t)

    def is_at_rest(self, t: float) -> bool:
        """Return whether, by time `t`, the disc has stayed in place for long enough to count as at rest."""
        return t - self._last_moved > _REST_TIME


def lowest_point(z: float, quat: Quat, sizes: Sizes) -> float:
    """Return the height of a disc's lowest point, given its centre's height `z` and its rotation `quat`."""
    sine = tilt_sine(quat)
    cosine = math.sqrt(abs(1.0 - sine * sine))
    return z - sizes.core_radius * sine - sizes.core_half_height * cosine - sizes.board.disc_edge


def lies_flat(piece: Piece) -> bool:
    """Return whether a disc that Bullet is simulating is on the surface, and rocks too little to swerve."""
    sizes = piece.sizes
    lift = piece.z - sizes.z_on_surface
    if not -0.15 < lift < 0.7:
        return False
    allowed_lift = 0.25 if piece.r < sizes.board.hole_radius + 2.0 else 0.7
    wx, wy, _ = piece.angular_velocity
    # This is the height by which the energy of its rocking could lift the disc.
    rocking_lift = (piece.velocity[2] ** 2 + sizes.tilt_inertia * (wx * wx + wy * wy)) / (2.0 * GRAVITY)
    return lift + rocking_lift < allowed_lift and tilt_sine(piece.quat) * sizes.core_radius < allowed_lift


def can_slide(piece: Piece) -> bool:
    """Return whether `piece` lies flat enough on the surface to be moved by formula, without Bullet.

    One that Bullet is now simulating must also be clear of the hole, the edge and the rail.
    """
    if piece.mode == "loose":
        return piece.sizes.tipping_radius + 0.1 < piece.r <= piece.sizes.slide_limit and lies_flat(piece)
    return piece.mode == "flat"


def is_trapped_in_hole(piece: Piece) -> bool:
    """Return whether a disc is inside the hole, too low and slow ever to get a side onto the lip."""
    sizes = piece.sizes
    if (
        piece.z > sizes.z_in_hole + 1.5
        or piece.r > sizes.hole_clearance + 0.25
        or tilt_sine(piece.quat) > 0.12
        or not sizes.fits_hole
    ):
        return False
    (vx, vy, vz), (wx, wy, wz) = piece.velocity, piece.angular_velocity
    energy = (vx * vx + vy * vy + vz * vz + sizes.tilt_inertia * (wx * wx + wy * wy)) / 2
    # If the disc leant on the lip, its centre would be at least half the hole's depth higher.
    return piece.z - sizes.z_in_hole + energy / GRAVITY < 0.4 * sizes.board.hole_depth and abs(wz) < 40


def bring_to_rest(piece: Piece) -> None:
    """Put a disc that Bullet was simulating at rest: in the hole, on the surface, or tilted as it lies.

    One that is nearly flat in the hole or on the surface is laid exactly flat.
    """
    sizes = piece.sizes
    r, tilt = piece.r, tilt_sine(piece.quat)
    if piece.z < sizes.z_in_hole + 1.6 and r < sizes.hole_clearance + 0.3 and tilt < 0.13 and sizes.fits_hole:
        scale = min(1.0, sizes.hole_clearance / r) if r else 1.0
        piece.level()
        piece.rest_in_hole(piece.x * scale, piece.y * scale)
    elif abs(piece.z - sizes.z_on_surface) < 0.1 and tilt < 0.01:
        piece.level()
        piece.rest_on_surface(piece.x, piece.y)
    else:
        piece.rest_perched()
