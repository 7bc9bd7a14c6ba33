"""This module graphs the chance of winning the round, shot by shot, along the replay's bar."""

import math
from collections.abc import Sequence
from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.look import Livery

_MAX_COLUMNS: Final = 130


def draw_chances(
    canvas: Canvas, rect: Rect, chances: Sequence[float], shots: int, ours: Livery, theirs: Livery
) -> None:
    """Draw our chance of winning after each shot, as columns that rise in our colour or fall in theirs.

    The graph is wide enough for `shots` chances, which may be more than have been worked out yet.
    """
    canvas.box(rect, "#f6ecd8c8", 3)
    stride, middle = math.ceil(shots / _MAX_COLUMNS), rect.middle[1]
    width = rect.width * stride / shots
    for index in range(stride - 1, len(chances), stride):
        height = (chances[index] - 0.5) * rect.height
        x = rect.x + rect.width * (index + 1 - stride) / shots
        colour = ours.colour if height > 0 else theirs.colour
        canvas.box(Rect(x, middle - max(height, 0), width + 0.5, abs(height)), colour, 0)
    canvas.box(Rect(rect.x, middle, rect.width, 1), style.DARK, 0)
