"""This module shows games and boards as cards with pictures, side by side in a page's rows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple

from crokinole.app.input.events import InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Action, Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import ACCEPT, Control, Row, horizontal_step
from crokinole.errors import BadInput
from crokinole.messages import msg

_MIN_CARD_WIDTH: Final = 170
_PICTURE_HEIGHT: Final = 104


class Card(NamedTuple):
    """A `Card` is one game, preset or board that the player can pick."""

    title: str
    about: str  # the help text
    detail: str  # the line under the title
    action: Action
    picture: Callable[[Canvas, Rect], None] | None  # None if it cannot be played


class CardRow(Control):
    """A `CardRow` is a row of cards, each as wide as if there were `across` of them."""

    def __init__(self, key: str, cards: Sequence[Card], across: int) -> None:
        self.key, self._cards, self._across = key, cards, across

    def strips(self, canvas: Canvas, width: float) -> Sequence[Row]:
        """Return a list of only this row, since it is not split up for scrolling.

        Its help text is set to that of the card with the longest, so that the page leaves room for any.
        """
        self.help = max((card.about for card in self._cards), key=lambda about: len(canvas.render(about)))
        return [self]

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the height of a card: its picture and two lines of text."""
        return _PICTURE_HEIGHT + 72

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the cards side by side, and set the row's help text to that of the hovered or focused one."""
        width, column = (rect.width - 10 * (self._across - 1)) / self._across, self._focused_column(form)
        self.help = self._cards[column].about
        for index, card in enumerate(self._cards):
            plate = Rect(rect.x + index * (width + 10), rect.y + 4, width, rect.height - 8)
            hovered = form.hotspot(canvas, plate, self.key, partial(self._press, form, index))
            if hovered:
                self.help = card.about
            rim = style.GOLD if form.focus == self.key and index == column else ""
            canvas.box(plate, style.HOVER if hovered else style.BUTTON, 10, rim, 2.5)
            if card.picture:
                card.picture(canvas, Rect(plate.x + 5, plate.y + 5, width - 10, _PICTURE_HEIGHT))
            x, y = plate.middle[0], plate.y + _PICTURE_HEIGHT + 24
            colour = style.FAINT if card.picture else style.BAD
            size = 17 if canvas.measure(card.title, 17, True) < width - 12 else style.SMALL
            canvas.text(card.title, x, y, size, align="centre", bold=True, most=width - 6)
            canvas.text(card.detail, x, y + 22, style.SMALL, colour, align="centre", most=width - 12)

    def handle(self, event: InputEvent, form: Form) -> bool:
        """Move between the cards on an arrow key, or pick one. Return whether the event was used."""
        if step := horizontal_step(event):
            form.column = (self._focused_column(form) + step) % len(self._cards)
        elif event.pressed(*ACCEPT):
            self._press(form, self._focused_column(form))
        return bool(step) or event.pressed(*ACCEPT)

    def _focused_column(self, form: Form) -> int:
        """Return the index of the card that has the focus while this row has it."""
        return min(form.column, len(self._cards) - 1)

    def _press(self, form: Form, column: int) -> None:
        """Focus the card with that index in the row, and call its action."""
        form.column = column
        form.act(self._cards[column].action)


def cards_across(page: Page) -> int:
    """Return how many cards fit side by side on `page`."""
    return int((min(page.width, page.display.canvas.width - 48) - 34) // (_MIN_CARD_WIDTH + 10))


def card_rows(cards: Sequence[Card], across: int) -> list[Row]:
    """Return menu rows that lay out the picture cards side by side, `across` of them to a row."""
    starts = range(0, len(cards), across)
    return [CardRow(_row_key(start // across), cards[start : start + across], across) for start in starts]


def focus_card(page: Page, index: int) -> None:
    """Give the focus to the card with that index among all the cards on `page`."""
    row, page.form.column = divmod(index, cards_across(page))
    page.form.focus = _row_key(row)


def _row_key(row: int) -> str:
    """Return the key that identifies the row of cards with that index."""
    return f"cards {row}"


def unplayable_card(title: str, fault: str) -> Card:
    """Return the card for a game or board that cannot be played. Picking it shows `fault`."""

    def refuse() -> None:
        raise BadInput(fault)

    return Card(title, fault, msg("cannot be played"), refuse, None)
