"""This module sorts impostors for drawing. They need no depth buffer, because each is small and convex."""

import math
from collections.abc import Sequence

from crokinole.app.scene import sizes
from crokinole.app.scene.layout import Vec
from crokinole.board import Board


def far_to_near(impostors: Sequence[tuple[Vec, float]], eye: Vec, board: Board) -> list[int]:
    """Return the indices of the impostors (the sprites of discs and posts) in back-to-front order.

    Each impostor is given as its centre and its radius.
    """
    # Of two upright cylinders side by side, the one in front has the shorter tangent from the eye.
    depths = [(x - eye[0]) ** 2 + (y - eye[1]) ** 2 - radius**2 for (x, y, _), radius in impostors]
    grounds = (0.0, -board.gutter_depth, sizes.TABLE_Z, sizes.BOWL_FLOOR_Z, -board.hole_depth)
    lying_heights = {round(ground + board.disc_height / 2) for ground in grounds}
    rim = sizes.board_reach(board)
    # These may be on top of another. In a bowl, a pile can reach the height of the board.
    raised = [
        k
        for k, ((x, y, z), radius) in enumerate(impostors)
        if radius > board.post_radius and (round(z) not in lying_heights or math.hypot(x, y) > rim)
    ]
    for k in sorted(raised, key=lambda k: impostors[k][0][2]):
        (x, y, z), radius = impostors[k]
        for other, (at, other_radius) in enumerate(impostors):
            if at[2] < z and math.hypot(at[0] - x, at[1] - y) < radius + other_radius - 1:
                depths[k] = min(depths[k], depths[other] - 1)
    return sorted(range(len(impostors)), key=depths.__getitem__, reverse=True)
