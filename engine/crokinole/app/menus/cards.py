"""Cards with a picture each, side by side in a row of a page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple

from crokinole.app.input.events import InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Action, Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import ACCEPT, Control, Row, sideways
from crokinole.errors import BadInput

_LEAST_WIDTH: Final = 170
_PICTURE: Final = 104


class Card(NamedTuple):
    title: str
    about: str
    detail: str
    action: Action
    picture: Callable[[Canvas, Rect], None] | None  # None if it cannot be played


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
            if card.picture:
                card.picture(canvas, Rect(plate.x + 5, plate.y + 5, width - 10, _PICTURE))
            x, y, colour = (
                plate.middle[0],
                plate.y + _PICTURE + 24,
                style.FAINT if card.picture else style.BAD,
            )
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


def cards_across(page: Page) -> int:
    return int((min(page.width, page.display.canvas.width - 48) - 34) // (_LEAST_WIDTH + 10))


def card_rows(cards: Sequence[Card], across: int) -> list[Row]:
    return [
        CardRow(f"cards {at // across}", cards[at : at + across], across)
        for at in range(0, len(cards), across)
    ]


def unplayable_card(title: str, fault: str) -> Card:
    def refuse() -> None:
        raise BadInput(fault)

    return Card(title, fault, "cannot be played", refuse, None)
