"""Cards with a picture of each game, side by side in a row of a page."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Final, NamedTuple

from crokinole.app.events import InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Action, Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.app.ui.rows import ACCEPT, Control, sideways
from crokinole.look import Look
from crokinole.shots import polar

LEAST_WIDTH: Final = 170
_PICTURE: Final = 104


class Card(NamedTuple):
    title: str
    about: str
    detail: str
    action: Action
    look: Look | None  # None if it cannot be played
    sides: int = 2


class CardRow(Control):
    def __init__(self, key: str, cards: Sequence[Card], across: int) -> None:
        self.key, self._cards, self._across = key, cards, across
        self.help = max((card.about for card in cards), key=len)  # so that the page leaves room for any

    def height(self, canvas: Canvas, width: float) -> float:
        return _PICTURE + 72

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        width, column = (rect.width - 10 * (self._across - 1)) / self._across, self._column(form)
        self.help = self._cards[column].about
        for at, card in enumerate(self._cards):
            plate = Rect(rect.x + at * (width + 10), rect.y + 4, width, rect.height - 8)
            hovered = form.hotspot(canvas, plate, self.key, partial(self._press, form, at))
            self.help = card.about if hovered else self.help
            focused = form.focus == self.key and at == column
            canvas.box(plate, style.HOVER if hovered else style.BUTTON, 10, style.GOLD * focused, 2.5)
            if card.look:
                _draw_picture(
                    canvas,
                    Rect(plate.x + 5, plate.y + 5, width - 10, _PICTURE),
                    card.look,
                    card.sides,
                    card.title,
                )
            x, y, colour = plate.middle[0], plate.y + _PICTURE + 24, style.FAINT if card.look else style.BAD
            size = 17 if canvas.measure(card.title, 17, True) < width - 12 else style.SMALL
            canvas.text(card.title, x, y, size, align="centre", bold=True, most=width - 6)
            canvas.text(card.detail, x, y + 22, style.SMALL, colour, align="centre", most=width - 12)

    def handle(self, event: InputEvent, form: Form) -> bool:
        if step := sideways(event):
            form.column = (self._column(form) + step) % len(self._cards)
        elif event.pressed(*ACCEPT):
            self._press(form, self._column(form))
        return bool(step) or event.pressed(*ACCEPT)

    def _column(self, form: Form) -> int:
        return min(form.column, len(self._cards) - 1)

    def _press(self, form: Form, column: int) -> None:
        form.column = column
        form.act(self._cards[column].action)


def _draw_picture(canvas: Canvas, rect: Rect, look: Look, sides: int, title: str) -> None:
    """The board from above in the game's own light, between big pictures of its first two sides' discs."""
    (x, y), light = rect.middle, look.lighting
    canvas.box(rect, style.mixed(light.room, "#140c08", 0.62), 7)

    def circle(r: float) -> Rect:
        return Rect(x - r, y - r, 2 * r, 2 * r)

    radius = rect.height / 2 - 5
    canvas.box(circle(radius), "#5c341e", radius)
    for share in (0.88, 0.58, 0.3):
        canvas.box(circle(share * radius), style.mixed("#e2bd84", light.lamp, 0.3), radius, "#3a2a18")
    canvas.box(circle(4), "#6b4a26", 4)
    scatter = Random(title)  # so that no two cards are alike
    for at in range(7):
        (dx, dy), livery = (
            polar(radius * scatter.uniform(0.28, 0.72), 51 * at + 20 * scatter.random()),
            look.sides[at % sides],
        )
        canvas.picture(Rect(x + dx - 6, y + dy - 6, 12, 12), livery.emblem, livery.colour, 6)
    size = min(rect.width / 2 - radius + 6, 46)
    for livery, left, top in zip(
        look.sides, (rect.x + 4, rect.right - 4 - size), (rect.bottom - 4 - size, rect.y + 4), strict=False
    ):
        canvas.picture(Rect(left, top, size, size), livery.emblem, livery.colour, size / 2)
