"""The scorecard, as clubs keep it: each round's tally, 20s and points."""

from collections.abc import Sequence
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.table.score_cards import CARD, draw_card
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.display import Display
from crokinole.app.ui.form import Form
from crokinole.app.ui.page import Sheet
from crokinole.app.ui.rows import ASIDE, INSET, Paragraph, Row
from crokinole.look import Card, Livery, Look
from crokinole.play.record import Record
from crokinole.play.scorecard import Line, had_a_tie_break, scorecard, tie_break_twenties, twenties_of
from crokinole.play.wording import carded, match_line
from crokinole.rules.referee import Referee

_LABEL: Final = 92.0  # the width of the first column


class _Line(Row):
    """Three figures for each side."""

    def __init__(
        self, label: str, sides: Sequence[Sequence[object]], colour: str = style.TEXT, total: bool = False
    ):
        self.label, self._sides, self._colour, self._total = label, sides, colour, total

    def height(self, canvas: Canvas, width: float) -> float:
        return 26

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        size, y = ASIDE if self._colour == style.FAINT else 16, rect.middle[1]
        if self._total:
            canvas.box(Rect(rect.x + INSET, rect.y, rect.width - 2 * INSET, 1), style.RIM, 0)
        canvas.text(self.label, rect.x + INSET, y, size, self._colour, bold=self._total, most=_LABEL - 4)
        for block, figures in zip(_blocks(rect, len(self._sides)), self._sides, strict=True):
            canvas.box(Rect(block.x, rect.y, 1, rect.height), style.RIM, 0)
            for at, figure in enumerate(figures):
                x, most = block.x + (at + 0.5) * block.width / 3, block.width / 3
                canvas.text(
                    str(figure), x, y, size, self._colour, align="centre", bold=self._total, most=most
                )


class _Names(Row):
    def __init__(self, sides: Sequence[Livery]) -> None:
        self._sides = sides

    def height(self, canvas: Canvas, width: float) -> float:
        return 30

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        for block, livery in zip(_blocks(rect, len(self._sides)), self._sides, strict=True):
            x, y = block.middle
            width = canvas.text(livery.name, x + 13, y, align="centre", bold=True, most=block.width - 34)
            canvas.picture(Rect(x - width / 2 - 13, y - 10, 20, 20), livery.emblem, livery.colour, 10)


def _blocks(rect: Rect, count: int) -> list[Rect]:
    width = (rect.width - 2 * INSET - _LABEL) / count
    return [Rect(rect.x + INSET + _LABEL + at * width, rect.y, width, rect.height) for at in range(count)]


class _Cards(Row):
    """This row shows two of a game's score cards side by side, as they stand at the table."""

    def __init__(self, cards: Sequence[Card], look: Look) -> None:
        self._cards, self._look = cards, look

    def height(self, canvas: Canvas, width: float) -> float:
        return CARD[1] + 8

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        width = (rect.width - 2 * INSET - 8) / 2
        for column, card in enumerate(self._cards):
            plate = Rect(rect.x + INSET + column * (width + 8), rect.y + 4, width, CARD[1])
            canvas.box(plate, style.BUTTON, 12, style.RIM)
            draw_card(canvas, plate, card, self._look.sides[card.side], "")


def scorecard_rows(record: Record, referee: Referee, last: int = 0) -> list[Row]:
    """Return the game's own score cards, if it has any, and a table of its rounds or of the `last` few."""
    state = record.state
    if not referee.has_own_cards(state) and (state.rounds or not record.over):
        return _rounds(record, referee, last)
    cards, look = referee.cards(state), referee.look(state)
    rows: list[Row] = [_Cards(cards[first : first + 2], look) for first in range(0, len(cards), 2)]
    if any(line.tally for line in scorecard(record)):
        rows += _rounds(record, referee, last)
    return rows


def _rounds(record: Record, referee: Referee, last: int) -> list[Row]:
    look, sides, lines = referee.look(record.start), carded(referee, record.state), scorecard(record)
    contested = len(set(record.start.seats.values())) > 1

    def figures(line: Line, side: int) -> list[object]:
        won = line.points[side] == max(line.points) > min(line.points)
        tally = f"{line.tally[side]}{' •' * (contested and line.hammer == side)}" if line.tally else "–"
        return [tally, line.twenties[side], f"{'✓ ' * won}{line.points[side]}"]

    rows: list[Row] = [
        _Names([look.sides[side] for side in sides]),
        _Line(
            look.round_name,
            [("Tally", "20s", "Points" if len(sides) < 3 else "Pts")] * len(sides),
            style.FAINT,
        ),
    ]
    if any(record.start.score):
        rows.append(_Line("Head start", [("", "", record.start.score[side]) for side in sides]))
    shown = lines[-last:] if len(lines) > last + 1 else lines
    if earlier := lines[: len(lines) - len(shown)]:  # they share a line, so that the total still adds up
        sums = [
            ("", sum(line.twenties[side] for line in earlier), sum(line.points[side] for line in earlier))
            for side in sides
        ]
        rows.append(_Line(f"{earlier[0].number} to {earlier[-1].number}", sums))
    rows += [_Line(str(line.number), [figures(line, side) for side in sides]) for line in shown]
    twenties, score = twenties_of(record), record.state.score
    rows.append(_Line("Total", [("", twenties[side], score[side]) for side in sides], style.GOLD, total=True))
    if had_a_tie_break(record):
        rows.append(_Line("Tie-break", [("", tie_break_twenties(record)[side], "") for side in sides]))
    return rows + [Paragraph("• had the hammer: the round's last shot.", size=style.SMALL)] * (
        contested and bool(lines)
    )


def match_rows(record: Record, referee: Referee) -> list[Row]:
    if not record.match:
        return []
    earlier = ", ".join("–".join(map(str, it.score)) for it in record.match.earlier)
    words = f"{match_line(record, referee.look(record.start))}." + f" Earlier games: {earlier}." * bool(
        earlier
    )
    return [Paragraph(words, style.GOLD)]


class ScorecardPage(Sheet):
    def __init__(self, display: Display, record: Record, referee: Referee) -> None:
        rows = [*match_rows(record, referee), *scorecard_rows(record, referee)]
        super().__init__(display, "Scorecard", lambda: rows)
        self.width = 600.0

    def shortcut(self, event: InputEvent) -> None:
        if self.display.keys.heard(event).pressed("k"):
            self.back()
