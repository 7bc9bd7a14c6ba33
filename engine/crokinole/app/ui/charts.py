"""This module has the rows that show figures as bars and charts."""

from collections.abc import Callable, Sequence
from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.app.ui.rows import CONTROL_BACKGROUND, INSET, SECONDARY_SIZE, Row
from crokinole.physics.curves import interpolate

_SEGMENT: Final = 3.0  # the width in points of each of the boxes that make up a chart's line


class Meter(Row):
    """A `Meter` is a bar between a label and a figure. Each of `parts` fills a share of it in a colour."""

    def __init__(self, label: str, parts: Sequence[tuple[float, str]], figure: str) -> None:
        self.label, self._parts, self._figure = label, parts, figure

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the meter's fixed height."""
        return 28

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw this menu row: its label, a horizontal bar of coloured parts, and its value as text."""
        y, inner = rect.middle[1], rect.width - 2 * INSET
        bar = Rect(rect.x + INSET + 0.3 * inner, y - 7, 0.4 * inner, 14)
        canvas.text(self.label, rect.x + INSET, y, 16, most=0.3 * inner - 6)
        canvas.box(bar, CONTROL_BACKGROUND, 4, style.RIM)
        x = bar.x
        for share, colour in self._parts:
            if share:
                canvas.box(Rect(x, bar.y, bar.width * share, bar.height), colour, 4)
            x += bar.width * share
        canvas.text(
            self._figure,
            rect.right - INSET,
            y,
            SECONDARY_SIZE,
            style.FAINT,
            align="right",
            most=0.3 * inner - 6,
        )


class LineChart(Row):
    """A `LineChart` plots `values` from left to right, and labels the last with `format_value`.

    `lines` maps the name of each horizontal reference line to its value. `ends` are the dates under the
    chart's two ends.
    """

    def __init__(
        self,
        values: Sequence[float],
        lines: dict[str, float],
        ends: tuple[str, str],
        format_value: Callable[[float], str],
    ) -> None:
        self._values, self._lines, self._ends, self._format_value = values, lines, ends, format_value

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the chart's fixed height."""
        return 134

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the reference lines, the line of values, the latest value and the two dates."""
        plot = Rect(rect.x + INSET + 112, rect.y + 10, rect.width - 2 * INSET - 160, rect.height - 42)
        values = self._values
        low, high = min(*values, *self._lines.values()), max(*values, *self._lines.values())

        def y_of(value: float) -> float:
            return plot.bottom - plot.height * (value - low) / (high - low or 1)

        for name, value in self._lines.items():
            canvas.box(Rect(plot.x, y_of(value), plot.width, 1), style.RIM, 0)
            canvas.text(name, plot.x - 8, y_of(value), 13, style.FAINT, align="right", most=110)
        points = [
            (plot.width * index / max(len(values) - 1, 1), y_of(value)) for index, value in enumerate(values)
        ]
        for step in range(int(plot.width / _SEGMENT) if len(values) > 1 else 0):
            top, bottom = sorted(interpolate(points, _SEGMENT * edge) for edge in (step, step + 1))
            canvas.box(
                Rect(plot.x + step * _SEGMENT, top - 1, _SEGMENT + 0.5, bottom - top + 2), style.GOLD, 0
            )
        x, y = plot.x + points[-1][0], points[-1][1]
        canvas.box(Rect(x - 4, y - 4, 8, 8), style.GOLD, 4)
        canvas.text(self._format_value(values[-1]), x + 9, y, SECONDARY_SIZE, style.GOLD, bold=True)
        canvas.text(self._ends[0], plot.x, plot.bottom + 18, 13, style.FAINT)
        canvas.text(self._ends[1], plot.right, plot.bottom + 18, 13, style.FAINT, align="right")
