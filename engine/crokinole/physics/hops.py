"""This module finds the hops that an estimate can replace with a slide, because they change nothing.

On average the wood bears a disc's weight whether it hops or not, so friction slows it as much either way.
"""

import math
from typing import Final

from crokinole.physics.constants import GRAVITY
from crokinole.physics.geometry import clearance
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.rotation import tilt_sine

_MAX_TILT: Final = 0.6  # as a sine; from a steeper tilt a disc may go on to roll
_MIN_SPEED: Final = 100.0  # mm/s; a slower disc may be about to lean on something


def lands_clear(piece: Piece, plane: Plane, t: float) -> bool:
    """Return whether a disc that Bullet is simulating hops away from the hole with nothing in its way.

    Its way is clear if it will land before it meets a disc or a post, or, for a low hop, if it touches none
    now.
    """
    sizes, x, y, (vx, vy, vz) = piece.sizes, piece.x, piece.y, piece.velocity
    speed, height = math.hypot(vx, vy), piece.z - sizes.z_on_surface
    if piece.r < sizes.board.hole_radius + 2 or speed < _MIN_SPEED or height < -0.15:
        return False
    if tilt_sine(piece.quat) > _MAX_TILT or (piece.r < sizes.near_hole and x * vx + y * vy < 0):
        return False
    landing_speed = math.sqrt(vz * vz + 2 * GRAVITY * max(height, 0.0))
    # A low hop meets things side to side, as a slide does, so only its start need be clear.
    is_low = landing_speed * landing_speed / (2 * GRAVITY) < sizes.half_height
    hop_length = 0.0 if is_low else speed * (vz + landing_speed) / GRAVITY
    obstacles = [(px, py, sizes.post_contact) for px, py in plane.posts.centres]
    for other in plane.pieces:
        if other is not piece and other.mode != "gutter":
            ox, oy = other.slide.state_at(t)[:2] if other.slide else (other.x, other.y)
            obstacles.append((ox, oy, sizes.radius + other.sizes.radius))
    return clearance((x, y), math.atan2(vy, vx), hop_length, obstacles) > 0
