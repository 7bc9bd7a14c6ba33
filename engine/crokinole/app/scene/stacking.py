"""The order in which to draw impostors, which need no depth buffer because each is convex and small."""

import math
from collections.abc import Sequence

from crokinole.app.scene import sizes
from crokinole.app.scene.layout import Vec
from crokinole.board import Board


def far_to_near(impostors: Sequence[tuple[Vec, float]], eye: Vec, board: Board) -> list[int]:
    """The indices of impostors, each a centre and a radius, so that each follows any that it hides."""
    # Of two upright cylinders side by side, the one in front has the shorter tangent from the eye.
    far = [(x - eye[0]) ** 2 + (y - eye[1]) ** 2 - radius**2 for (x, y, _), radius in impostors]
    grounds = (0.0, -board.gutter_depth, sizes.TABLE_Z, sizes.BOWL_FLOOR_Z, -board.hole_depth)
    lying, rim = {round(it + board.disc_height / 2) for it in grounds}, sizes.board_reach(board)
    # Those that may be on top of another. In a bowl, a pile can reach the height of the board.
    raised = [
        k
        for k, ((x, y, z), radius) in enumerate(impostors)
        if radius > board.post_radius and (round(z) not in lying or math.hypot(x, y) > rim)
    ]
    for k in sorted(raised, key=lambda k: impostors[k][0][2]):
        (x, y, z), radius = impostors[k]
        for other, (at, reach) in enumerate(impostors):
            if at[2] < z and math.hypot(at[0] - x, at[1] - y) < radius + reach - 1:
                far[k] = min(far[k], far[other] - 1)
    return sorted(range(len(impostors)), key=far.__getitem__, reverse=True)
