"""This module draws who has each seat of a game that is waiting for its players."""

from collections.abc import Sequence
from typing import NamedTuple

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.app.ui.portraits import draw_portrait_or_friend
from crokinole.app.ui.rows import Row
from crokinole.play.characters import Figure


class ShownSeat(NamedTuple):
    """A `ShownSeat` is one seat in the strip. A free one has no `figure`."""

    figure: Figure | None
    colour: str
    name: str
    role: str


class SeatStrip(Row):
    """A `SeatStrip` is the seats' portraits side by side, each over a name and a role."""

    def __init__(self, seats: Sequence[ShownSeat]) -> None:
        self._seats = seats

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the height of a portrait and its words, which is less in a low window."""
        return 136 if canvas.height > 680 else 96

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw each seat."""
        width, size = rect.width / len(self._seats), rect.height - 56
        for number, seat in enumerate(self._seats):
            x, room = rect.x + (number + 0.5) * width, width - 8
            frame = Rect(x - size / 2, rect.y + 6, size, size)
            draw_portrait_or_friend(canvas, frame, seat.figure, seat.colour)
            colour = style.TEXT if seat.figure else style.FAINT
            canvas.text(seat.name, x, frame.bottom + 14, 16, colour, align="centre", bold=True, most=room)
            canvas.text(seat.role, x, frame.bottom + 33, 14, style.FAINT, align="centre", most=room)
