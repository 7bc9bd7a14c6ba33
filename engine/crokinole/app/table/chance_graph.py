"""This module graphs the chances of a win, a tie and a loss, shot by shot, along the replay's bar."""

import math
from collections.abc import Mapping
from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.look import Livery
from crokinole.players.chances import RoundChances

_MAX_COLUMNS: Final = 130
_TIE_COLOUR: Final = "#f6ecd8"


def draw_chances(
    canvas: Canvas,
    rect: Rect,
    chances: Mapping[int, RoundChances | None],
    shots: int,
    ours: Livery,
    theirs: Livery,
) -> None:
    """Draw a column for the position before each of so many `shots`, if its `chances` are known.

    Our win rises from the bottom in our colour, our loss hangs from the top in theirs, and a tie is the pale
    gap between them.
    """
    canvas.box(rect, style.HOVER, 3)
    stride = math.ceil(shots / _MAX_COLUMNS)
    for index in range(0, shots, stride):
        if found := chances.get(index):
            left, right = (rect.x + rect.width * min(edge / shots, 1) for edge in (index, index + stride))
            column = Rect(left, rect.y, right - left + 0.5, rect.height)
            win, loss = found.win * rect.height, found.loss * rect.height
            canvas.box(column, _TIE_COLOUR, 0)
            canvas.box(column._replace(height=loss), theirs.colour, 0)
            canvas.box(column._replace(y=rect.bottom - win, height=win), ours.colour, 0)
    canvas.box(Rect(rect.x, rect.middle[1], rect.width, 1), style.DARK, 0)
