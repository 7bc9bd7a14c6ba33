"""This module handles impacts in which a loose disc is still level, so that its upright side takes the blow.

Bullet finds one point of such a line of contact, at its top or its bottom, and the disc would somersault.
Real wood gives enough to spread the blow, so these impacts are resolved like those of flat discs.
"""

import math
from typing import Final

from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.rotation import tilt_sine
from crokinole.physics.world import CONTACT_GAP

_MAX_TILT: Final = 0.05  # as a sine
# A slower contact (mm/s) is left to Bullet's steps, which can hold a lasting push.
_MIN_IMPACT_SPEED: Final = 40.0


def meet_side_on(a: Piece, b: Piece) -> bool:
    """Return whether two nearly untilted discs touch side to side, closing fast enough for an impact."""
    sizes = a.sizes
    if abs(a.z - b.z) > sizes.core_half_height:
        return False
    dx, dy = b.x - a.x, b.y - a.y
    apart = math.hypot(dx, dy)
    (avx, avy, _), (bvx, bvy, _) = a.velocity, b.velocity
    if (avx - bvx) * dx + (avy - bvy) * dy <= _MIN_IMPACT_SPEED * apart:
        return False
    tilts = tilt_sine(a.quat), tilt_sine(b.quat)
    touching = sizes.radius + b.sizes.radius + CONTACT_GAP + sizes.core_half_height * sum(tilts)
    return max(tilts) < _MAX_TILT and apart < touching


def rebound_side_on(piece: Piece, plane: Plane, t: float) -> bool:
    """Bounce a nearly untilted disc off a post or rail that it is striking, and return whether it did."""
    sizes = piece.sizes
    tilt = tilt_sine(piece.quat)
    if tilt >= _MAX_TILT or piece.z > sizes.board.rail_height - sizes.core_half_height:
        return False
    x, y, (vx, vy, _) = piece.x, piece.y, piece.velocity
    outward, nx, ny = sizes.rail.project(x, y)
    margin = CONTACT_GAP + sizes.core_half_height * tilt
    if outward + sizes.radius + margin > sizes.rail.radius and vx * nx + vy * ny > _MIN_IMPACT_SPEED:
        plane.rebound(piece, None, nx, ny, t)
        return True
    for post in plane.posts.within_reach(piece):
        px, py = plane.posts.centres[post]
        dx, dy = px - x, py - y
        apart = math.hypot(dx, dy)
        if apart < sizes.post_contact + margin and vx * dx + vy * dy > _MIN_IMPACT_SPEED * apart:
            plane.rebound(piece, post, dx / apart, dy / apart, t)
            return True
    return False
