"""This module draws the news at the top of the menu over a game between homes."""

from typing import Final

from crokinole.app.screens.friends.notes import Note
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.app.ui.rows import INSET, Button, ButtonBar
from crokinole.messages import msg

_SIZE: Final = 15
_LEAST_LINES: Final = 3
_BUTTON_SHARE: Final = 0.36  # of the row's width


class NoteRow(ButtonBar):
    """A `NoteRow` is a warning and a note beside its button. It keeps their room while there are none."""

    def __init__(self, warning: str, note: Note | None) -> None:
        tool = note.tool if note else None
        super().__init__("note", [Button(tool.label, tool.action)] if tool else [])
        self.focusable = bool(tool)
        self._texts = [(warning, style.BAD)]
        if note:
            self._texts += [(note.heading, note.colour), ("" if tool else note.text, style.TEXT)]
        elif not warning:
            self._texts = [(msg("This menu does not pause the game for anybody."), style.FAINT)]

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the height of three lines, or of the words if they need more."""
        return max(len(self._lines(canvas, width)), _LEAST_LINES) * _SIZE * LEADING + 4

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the words at the left, and any button at the right."""
        lines, middle = self._lines(canvas, rect.width), rect.middle[1] - 2
        for number, (line, colour) in enumerate(lines):
            y = middle + (number - (len(lines) - 1) / 2) * _SIZE * LEADING
            canvas.text(line, rect.x + INSET, y, _SIZE, colour)
        if self.buttons:
            width = _BUTTON_SHARE * rect.width
            super().draw(canvas, Rect(rect.right - width, middle - 23, width, 46), form)

    def _lines(self, canvas: Canvas, width: float) -> list[tuple[str, str]]:
        """Return each line of the words, with its colour."""
        room = width * (1 - _BUTTON_SHARE if self.buttons else 1) - 2 * INSET
        return [
            (line, colour) for text, colour in self._texts if text for line in canvas.lines(text, room, _SIZE)
        ]
