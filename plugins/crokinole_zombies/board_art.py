"""This module draws what Zombies paints on the board."""

from typing import Final

from crokinole import Board, Point, Stroke

# Each letter spans -1 to 1, and stands between the 10 line and the spots where zombies come.
_LETTERS: Final[dict[Point, list[list[Point]]]] = {
    (0, 1): [[(-1, -1), (-1, 1), (1, -1), (1, 1)]],
    (1, 0): [[(1, 1), (-1, 1), (-1, -1), (1, -1)], [(-1, 0), (0.6, 0)]],
    (0, -1): [[(1, 0.7), (0.4, 1), (-0.4, 1), (-1, 0.6), (-0.7, 0.15),
               (0.7, -0.15), (1, -0.6), (0.4, -1), (-0.4, -1), (-1, -0.7)]],
    (-1, 0): [[(-1.2, 1), (-0.6, -1), (0, 0.5), (0.6, -1), (1.2, 1)]],
}  # fmt: skip


def board_art(board: Board) -> tuple[Stroke, ...]:
    """Return the strokes that paint the letters N, E, S and W in the outer ring of `board`."""
    size = (board.outer_line - board.ten_line) / 100
    r = board.ten_line + 18.5 * size
    return tuple(
        Stroke(tuple((r * east + 9 * size * x, r * north + 12 * size * y) for x, y in line), 3.2, "#1a2550")
        for (east, north), lines in _LETTERS.items()
        for line in lines
    )
