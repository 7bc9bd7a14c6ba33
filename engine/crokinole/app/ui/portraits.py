"""This module draws the portrait of a carved figure."""

from typing import Literal

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.play.characters import Figure

Mood = Literal["calm", "glad", "sad"]


def draw_portrait(canvas: Canvas, rect: Rect, figure: Figure, colour: str = "", mood: Mood = "calm") -> None:
    """Draw the figure's head in a round frame that fills `rect`. `colour` is that of its discs, if any."""
    canvas.box(rect, colour or style.HOVER, rect.width / 2, style.RIM)
