"""This module limits the length of Bullet's steps, so that no step takes a loose disc deep into the board."""

import math
from typing import Final

from crokinole.board import Point
from crokinole.physics.piece import Piece
from crokinole.physics.resting import lowest_point
from crokinole.physics.sizes import Sizes
from crokinole.physics.world import Ground

SHORTEST_STEP: Final = 4e-5
# The most (mm) that one step may carry a disc into a disc, a post or the rail.
MAX_PENETRATION: Final = 0.3
# The most that gravity adds to a speed (mm/s) within a step.
SPEED_MARGIN: Final = 50.0

_LONGEST_STEP: Final = 0.002
_LONGEST_FLYING_STEP: Final = 0.005
_MAX_TRAVEL: Final = 1.0  # mm in a step, along the hole's lip or the surface's edge
_MAX_TURN: Final = 0.6  # radians in a step; Bullet silently holds a faster turn to 45 degrees


def ground_at(r: float, sizes: Sizes) -> Ground:
    """Return which part of the board is at or near `r` mm from the centre: "hole", "edge" or "plane".

    Bullet collides a disc there with that part alone, and "plane" is the open surface between the other two.
    """
    if r < sizes.near_hole + 2.0:
        return "hole"
    return "edge" if r > sizes.near_edge - 2.0 else "plane"


def longest_step_over_ground(
    piece: Piece, r: float, ground: Ground, speed: float, rim_speed: float, step_scale: float
) -> float:
    """Return the longest time step, in seconds, in which Bullet can safely move a disc over the board.

    This allows for the surface, the hole and the edge, but not for posts or other discs.

    The piece is `r` mm from the centre, and `rim_speed` is how fast its rocking moves its rim.
    """
    sizes = piece.sizes
    span, travel = _LONGEST_STEP * step_scale, _MAX_TRAVEL * step_scale
    if ground == "plane":
        travel = max(travel, min(r - sizes.near_hole, sizes.near_edge - r))
    elif ground == "edge":
        travel = max(travel, r - sizes.edge - sizes.bounding_radius)
    if piece.z > sizes.z_on_surface + 0.3 and (height := lowest_point(piece.z, piece.quat, sizes)) > 0.0:
        vz = piece.velocity[2]
        fall_speed = SPEED_MARGIN - vz if vz < 0.0 else SPEED_MARGIN
        time_in_air = max(height / (fall_speed + rim_speed), (piece.z - sizes.bounding_radius) / fall_speed)
        flying_span = time_in_air if time_in_air < _LONGEST_FLYING_STEP else _LONGEST_FLYING_STEP
        if flying_span > span:
            span = flying_span
        if (flight := flying_span * (speed + rim_speed)) > travel:
            travel = flight
    if (travel_time := travel / (speed + rim_speed)) < span:
        span = travel_time
    turn_time = _MAX_TURN / (math.hypot(*piece.angular_velocity) + 1.0)
    return turn_time if turn_time < span else span


def gap_to_post(piece: Piece, post: Point) -> float:
    """Return a lower bound on the gap in mm from `piece` to the post that stands at `post`."""
    sizes, (x, y) = piece.sizes, post
    above = piece.z - sizes.board.post_height + sizes.board.post_radius
    apart = math.hypot(piece.x - x, piece.y - y, above if above > 0.0 else 0.0)
    return apart - sizes.bounding_radius - sizes.board.post_radius


def is_leaving(dx: float, dy: float, vx: float, vy: float, rim_speed: float) -> bool:
    """Return whether a disc is sliding away from a loose one too fast for that to touch it in this step.

    Its place (`dx`, `dy`) and its velocity are relative to the loose disc, whose rim rocks at `rim_speed`.
    """
    return dx * vx + dy * vy > (rim_speed + SPEED_MARGIN) * math.hypot(dx, dy)
