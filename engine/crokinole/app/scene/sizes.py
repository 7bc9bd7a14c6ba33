"""This module holds the measurements that only the picture needs, in millimetres.

Each number here is also defined, under the same name, in every shader.
"""

import math
from typing import Final

from crokinole.board import BOARD, Board

TABLE_Z: Final = -BOARD.gutter_depth - 11.0  # under any board, since the room is built round it
TABLE_RADIUS: Final = 600.0  # or more, for a big board
FLOOR_Z: Final = TABLE_Z - 730.0

RAIL_THICKNESS: Final = 15.0

BOWL_RIM: Final = 3.0  # the radius of the bead round its top
BOWL_FLOOR_Z: Final = TABLE_Z + 7.0
BOWL_TOP_Z: Final = TABLE_Z + 22.0

DIE_SIZE: Final = 70.0

# The room is square. Its north and south walls each have a window, to the right as one faces it.
WALL: Final = 1750.0
WINDOW_LEFT: Final = 330.0
WINDOW_RIGHT: Final = 1330.0
WINDOW_SILL: Final = FLOOR_Z + 330.0
WINDOW_TOP: Final = FLOOR_Z + 2250.0
LAMP_X: Final = -300.0
LAMP_Y: Final = 130.0
LAMP_Z: Final = 950.0


def board_radius(board: Board) -> float:
    """Return the distance from the centre to the outside of the rail; on an octagon, to a side's middle."""
    return board.rail_radius + RAIL_THICKNESS


def board_reach(board: Board) -> float:
    """Return the distance from the centre to the board's farthest point, which on an octagon is a corner."""
    return board_radius(board) / (1.0 if board.rail == "round" else math.cos(math.pi / 8))


def bowl_floor_radius(board: Board) -> float:
    """Return the radius of the flat floor of a bowl, which holds seven of this board's discs side by side."""
    return 3 * board.disc_radius + 3.0


def bowl_radius(board: Board) -> float:
    """Return the outer radius of a bowl for this board's discs."""
    return bowl_floor_radius(board) + 16.0


def relative_size(board: Board) -> float:
    """Return how much room the board and the things beside it need, as a multiple of the standard board's."""
    return (board_reach(board) + 100) / (board_reach(BOARD) + 100)
