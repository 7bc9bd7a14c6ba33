"""This module fits a figure, which is made for the standard board, to any other."""

from typing import Final, NamedTuple

from crokinole.app.scene import sizes
from crokinole.app.scene.layout import Vec
from crokinole.app.scene.woodwork import table_radius
from crokinole.board import Board

_SHOULDERS: Final = 584.0  # from the centre, at the standard board


class Fit(NamedTuple):
    """A `Fit` scales a figure about the middle of the table top, and then moves it outwards."""

    scale: float
    outwards: float
    table_edge: float

    def to_figure(self, point: Vec) -> Vec:
        """Return a point of the north side of the table in the frame in which poses are given."""
        x, y, z = point
        return (
            x / self.scale,
            (y - self.outwards) / self.scale,
            (z - sizes.TABLE_Z) / self.scale + sizes.TABLE_Z,
        )


def fit_for(board: Board) -> Fit:
    """Return the fit that keeps the far figure's head in the picture, which is framed round the board."""
    shrunk, edge = min(sizes.relative_size(board), 1.0), table_radius(board)
    scale = shrunk * sizes.board_radius(board) / sizes.board_reach(board)
    return Fit(scale, _SHOULDERS * (shrunk - scale) + edge - sizes.TABLE_RADIUS, edge)
