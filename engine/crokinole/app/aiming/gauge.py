"""This module draws the needle, on a gauge just behind the disc, where the player is looking."""

from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.board import Point

_HALF_WIDTH: Final = 125  # points from the middle to either end


def draw_gauge(canvas: Canvas, near: Point, floor: float, needle: float, green: float, caption: str) -> None:
    """Draw the gauge for timing a shot, as close to the point `near` as fits above the y value `floor`.

    The needle's place and the green band's edge are given as shares of the way from the middle to an end.
    """
    x = min(max(near[0], _HALF_WIDTH + 26), canvas.width - _HALF_WIDTH - 26)
    y = min(max(near[1], 30), floor - 36)
    canvas.box(Rect(x - _HALF_WIDTH - 14, y - 18, 2 * _HALF_WIDTH + 28, 54), style.PANEL, 12, style.RIM)
    canvas.box(Rect(x - _HALF_WIDTH, y - 5, 2 * _HALF_WIDTH, 10), style.HOVER, 5)
    canvas.box(Rect(x - _HALF_WIDTH * green, y - 9, 2 * _HALF_WIDTH * green, 18), "#2fb84a", 4)
    canvas.box(Rect(x - 0.5, y - 9, 1, 18), style.DARK, 0)
    canvas.text(caption, x, y + 24, style.SMALL, style.FAINT, align="centre")
    canvas.box(Rect(x + _HALF_WIDTH * needle - 2, y - 14, 4, 28), "#ffffff", 2)
