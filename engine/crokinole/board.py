"""The board's measurements, in millimetres from the centre of its surface (x east, y north)."""

import math
from importlib.resources import files
from typing import Final

import msgspec
import tomli

Point = tuple[float, float]
"""(x, y) in millimetres from the centre of the board, with x east and y north."""


class Board(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The sizes of the board and its discs."""

    surface_radius: float
    gutter_width: float
    gutter_depth: float
    rail_height: float
    fifteen_line: float
    ten_line: float
    outer_line: float
    line_width: float
    hole_radius: float
    hole_depth: float
    post_count: int
    post_radius: float
    post_height: float
    disc_radius: float
    disc_height: float
    disc_edge: float

    @property
    def rail_radius(self) -> float:
        """The radius of the rail's inner face."""
        return self.surface_radius + self.gutter_width


BOARD: Final = msgspec.convert(
    tomli.loads(files("crokinole_models").joinpath("board.toml").read_text("utf-8")), Board
)
"""The standard board. `fifteen_line`, `ten_line` and `outer_line` are radii, to the middle of the line."""

POSTS: Final[tuple[Point, ...]] = tuple(
    (BOARD.fifteen_line * math.cos(angle), BOARD.fifteen_line * math.sin(angle))
    for angle in (math.tau * (k + 0.5) / BOARD.post_count for k in range(BOARD.post_count))
)
"""The centres of the posts, anticlockwise from just north of east."""

HEAVIEST_HANGER: Final = 14.0
"""A disc laid flat this far from the centre still stays up, with a millimetre to spare."""
