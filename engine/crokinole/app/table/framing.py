"""This module decides where the board lies in the window. Only the window's shape has a say in that."""

from typing import Final, NamedTuple

from crokinole.app.scene import View, sizes
from crokinole.app.scene.view import Projection
from crokinole.app.ui.canvas import Rect
from crokinole.board import Board, Point
from crokinole.shots import polar_point

# These are shares of the window. The band above the board is the far player's, and the one below holds words.
_TOP: Final = 0.215
_BOTTOM: Final = 0.875
_WIDEST: Final = 0.68
_NARROWEST: Final = 0.51  # a steep view keeps this width by taking from the band above
_HIGHEST: Final = 0.005
_LOWEST: Final = 0.915


class Framing(NamedTuple):
    """A `Framing` scales the picture and moves it down, as the fields of these names do in a `View`."""

    scale: float = 1.0
    drop: float = 0.0


def board_outline(board: Board, view: View, size: Point) -> Rect:
    """Return the rectangle round the board's rail, as `view` shows it in a window of that size."""
    sight, radius = Projection(view, (round(size[0]), round(size[1]))), sizes.board_radius(board)
    rim = (polar_point(radius * board.rail_stretch(*polar_point(1, 7.5 * k)), 7.5 * k) for k in range(48))
    points = [sight.to_screen((*point, z)) for point in rim for z in (sizes.TABLE_Z, board.rail_height)]
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def framing_for(board: Board, view: View, size: Point) -> Framing:
    """Return the framing that puts the board, as the unframed `view` shows it, in its place in the window."""
    outline, (width, height) = board_outline(board, view, size), size
    # At a scale of 1, the board takes these shares of the window's width and height.
    wide, tall = outline.width / width, outline.height / height
    scale = min(_WIDEST / wide, (_BOTTOM - _TOP) / tall)
    scale = max(scale, min(_NARROWEST / wide, (_LOWEST - _HIGHEST) / tall))
    # Height to spare goes mostly below the board, to the words.
    top = min(_TOP + 0.3 * max(_BOTTOM - _TOP - scale * tall, 0), _LOWEST - scale * tall)
    # The picture is scaled about the window's middle.
    return Framing(round(scale, 4), round(top - 0.5 - scale * (outline.y / height - 0.5), 4))
