"""The order in which to draw impostors, which need no depth buffer because each is convex and small."""

import math
from collections.abc import Sequence
from typing import Final

from crokinole.app.scene import sizes
from crokinole.app.scene.layout import Vec
from crokinole.board import BOARD

_LYING: Final = frozenset(
    round(ground + BOARD.disc_height / 2)
    for ground in (0.0, sizes.GUTTER_Z, sizes.TABLE_Z, sizes.BOWL_FLOOR_Z, -BOARD.hole_depth)
)


def far_to_near(impostors: Sequence[tuple[Vec, float]], eye: Vec) -> list[int]:
    """The indices of impostors, each a centre and a radius, so that each follows any that it hides."""
    # Of two upright cylinders side by side, the one in front has the shorter tangent from the eye.
    far = [(x - eye[0]) ** 2 + (y - eye[1]) ** 2 - radius**2 for (x, y, _), radius in impostors]
    raised = [k for k, (at, radius) in enumerate(impostors) if radius > BOARD.post_radius and _is_raised(at)]
    for k in sorted(raised, key=lambda k: impostors[k][0][2]):
        (x, y, z), radius = impostors[k]
        for other, (at, reach) in enumerate(impostors):
            if at[2] < z and math.hypot(at[0] - x, at[1] - y) < radius + reach - 1:
                far[k] = min(far[k], far[other] - 1)
    return sorted(range(len(impostors)), key=far.__getitem__, reverse=True)


def _is_raised(at: Vec) -> bool:
    """Whether it may be on top of another. In a bowl, a pile can reach the height of the board."""
    return round(at[2]) not in _LYING or math.hypot(at[0], at[1]) > sizes.BOARD_RADIUS
