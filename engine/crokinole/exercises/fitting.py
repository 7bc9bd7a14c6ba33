"""This module carries a position and a shot from the standard board over to another."""

import math
from itertools import pairwise

from msgspec.structs import replace

from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc
from crokinole.motion import Physics
from crokinole.shots import MAX_SPEED, Shot


def _radii(board: Board) -> tuple[float, ...]:
    """Return the radii that bound a board's rings, from its centre to its edge."""
    lines = board.fifteen_line, board.ten_line, board.outer_line
    return 0.0, board.hole_radius, *lines, board.surface_radius


def fitted_disc(disc: Disc, board: Board) -> Disc:
    """Return a disc of the standard board at the same place within the same ring of `board`."""
    if disc.place != "board" or board.plays_like(BOARD):
        return disc
    return disc.set_down(*fitted_point((disc.x, disc.y), board))


def fitted_point(point: Point, board: Board) -> Point:
    """Return a point of the standard board at the same place within the same ring of `board`."""
    r = math.hypot(*point)
    if not r or board.plays_like(BOARD):
        return point
    for (inner, new_inner), (outer, new_outer) in pairwise(zip(_radii(BOARD), _radii(board), strict=True)):
        if r <= outer:
            scale = (new_inner + (new_outer - new_inner) * (r - inner) / (outer - inner)) / r
            return point[0] * scale, point[1] * scale
    return point


def fitted_shot(shot: Shot, board: Board, physics: Physics, harder: float = 1.0) -> Shot:
    """Return a shot of the standard board with the speed that takes it as far across `board`.

    That speed is then multiplied by `harder`.
    """
    # A slide's length goes with the square of its speed, over the friction.
    scale = math.sqrt(board.outer_line / BOARD.outer_line * physics.friction / Physics().friction)
    return replace(shot, speed=min(shot.speed * scale * harder, MAX_SPEED))
