"""This module has the look of Zombies: the night's light, the discs' emblems and the board's compass."""

import math
from typing import Final

from crokinole import Board, Lighting, Livery, Look, Messages, Point, Stroke

words = Messages(__name__)

_INK = "#141a10"


def _star(points: int, colour: str) -> tuple[Stroke, ...]:
    """Return the drawing of a filled star with that many `points`, for a hero's emblem."""
    corners = []
    for corner in range(2 * points):
        r, angle = 0.62 if corner % 2 == 0 else 0.26, math.pi * corner / points
        corners.append((r * math.sin(angle), r * math.cos(angle)))
    return (Stroke(tuple(corners), 0.05, colour, fill=True),)


_DEAD_FACE = (
    Stroke(((-0.33, 0.22),), 0.56, _INK),
    Stroke(((-0.33, 0.22),), 0.40, "#f6f2c4"),
    Stroke(((-0.29, 0.18),), 0.17, "#b01414"),
    Stroke(((0.18, 0.40), (0.52, 0.06)), 0.15, _INK),
    Stroke(((0.18, 0.06), (0.52, 0.40)), 0.15, _INK),
    Stroke(((-0.48, -0.36), (-0.16, -0.44), (0.18, -0.40), (0.46, -0.48)), 0.14, _INK),
    *(Stroke(((x, -0.26), (x - 0.03, -0.58)), 0.09, _INK) for x in (-0.27, 0.02, 0.29)),
    Stroke(((-0.06, 0.74), (0.06, 0.60), (-0.02, 0.50)), 0.08, "#7a1616"),
)

# Each letter spans -1 to 1, and stands between the 10 line and the spots where zombies come.
_LETTERS: Final[dict[Point, list[list[Point]]]] = {
    (0, 1): [[(-1, -1), (-1, 1), (1, -1), (1, 1)]],
    (1, 0): [[(1, 1), (-1, 1), (-1, -1), (1, -1)], [(-1, 0), (0.6, 0)]],
    (0, -1): [[(1, 0.7), (0.4, 1), (-0.4, 1), (-1, 0.6), (-0.7, 0.15),
               (0.7, -0.15), (1, -0.6), (0.4, -1), (-0.4, -1), (-1, -0.7)]],
    (-1, 0): [[(-1.2, 1), (-0.6, -1), (0, 0.5), (0.6, -1), (1.2, 1)]],
}  # fmt: skip


def compass(board: Board) -> tuple[Stroke, ...]:
    """Return the strokes that paint the letters N, E, S and W in the outer ring of `board`."""
    size = (board.outer_line - board.ten_line) / 100
    r = board.ten_line + 18.5 * size
    return tuple(
        Stroke(tuple((r * east + 9 * size * x, r * north + 12 * size * y) for x, y in line), 3.2, "#1a2550")
        for (east, north), lines in _LETTERS.items()
        for line in lines
    )


DAWN: Final = Lighting(lamp="#ffe9c4", window="#ffd9a0", room="#ffd2a8")

OWN_COLOURS: Final = {
    "south": Livery(words.msg("Gold"), "#e9a81f", _star(5, "#5a2c08")),
    "north": Livery(words.msg("Silver"), "#c5d4ee", _star(4, "#1d3468")),
}

NIGHT: Final = Look(
    sides=(
        Livery(words.msg("Heroes"), "#e9a81f", _star(5, "#5a2c08")),
        Livery(words.msg("Zombies"), "#6fa83a", _DEAD_FACE, gait="walk"),
    ),
    owners=OWN_COLOURS,
    lighting=Lighting(lamp="#a9bce6", window="#8fb0ff", room="#232c58"),
    round_name=words.msg("Night"),
)
