"""For an estimate: a hop that changes nothing, and so can be taken for a slide.

The wood bears a disc's weight on average whether it hops or not, so friction slows it as much either way.
"""

import math
from collections.abc import Iterable
from typing import Final

from crokinole.physics.constants import GRAVITY
from crokinole.physics.geometry import room
from crokinole.physics.piece import Piece
from crokinole.physics.resting import tilt

_STEEPEST: Final = 0.6  # the sine of a tilt from which a disc may go on to roll
_SLOWEST: Final = 100.0  # mm/s; a slower one may be about to lean on something


def lands_clear(piece: Piece, pieces: Iterable[Piece], t: float) -> bool:
    """Whether a loose disc is leaving the hole, and will be down before it meets a disc or a post."""
    sizes, x, y, (vx, vy, vz) = piece.sizes, piece.x, piece.y, piece.v
    speed, height = math.hypot(vx, vy), piece.z - sizes.on_surface
    if piece.r < sizes.board.hole_radius + 2 or speed < _SLOWEST or height < -0.15 or tilt(piece) > _STEEPEST:
        return False
    if piece.r < sizes.near_hole and x * vx + y * vy < 0:
        return False
    falling = math.sqrt(vz * vz + 2 * GRAVITY * max(height, 0.0))
    # So low a hop meets things side to side, as a slide does.
    low = falling * falling / (2 * GRAVITY) < sizes.half_height
    things = [(px, py, sizes.at_post) for px, py in sizes.posts]
    for other in pieces:
        if other is not piece and other.mode != "gone":
            things.append((*(other.slide.at(t)[:2] if other.slide else (other.x, other.y)), sizes.diameter))
    return room((x, y), math.atan2(vy, vx), 0.0 if low else speed * (vz + falling) / GRAVITY, things) > 0
