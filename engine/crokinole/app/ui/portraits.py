"""This module draws the portrait of a carved figure."""

from typing import Final

from crokinole.app.scene.figures.poses import Mood
from crokinole.app.ui import icons
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.play.characters import Figure

__all__ = ["Mood", "draw_portrait", "draw_portrait_or_friend"]

_PLAIN_JUMPER: Final = "#b9a27c"
_PLAIN_FRAME: Final = "#d9b878"


def draw_portrait(canvas: Canvas, rect: Rect, figure: Figure, colour: str = "", mood: Mood = "calm") -> None:
    """Draw the figure's head in a round frame that fills `rect`. `colour` is that of its discs, if any."""
    frame = max(rect.width / 24, 2) if colour else max(rect.width / 60, 1)
    canvas.portrait(rect, figure, colour[:7] or _PLAIN_JUMPER, mood, colour or _PLAIN_FRAME, frame)


def draw_portrait_or_friend(
    canvas: Canvas, rect: Rect, figure: Figure | None, colour: str = "", mood: Mood = "calm"
) -> None:
    """Draw the figure's portrait, or with none the picture for a friend elsewhere who has yet to join."""
    if figure:
        draw_portrait(canvas, rect, figure, colour, mood)
        return
    canvas.picture(rect, icons.HOUSES, icons.BACKING, rect.width / 2)
    canvas.box(rect, "#00000000", rect.width / 2, colour or _PLAIN_FRAME, max(rect.width / 24, 2))
