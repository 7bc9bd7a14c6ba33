"""This module draws a club night's standings and bracket, as rows of a page."""

from collections.abc import Iterator, Sequence

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.app.ui.rows import INSET, SECONDARY_SIZE, Heading, Row
from crokinole.club.evening import Evening, Tie, playoff_round_name
from crokinole.messages import msg
from crokinole.play.match import games_won


class _StandingRow(Row):
    """A `_StandingRow` is one line of the standings. With no place, it is the line that names the columns."""

    def __init__(self, place: str, name: str, figures: Sequence[str], colour: str, cut: bool = False) -> None:
        """Make the row. With `cut`, the line below which nobody reaches the playoff is drawn under it."""
        self._place, self.label, self._figures, self._colour, self._cut = place, name, figures, colour, cut

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the line's fixed height."""
        return 26

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw an entrant's place, name and figures, underlined if it is the last to make the playoff."""
        x, y, size = rect.x + INSET, rect.middle[1], 16 if self._place else SECONDARY_SIZE
        canvas.text(self._place, x + 18, y, size, style.FAINT, align="right")
        canvas.text(self.label, x + 30, y, size, self._colour, bold=True, most=rect.width - 290)
        for column, figure in enumerate(reversed(self._figures)):
            canvas.text(
                figure, rect.right - INSET - 76 * column, y, size, self._colour, align="right", most=72
            )
        if self._cut:
            canvas.box(Rect(x, rect.bottom - 1, rect.width - 2 * INSET, 1), "#f0c06090", 0)


def standings_rows(evening: Evening) -> Iterator[Row]:
    """Yield a heading and a table for each pool. People are in gold, and those who have left are faint."""
    night, pools = evening.night, evening.tables.by_pool
    for number, pool in enumerate(pools):
        yield Heading(
            msg("Pool {letter}", letter=chr(ord("A") + number)) if len(pools) > 1 else msg("Standings")
        )
        yield _StandingRow("", "", (msg("Played"), msg("Points"), msg("20s")), style.FAINT)
        for place, row in enumerate(pool, 1):
            name = row.name
            colour = style.TEXT if night.programme.entrants[row.entrant].is_computer else style.GOLD
            if row.entrant in night.left:
                name, colour = msg("{name} (has left)", name=name), style.FAINT
            cut = place * len(pools) == night.programme.playoff and place < len(pool)
            yield _StandingRow(
                str(place), name, [str(row.games), str(row.points), str(row.twenties)], colour, cut
            )


class Bracket(Row):
    """A `Bracket` is the row that draws a night's playoff, with a column for each round."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the playoff bracket's height: a line of headings, and a box for each first-round match."""
        return 26 + 58 * len(self._evening.bracket[0])

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the playoff bracket: a column of matches for each round, with lines leading to the next."""
        rounds = self._evening.bracket
        column_width = min((rect.width - 2 * INSET + 24) / len(rounds), 300)
        for column, ties in enumerate(rounds):
            x, tie_height = rect.x + INSET + column * column_width, (rect.height - 26) / len(ties)
            canvas.text(playoff_round_name(ties), x + 8, rect.y + 12, style.SMALL, style.FAINT)
            for number, tie in enumerate(ties):
                y = rect.y + 26 + (number + 0.5) * tie_height
                self._draw_tie(canvas, Rect(x, y - 25, column_width - 24, 50), tie)
                if column:
                    canvas.box(Rect(x - 12, y - tie_height / 4, 1, tie_height / 2), style.FAINT, 0)
                    canvas.box(Rect(x - 12, y, 12, 1), style.FAINT, 0)
                if len(ties) > 1:
                    canvas.box(Rect(x + column_width - 24, y, 12, 1), style.FAINT, 0)

    def _draw_tie(self, canvas: Canvas, box: Rect, tie: Tie) -> None:
        """Draw a playoff match's two names in `box`, with their points or, in a series, their games won."""
        canvas.box(box, style.BUTTON, 7, style.RIM)
        results, figures = [result for _, result in tie.games], ["", ""]
        if results:
            one_game = self._evening.night.programme.best_of == 1
            figures = [str(figure) for figure in (results[0].score if one_game else games_won(results))]
        for line, (side, figure) in enumerate(zip(tie.sides, figures, strict=True)):
            y, won = box.y + 14 + 22 * line, side is not None and side == tie.winner
            if won:
                colour = style.GOLD
            else:
                colour = style.TEXT if tie.winner is None and side is not None else style.FAINT
            name = msg("to be decided") if side is None else self._evening.name(side)
            canvas.text(name, box.x + 8, y, SECONDARY_SIZE, colour, bold=won, most=box.width - 48)
            canvas.text(figure, box.right - 8, y, SECONDARY_SIZE, colour, align="right", bold=won)
