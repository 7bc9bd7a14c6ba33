"""This module shares out the room round the board among the panels. The board itself never gives way."""

from dataclasses import replace
from functools import lru_cache
from typing import Final, NamedTuple

from crokinole.app.scene import seat_view
from crokinole.app.table.framing import board_outline, framing_for
from crokinole.app.ui.canvas import Rect
from crokinole.board import BOARD

MARGIN: Final = 10
GAP: Final = 6
_WIDEST_COLUMN: Final = 280
_NARROWEST_COLUMN: Final = 210  # in less, a sentence is hard to read
# These are the shares of the board's outline, from its side and from its top, that lie outside the surface.
_RAIL_AT_THE_SIDE: Final = 0.085
_RAIL_AT_THE_TOP: Final = 0.06


class Regions(NamedTuple):
    """`Regions` say where a card of advice can stand without covering the playing surface.

    It stands in the `column` at the left, or if a narrow window has none, in the `band` along the top.
    """

    column: Rect | None
    band: Rect
    strip: Rect  # all that there is at the left, however narrow


@lru_cache(maxsize=4)
def regions_in(width: float, height: float) -> Regions:
    """Return the regions of a canvas of that size."""
    view = seat_view(270)
    scale, drop = framing_for(BOARD, view, (width, height))
    board = board_outline(BOARD, replace(view, scale=scale, drop=drop), (width, height))
    beside = min(board.x + _RAIL_AT_THE_SIDE * board.width - MARGIN, _WIDEST_COLUMN)
    strip = Rect(MARGIN, MARGIN, beside, height - 2 * MARGIN)
    return Regions(
        strip if beside >= _NARROWEST_COLUMN else None,
        Rect(MARGIN, MARGIN, width - 2 * MARGIN, board.y + _RAIL_AT_THE_TOP * board.height - MARGIN),
        strip,
    )
