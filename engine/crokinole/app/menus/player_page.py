"""One player: their name, their hand, and their history in charts."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Final

from crokinole.app.menus.past_page import day
from crokinole.app.menus.person_rows import person_rows
from crokinole.app.preferences import Preferences
from crokinole.app.ui import style
from crokinole.app.ui.charts import LineChart, Meter
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Cells, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.club.ratings import Rating, even_opponent
from crokinole.club.roster import checked_name
from crokinole.club.statistics import Career, added
from crokinole.errors import BadInput
from crokinole.play.digest import Count
from crokinole.players.levels import LEVELS
from crokinole.players.opponents import opponents

_COLUMNS: Final = ("Games", "Won", "Shots", "20s", "Take-outs", "Fouls")
_LATELY: Final = 10  # games, over which each point of the open-20 rate is taken


class PlayerPage(Page):
    width = 680.0

    def __init__(
        self, display: Display, preferences: Preferences, name: str, career: Career, roster: Sequence[str]
    ):
        super().__init__(display)
        self._preferences, self.title = preferences, name
        self._others = [it for it in roster if it != name]
        self._charts = [*_rating(career), *_open_twenties(career), *_shares(career), *_figures(career)]

    def rows(self) -> list[Row]:
        name = TextBox("Name", self.title, self._rename, "A new name keeps all their games.")
        choose = partial(self._preferences.choose, "", self.title)
        return [name, *person_rows("", self._preferences.player("", self.title), choose), *self._charts]

    def _rename(self, typed: str) -> None:
        if not (name := checked_name(typed, self._others)):
            raise BadInput("A player needs a name.")
        if name != self.title:
            self._preferences.rename_person(self.title, name)
            self.title = name


def _rating(career: Career) -> Iterator[Row]:
    yield Heading("Rating")
    if not career.ratings:
        yield Paragraph(
            "Finish a game against someone, with no hint, undo, handicap or exact hand, and it is rated."
        )
        return
    values = [Rating().mean, *(it.rating.mean for it in career.ratings)]
    levels = {
        f"{opponents()[it].title} {opponents()[it].rating}": float(opponents()[it].rating) for it in LEVELS
    }
    yield LineChart(values, levels, _ends([it.when for it in career.ratings]), "{:.0f}".format)
    yield Paragraph(f"An even opponent: {opponents()[even_opponent(values[-1])].title}.", size=15)


def _open_twenties(career: Career) -> Iterator[Row]:
    if games := career.open_twenties:
        counts = [count for _, count in games]
        lately = [added(counts[max(at - _LATELY, 0) : at]) for at in range(1, len(counts) + 1)]
        levels = {f"{name.capitalize()} {it.twenties:.0%}": it.twenties for name, it in LEVELS.items()}
        yield Heading("Open 20s, over the last ten games")
        yield LineChart(
            [made / tried for tried, made in lately], levels, _ends([it for it, _ in games]), "{:.0%}".format
        )


def _shares(career: Career) -> Iterator[Row]:
    for heading, counts in (("Shots that came off", career.kinds), ("Rounds won", career.hammer)):
        if meters := [_meter(label, count) for label, count in counts.items() if count[0]]:
            yield from (Heading(heading), *meters)
    if career.head_to_head:
        yield Heading("Head to head")
    for rival, met in career.head_to_head.items():
        parts = [
            (count / sum(met), colour)
            for count, colour in zip(met, (style.GOOD, style.FAINT, style.BAD), strict=True)
        ]
        yield Meter(rival, parts, f"won {met.won}, drew {met.drawn}, lost {met.lost}")


def _figures(career: Career) -> Iterator[Row]:
    it = career.figures
    yield Cells("", _COLUMNS, head=True)
    yield Cells(
        "In all",
        [str(figure) for figure in (it.games, it.won, it.shots, it.twenties, it.take_outs, it.fouls)],
    )


def _meter(label: str, count: Count) -> Row:
    tried, made = count
    return Meter(label, [(made / tried, style.GOLD)], f"{made / tried:.0%} · {made:,} of {tried:,}")


def _ends(times: Sequence[datetime]) -> tuple[str, str]:
    return day(times[0]), day(times[-1])
