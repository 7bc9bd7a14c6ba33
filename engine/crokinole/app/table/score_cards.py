"""The cards in the top corners: one for each side, and under it one for each of its partners."""

from typing import Final

from crokinole.app.table.hud import MARGIN, emblem
from crokinole.app.table.stage import Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.look import Card, Livery, Stroke

CARD: Final = (236, 84)
_PARTNER: Final = 46  # the height of a partner's card
_HAMMER: Final = (
    Stroke(((-0.6, -0.7), (0.3, 0.4)), 0.26, style.DARK),
    Stroke(((-0.1, 0.7), (0.7, 0.05)), 0.5, style.DARK),
)


def draw_cards(
    canvas: Canvas, stage: Stage, active: int | None, seat: str | None, hammer: int | None
) -> tuple[float, float]:
    """The cards of the `active` side, and of the `seat` to move, are lit. Returns where each column ends."""
    state, ends = stage.state, [float(MARGIN), float(MARGIN)]
    cards = stage.referee.cards(state)
    seated = {card.side: [it for it in state.seats if state.seats[it] == card.side] for card in cards}
    for card in cards:
        rect = _next_card(canvas, ends, card.side % 2, CARD[1], card.side == active)
        who = " & ".join(stage.names[seat] for seat in seated[card.side])
        draw_card(canvas, rect, card, stage.look.sides[card.side], who)
        if card.side == hammer:
            _draw_hammer(canvas, rect)
    for side, seats in seated.items():
        for it in seats if len(seats) > 1 else ():
            _draw_partner(canvas, stage, _next_card(canvas, ends, side % 2, _PARTNER, it == seat), it)
    return ends[0], ends[1]


def _next_card(canvas: Canvas, ends: list[float], column: int, height: float, lit: bool) -> Rect:
    card = Rect(canvas.width - MARGIN - CARD[0] if column else MARGIN, ends[column], CARD[0], height)
    ends[column] += height + 6
    canvas.panel(card)
    if lit:
        canvas.box(card, "#f0c06014", 12, style.GOLD, 2)
    return card


def _draw_hammer(canvas: Canvas, card: Rect) -> None:
    """A tab on the card's top edge."""
    words = "Hammer: last shot"
    tab = Rect(card.x + 46, card.y - 10, canvas.measure(words, 12, True) + 28, 17)
    canvas.box(tab, style.GOLD, 8)
    canvas.picture(Rect(tab.x + 5, tab.y + 1, 15, 15), _HAMMER, None, 0)
    canvas.text(words, tab.x + 22, tab.middle[1], 12, style.DARK, bold=True)


def draw_card(canvas: Canvas, card: Rect, shown: Card, livery: Livery, who: str) -> None:
    """Draw what is written on one side's card. `who` names its players."""
    x = card.x
    emblem(canvas, livery, x + 10, card.y + 27, 34)
    score = canvas.text(
        str(shown.score), card.right - 12, card.y + 26, style.TITLE, align="right", bold=True, most=110
    )
    room = card.width - 72 - score
    canvas.text(livery.name, x + 52, card.y + (18 if who else 27), bold=True, most=room)
    canvas.text(who, x + 52, card.y + 36, style.SMALL, style.FAINT, most=room)
    width = (card.width - 12) / max(len(shown.facts), 1)
    for column, (figure, word) in enumerate(shown.facts):
        middle = x + 6 + (column + 0.5) * width
        canvas.text(str(figure), middle, card.y + 56, style.BODY, align="centre", bold=True, most=width - 4)
        canvas.text(word, middle, card.y + 73, 12, style.FAINT, align="centre", most=width - 2)


def _draw_partner(canvas: Canvas, stage: Stage, card: Rect, seat: str) -> None:
    """Their name, and their discs: solid while they are in play, and hollow in the gutter."""
    side, x = stage.state.seats[seat], card.x + 44
    livery, note = stage.look.livery(side, seat), stage.referee.describe_seat(stage.state, seat)
    emblem(canvas, livery, card.x + 8, card.middle[1], 28)
    canvas.text(stage.names[seat], x, card.y + 14, 16, bold=True, most=card.right - x - 8)
    if note:
        canvas.text(note, x, card.y + 33, 13, style.BAD, most=card.right - x - 4)
        return
    own = [it.place == "gutter" for it in stage.state.discs if it.side == side and it.owner in (None, seat)]
    pitch = min((card.right - x - 8) / max(len(own), 1), 16)
    for at, lost in enumerate(sorted(own)):
        dot = Rect(x + at * pitch, card.y + 33 - (pitch - 3) / 2, pitch - 3, pitch - 3)
        canvas.box(dot, "#00000000" if lost else livery.colour, 8, style.FAINT)
