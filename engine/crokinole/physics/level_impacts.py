"""Impacts in which a loose disc is still level, so that the upright band of its side takes the blow.

Bullet finds one point of such a line of contact, at its top or its bottom, and the disc would somersault.
Wood gives enough to spread the blow, so these are resolved in the plane, like those of flat discs.
"""

import math
from typing import Final

from crokinole.board import BOARD, POSTS
from crokinole.physics.constants import CORE, DIAMETER, RADIUS
from crokinole.physics.piece import Piece
from crokinole.physics.planar import AT_POST, Plane, nearest_post
from crokinole.physics.resting import tilt
from crokinole.physics.world import SKIN

_LEVEL: Final = 0.05
_PUSHING: Final = 40.0  # mm/s; anything slower is left to Bullet's steps, which can hold a lasting contact


def meet_squarely(a: Piece, b: Piece) -> bool:
    """Whether two discs touch side to side and are closing."""
    dx, dy = b.x - a.x, b.y - a.y
    apart = math.hypot(dx, dy)
    if abs(a.z - b.z) > CORE or (a.v[0] - b.v[0]) * dx + (a.v[1] - b.v[1]) * dy <= _PUSHING * apart:
        return False
    tilts = tilt(a), tilt(b)
    return max(tilts) < _LEVEL and apart < DIAMETER + SKIN + CORE * sum(tilts)


def rebound_squarely(piece: Piece, plane: Plane, t: float) -> bool:
    """Turn a level disc back from the post or the rail that it touches, and say whether there was one."""
    sine = tilt(piece)
    if sine >= _LEVEL or piece.z > BOARD.rail_height - CORE:
        return False
    x, y, (vx, vy, _), r = piece.x, piece.y, piece.v, piece.r
    give = SKIN + CORE * sine
    if r + RADIUS + give > BOARD.rail_radius and vx * x + vy * y > _PUSHING * r:
        plane.rebound(piece, "rail", x / r, y / r, t)
        return True
    px, py = POSTS[nearest_post(x, y)]
    dx, dy = px - x, py - y
    apart = math.hypot(dx, dy)
    if apart < AT_POST + give and vx * dx + vy * dy > _PUSHING * apart:
        plane.rebound(piece, "post", dx / apart, dy / apart, t)
        return True
    return False
