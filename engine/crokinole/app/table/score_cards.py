"""This module draws the cards in the top corners: one for each side, and one for each of its partners."""

from typing import Final

from crokinole.app.table.hud import MARGIN, draw_emblem
from crokinole.app.table.stage import Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.look import Card, Livery, Stroke
from crokinole.messages import join_text, msg

CARD: Final = (236, 84)  # the width and height of a side's card
_PARTNER_HEIGHT: Final = 46
_HAMMER_ICON: Final = (
    Stroke(((-0.6, -0.7), (0.3, 0.4)), 0.26, style.DARK),
    Stroke(((-0.1, 0.7), (0.7, 0.05)), 0.5, style.DARK),
)


def draw_cards(
    canvas: Canvas, stage: Stage, active: int | None, mover: str | None, hammer: int | None
) -> tuple[float, float]:
    """Draw the score cards in the top corners, and return the heights at which the two columns end.

    The cards of the `active` side and of the seat `mover` are lit. The `hammer` side's card gets a tab.
    """
    state, column_ends = stage.state, [float(MARGIN), float(MARGIN)]
    cards = stage.referee.cards(state)
    seated = {card.side: [seat for seat in state.seats if state.seats[seat] == card.side] for card in cards}
    for card in cards:
        rect = _draw_next_panel(canvas, column_ends, card.side % 2, CARD[1], card.side == active)
        players = join_text(" & ", [stage.names[seat] for seat in seated[card.side]])
        draw_card(canvas, rect, card, stage.look.sides[card.side], players)
        if card.side == hammer:
            _draw_hammer(canvas, rect)
    for side, seats in seated.items():
        if len(seats) > 1:
            for seat in seats:
                rect = _draw_next_panel(canvas, column_ends, side % 2, _PARTNER_HEIGHT, seat == mover)
                _draw_partner(canvas, stage, rect, seat)
    return column_ends[0], column_ends[1]


def _draw_next_panel(canvas: Canvas, ends: list[float], column: int, height: float, lit: bool) -> Rect:
    """Draw an empty score card below the others in the left or right column, and return its rectangle.

    That column's bottom y in `ends` is moved down past the new card.
    """
    card = Rect(canvas.width - MARGIN - CARD[0] if column else MARGIN, ends[column], CARD[0], height)
    ends[column] += height + 6
    canvas.panel(card)
    if lit:
        canvas.box(card, "#f0c06014", 12, style.GOLD, 2)
    return card


def _draw_hammer(canvas: Canvas, card: Rect) -> None:
    """Draw, on a card's top edge, the tab which says that its side has the last shot."""
    words = msg("Hammer: last shot")
    tab = Rect(card.x + 46, card.y - 10, canvas.measure(words, 12, True) + 28, 17)
    canvas.box(tab, style.GOLD, 8)
    canvas.picture(Rect(tab.x + 5, tab.y + 1, 15, 15), _HAMMER_ICON, None, 0)
    canvas.text(words, tab.x + 22, tab.middle[1], 12, style.DARK, bold=True)


def draw_card(canvas: Canvas, card: Rect, shown: Card, livery: Livery, who: str) -> None:
    """Draw the contents of one side's score card: its emblem, name, score and other figures.

    `who` names its players.
    """
    x = card.x
    draw_emblem(canvas, livery, x + 10, card.y + 27, 34)
    score = canvas.text(
        _figure_text(shown.score),
        card.right - 12,
        card.y + 26,
        style.TITLE,
        align="right",
        bold=True,
        most=110,
    )
    room = card.width - 72 - score
    canvas.text(livery.name, x + 52, card.y + (18 if who else 27), bold=True, most=room)
    canvas.text(who, x + 52, card.y + 36, style.SMALL, style.FAINT, most=room)
    width = (card.width - 12) / max(len(shown.facts), 1)
    for column, (figure, word) in enumerate(shown.facts):
        middle = x + 6 + (column + 0.5) * width
        canvas.text(
            _figure_text(figure), middle, card.y + 56, style.BODY, align="centre", bold=True, most=width - 4
        )
        canvas.text(word, middle, card.y + 73, 12, style.FAINT, align="centre", most=width - 2)


def _figure_text(figure: int | str) -> str:
    """Return a score card's number as a string, or a string unchanged, so that it can still be translated."""
    return figure if isinstance(figure, str) else str(figure)


def _draw_partner(canvas: Canvas, stage: Stage, card: Rect, seat: str) -> None:
    """Draw one team member's card: their name, and the rules' note on them or else a dot for each disc.

    The dot of a disc in the gutter is hollow.
    """
    side, x = stage.state.seats[seat], card.x + 44
    livery, note = stage.look.livery(side, seat), stage.referee.describe_seat(stage.state, seat)
    draw_emblem(canvas, livery, card.x + 8, card.middle[1], 28)
    canvas.text(stage.names[seat], x, card.y + 14, 16, bold=True, most=card.right - x - 8)
    if note:
        canvas.text(note, x, card.y + 33, 13, style.BAD, most=card.right - x - 4)
        return
    own = [disc for disc in stage.state.discs if disc.side == side and disc.owner in (None, seat)]
    pitch = min((card.right - x - 8) / max(len(own), 1), 16)
    for index, lost in enumerate(sorted(disc.place == "gutter" for disc in own)):
        dot = Rect(x + index * pitch, card.y + 33 - (pitch - 3) / 2, pitch - 3, pitch - 3)
        canvas.box(dot, "#00000000" if lost else livery.colour, 8, style.FAINT)
