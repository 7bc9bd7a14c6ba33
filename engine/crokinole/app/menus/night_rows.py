"""A club night's standings and bracket, as rows of a page."""

from collections.abc import Iterator

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.app.ui.rows import ASIDE, INSET, Heading, Row
from crokinole.club.evening import Evening, Tie, round_name
from crokinole.play.match import wins


class _Place(Row):
    def __init__(
        self, place: str, name: str, figures: tuple[object, ...], colour: str, cut: bool = False
    ) -> None:
        """`cut` draws the line below which nobody reaches the playoff."""
        self._place, self.label, self._figures, self._colour, self._cut = place, name, figures, colour, cut

    def height(self, canvas: Canvas, width: float) -> float:
        return 26

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        x, y, size = rect.x + INSET, rect.middle[1], 16 if self._place else ASIDE
        canvas.text(self._place, x + 18, y, size, style.FAINT, align="right")
        canvas.text(self.label, x + 30, y, size, self._colour, bold=True, most=rect.width - 290)
        for at, figure in enumerate(reversed(self._figures)):
            canvas.text(str(figure), rect.right - INSET - 76 * at, y, size, self._colour, align="right")
        if self._cut:
            canvas.box(Rect(x, rect.bottom - 1, rect.width - 2 * INSET, 1), "#f0c06090", 0)


def standings_rows(evening: Evening) -> Iterator[Row]:
    night, pools = evening.night, evening.table.by_pool
    for number, pool in enumerate(pools):
        yield Heading(f"Pool {chr(ord('A') + number)}" if len(pools) > 1 else "Standings")
        yield _Place("", "", ("Played", "Points", "20s"), style.FAINT)
        for place, it in enumerate(pool, 1):
            gone, ours = it.entrant in night.left, not night.programme.entrants[it.entrant].is_computer
            colour = style.FAINT if gone else style.GOLD if ours else style.TEXT
            cut = place * len(pools) == night.programme.playoff and place < len(pool)
            yield _Place(
                str(place), it.name + " (has left)" * gone, (it.games, it.points, it.twenties), colour, cut
            )


class Bracket(Row):
    def __init__(self, evening: Evening) -> None:
        self._evening = evening

    def height(self, canvas: Canvas, width: float) -> float:
        return 26 + 58 * len(self._evening.bracket[0])

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        rounds = self._evening.bracket
        pitch = min((rect.width - 2 * INSET + 24) / len(rounds), 300)
        for column, ties in enumerate(rounds):
            x, each = rect.x + INSET + column * pitch, (rect.height - 26) / len(ties)
            canvas.text(round_name(ties), x + 8, rect.y + 12, style.SMALL, style.FAINT)
            for at, tie in enumerate(ties):
                y = rect.y + 26 + (at + 0.5) * each
                self._draw_tie(canvas, Rect(x, y - 25, pitch - 24, 50), tie)
                if column:
                    canvas.box(Rect(x - 12, y - each / 4, 1, each / 2), style.FAINT, 0)
                    canvas.box(Rect(x - 12, y, 12, 1), style.FAINT, 0)
                if len(ties) > 1:
                    canvas.box(Rect(x + pitch - 24, y, 12, 1), style.FAINT, 0)

    def _draw_tie(self, canvas: Canvas, box: Rect, tie: Tie) -> None:
        canvas.box(box, style.BUTTON, 7, style.RIM)
        results = [result for _, result in tie.games]
        one_game = self._evening.night.programme.best_of == 1
        figures = (results[0].score if one_game else wins(results)) if results else ("", "")
        for row, (side, figure) in enumerate(zip(tie.sides, figures, strict=True)):
            y, won = box.y + 14 + 22 * row, side is not None and side == tie.winner
            colour = (
                style.GOLD if won else style.TEXT if tie.winner is None and side is not None else style.FAINT
            )
            name = "to be decided" if side is None else self._evening.name(side)
            canvas.text(name, box.x + 8, y, ASIDE, colour, bold=won, most=box.width - 48)
            canvas.text(str(figure), box.right - 8, y, ASIDE, colour, align="right", bold=won)
