"""How long a step Bullet may take, so that a loose disc meets the board before it is deep inside it."""

import math
from typing import Final

from crokinole.physics.piece import Piece
from crokinole.physics.resting import underside
from crokinole.physics.sizes import Sizes
from crokinole.physics.world import Ground

STEP: Final = 0.002
SHORTEST_STEP: Final = 4e-5
# The most (mm) that one step may carry a disc into a disc, a post or the rail.
BITE: Final = 0.3
# The most that gravity adds to a speed (mm/s) within a step.
SLACK: Final = 50.0

_FLYING_STEP: Final = 0.005
_STRIDE: Final = 1.0  # mm in a step, along the hole's lip or the surface's edge
_TURN: Final = 0.6  # radians in a step; Bullet silently holds a faster turn to 45 degrees


def ground_at(r: float, sizes: Sizes) -> Ground:
    return "hole" if r < sizes.near_hole + 2 else "edge" if r > sizes.near_edge - 2 else "plane"


def step_over_wood(
    piece: Piece, r: float, ground: Ground, speed: float, rocking: float, haste: float
) -> float:
    """The longest step that the surface, the hole and the edge allow. `rocking` is the speed of its rim."""
    sizes = piece.sizes
    span = STEP * haste
    room = (
        min(r - sizes.near_hole, sizes.near_edge - r) if ground == "plane" else r - sizes.edge - sizes.reach
    )
    if piece.z > sizes.on_surface + 0.3 and (height := underside(piece)) > 0:
        falling = max(-piece.v[2], 0.0) + SLACK
        aloft = min(max(height / (falling + rocking), (piece.z - sizes.reach) / falling), _FLYING_STEP)
        span = max(span, aloft)
        room = max(room, aloft * (speed + rocking))
    return min(span, max(room, _STRIDE * haste) / (speed + rocking), _TURN / (math.hypot(*piece.w) + 1))


def gap_to_post(piece: Piece) -> tuple[float, int]:
    """The least that the gap to the nearest post can be, and which post that is."""
    sizes = piece.sizes
    if not sizes.posts:
        return math.inf, 0
    post = sizes.nearest_post(piece.x, piece.y)
    x, y = sizes.posts[post]
    above = max(piece.z - sizes.board.post_height + sizes.board.post_radius, 0.0)
    return math.hypot(piece.x - x, piece.y - y, above) - sizes.reach - sizes.board.post_radius, post
