"""This module has the row of pictures from which one is chosen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from crokinole.app.input.events import InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.app.ui.rows import FOCUSED, Control, horizontal_step

_Value = TypeVar("_Value")


class Tiles(Control, Generic[_Value]):
    """`Tiles` is a row with a picture for each of `values`, of which `value` is chosen.

    `draw_tile` draws one value's picture. A click, or ← and →, call `change` with another.
    """

    def __init__(
        self,
        key: str,
        height: float,
        values: Sequence[_Value],
        value: _Value,
        change: Callable[[_Value], object],
        draw_tile: Callable[[Canvas, Rect, _Value], None],
    ) -> None:
        self.key, self._height, self._values = key, height, values
        self._value, self._change, self._draw_tile = value, change, draw_tile

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the height that the row was given."""
        return self._height

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the tiles side by side, with the chosen one lit, and brighter if the row has the focus."""
        pitch = (rect.width + 8) / len(self._values)
        for index, value in enumerate(self._values):
            plate = Rect(rect.x + index * pitch, rect.y + 3, pitch - 8, rect.height - 6)
            hovered = form.hotspot(canvas, plate, self.key, partial(self._change, value))
            if value == self._value:
                canvas.box(plate, FOCUSED, 12, style.TEXT if form.focus == self.key else style.GOLD, 2.5)
            else:
                canvas.box(plate, style.HOVER if hovered else style.BUTTON, 12)
            self._draw_tile(canvas, plate, value)

    def handle(self, event: InputEvent, form: Form) -> bool:
        """Choose the next or the previous tile on an arrow key. Return whether the event was used."""
        if step := horizontal_step(event):
            self._change(self._values[(self._values.index(self._value) + step) % len(self._values)])
        return bool(step)
