"""The chance of winning the round, shot by shot, as a graph along the replay's bar."""

from collections.abc import Sequence
from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.look import Livery

_MOST_COLUMNS: Final = 130


def draw_chances(
    canvas: Canvas, rect: Rect, chances: Sequence[float], shots: int, ours: Livery, theirs: Livery
) -> None:
    """Columns rise from the middle in our colour, and fall in theirs. `chances` may not reach `shots` yet."""
    canvas.box(rect, "#f6ecd8c8", 3)
    stride, middle = -(-shots // _MOST_COLUMNS), rect.middle[1]
    for at in range(stride - 1, len(chances), stride):
        height = (chances[at] - 0.5) * rect.height
        x, width = rect.x + rect.width * (at + 1 - stride) / shots, rect.width * stride / shots
        canvas.box(
            Rect(x, middle - max(height, 0), width + 0.5, abs(height)),
            (ours if height > 0 else theirs).colour,
            0,
        )
    canvas.box(Rect(rect.x, middle, rect.width, 1), style.DARK, 0)
