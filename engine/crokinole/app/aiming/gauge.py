"""The needle, on a gauge just behind the disc, where the player is looking."""

from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.board import Point

_REACH: Final = 125  # points from the middle to either end


def draw_gauge(canvas: Canvas, near: Point, floor: float, needle: float, green: float, caption: str) -> None:
    """`needle` and `green` are shares of the way from the middle to an end."""
    x = min(max(near[0], _REACH + 26), canvas.width - _REACH - 26)
    y = min(max(near[1], 30), floor - 36)
    canvas.box(Rect(x - _REACH - 14, y - 18, 2 * _REACH + 28, 54), style.PANEL, 12, style.RIM)
    canvas.box(Rect(x - _REACH, y - 5, 2 * _REACH, 10), style.HOVER, 5)
    canvas.box(Rect(x - _REACH * green, y - 9, 2 * _REACH * green, 18), "#2fb84a", 4)
    canvas.box(Rect(x - 0.5, y - 9, 1, 18), style.DARK, 0)
    canvas.text(caption, x, y + 24, style.SMALL, style.FAINT, align="centre")
    canvas.box(Rect(x + _REACH * needle - 2, y - 14, 4, 28), "#ffffff", 2)
