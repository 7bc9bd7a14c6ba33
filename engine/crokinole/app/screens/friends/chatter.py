"""This module shows the set phrases that players say, each for a few seconds under the speaker's card."""

from typing import Final, NamedTuple

from crokinole.app.table.regions import GAP, MARGIN
from crokinole.app.table.stage import Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Canvas, Rect
from crokinole.app.ui.portraits import draw_portrait
from crokinole.app.ui.rows import wrap_at_most
from crokinole.messages import msg

_SECONDS: Final = 7.0
_WIDEST: Final = 244
_PORTRAIT: Final = 30
_SIZE: Final = 16


class _Said(NamedTuple):
    """A `_Said` is a phrase on show, and the time at which it goes."""

    phrase: str
    until: float


def spoken(name: str, phrase: str) -> str:
    """Return a phrase with its speaker's name before it."""
    return msg("{name}: {text}", name=name, text=phrase)


class Chatter:
    """`Chatter` holds the latest phrase of each seat, for as long as it is on show."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._display = stage, stage.context.display
        self._said: dict[str, _Said] = {}

    def hear(self, seat: str, phrase: str) -> None:
        """Show a phrase of the player at `seat`, in place of their last."""
        self._said[seat] = _Said(phrase, self._display.clock() + _SECONDS)
        self._display.redraw()

    def tick(self) -> None:
        """Take away the phrases that have been on show for long enough."""
        lasting = {seat: said for seat, said in self._said.items() if said.until > self._display.clock()}
        if lasting != self._said:
            self._said = lasting
            self._display.redraw()

    def draw(self, canvas: Canvas, tops: tuple[float, float]) -> tuple[float, float]:
        """Draw each phrase on the side of its speaker's card, from that side's y in `tops` downwards.

        Return the heights at which the left and the right side then end.
        """
        stage, ends = self._stage, list(tops)
        for seat, said in self._said.items():
            column, room = stage.state.seats[seat] % 2, _WIDEST - _PORTRAIT - 24
            lines = wrap_at_most(canvas, spoken(stage.names[seat], said.phrase), room, 3, _SIZE, True)
            width = min(max(canvas.measure(line, _SIZE, True) for line in lines), room) + _PORTRAIT + 24
            height = max(len(lines) * _SIZE * LEADING, _PORTRAIT) + 8
            bubble = Rect(canvas.width - MARGIN - width if column else MARGIN, ends[column], width, height)
            canvas.panel(bubble, style.TEXT, solid=False)
            x, y = bubble.x + 6, bubble.middle[1]
            frame = Rect(x, y - _PORTRAIT / 2, _PORTRAIT, _PORTRAIT)
            draw_portrait(canvas, frame, stage.company.figures[seat], stage.colour_at(seat))
            canvas.text_lines(lines, frame.right + 6, y, _SIZE, style.DARK, bold=True, most=room + 1)
            ends[column] = bubble.bottom + GAP
        return ends[0], ends[1]
