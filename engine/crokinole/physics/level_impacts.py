"""Impacts in which a loose disc is still level, so that the upright band of its side takes the blow.

Bullet finds one point of such a line of contact, at its top or its bottom, and the disc would somersault.
Wood gives enough to spread the blow, so these are resolved in the plane, like those of flat discs.
"""

import math
from typing import Final

from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.resting import tilt
from crokinole.physics.world import SKIN

_LEVEL: Final = 0.05
_PUSHING: Final = 40.0  # mm/s; anything slower is left to Bullet's steps, which can hold a lasting contact


def meet_squarely(a: Piece, b: Piece) -> bool:
    """Whether two discs touch side to side and are closing."""
    sizes = a.sizes
    dx, dy = b.x - a.x, b.y - a.y
    apart = math.hypot(dx, dy)
    if abs(a.z - b.z) > sizes.core or (a.v[0] - b.v[0]) * dx + (a.v[1] - b.v[1]) * dy <= _PUSHING * apart:
        return False
    tilts = tilt(a), tilt(b)
    return max(tilts) < _LEVEL and apart < sizes.diameter + SKIN + sizes.core * sum(tilts)


def rebound_squarely(piece: Piece, plane: Plane, t: float) -> bool:
    """Turn a level disc back from the post or the rail that it touches, and say whether there was one."""
    sizes = piece.sizes
    sine = tilt(piece)
    if sine >= _LEVEL or piece.z > sizes.board.rail_height - sizes.core:
        return False
    x, y, (vx, vy, _) = piece.x, piece.y, piece.v
    out, nx, ny = sizes.rail.facing(x, y)
    give = SKIN + sizes.core * sine
    if out + sizes.radius + give > sizes.rail.radius and vx * nx + vy * ny > _PUSHING:
        plane.rebound(piece, "rail", nx, ny, t)
        return True
    if not sizes.posts:
        return False
    px, py = sizes.posts[sizes.nearest_post(x, y)]
    dx, dy = px - x, py - y
    apart = math.hypot(dx, dy)
    if apart < sizes.at_post + give and vx * dx + vy * dy > _PUSHING * apart:
        plane.rebound(piece, "post", dx / apart, dy / apart, t)
        return True
    return False
