"""How each named player has done, and the best results of each challenge."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from crokinole.app.menus.past_page import day
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.editing import copy
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Cells, Gap, Heading, Paragraph, Row
from crokinole.catalogue.sharing import shared_text
from crokinole.catalogue.shelf import Shelf
from crokinole.club.statistics import saved_statistics
from crokinole.play.figures import PlayerStats
from crokinole.steps import Challenge
from crokinole.storage.bests import Best, ChallengeBests, all_bests

_COLUMNS: Final = ("Games", "Won", "Shots", "Open 20s", "Take-outs", "Fouls")


class StatisticsPage(Page):
    title = "Statistics and best results"
    width = 680.0

    def __init__(self, display: Display, showcase: Showcase, shelf: Shelf, routes: Routes) -> None:
        super().__init__(display)
        self._showcase, self._shelf, self._routes = showcase, shelf, routes
        self._rows = [*_players(saved_statistics()), *self._challenges()]

    def rows(self) -> list[Row]:
        return self._rows

    def _challenges(self) -> Iterator[Row]:
        tables, warning = all_bests()
        yield Heading("Best results")
        if warning:
            yield Paragraph(warning, style.BAD)
        elif not tables:
            yield Paragraph("Some games end with a challenge: a code that brings the very same game back.")
            yield Paragraph("The best results of each are kept here.")
        for table in tables:
            best = table.bests[0]
            yield Button(
                table.preset.title,
                partial(self._open, table),
                best.summary + ", with help" * best.helped,
                "See every result of this challenge, or play it again.",
                text=f"{table.code}\n{best.players}{_hands(best)} · {day(best.when)}",
                tint=style.GOLD,
            )

    def _open(self, table: ChallengeBests) -> None:
        self.display.push(_ChallengePage(self.display, table, self._showcase, self._shelf, self._routes))


class _ChallengePage(Page):
    width = StatisticsPage.width

    def __init__(
        self, display: Display, table: ChallengeBests, showcase: Showcase, shelf: Shelf, routes: Routes
    ) -> None:
        super().__init__(display)
        self._showcase, self._shelf, self._routes = showcase, shelf, routes
        self.title, self._table = table.preset.title, table

    def enter(self) -> None:
        self._showcase.show_the_usual()

    def rows(self) -> list[Row]:
        results = [Paragraph(_result(place, it), style.TEXT) for place, it in enumerate(self._table.bests, 1)]
        return [Paragraph(self._table.code), Heading("Best results"), *results]

    def buttons(self) -> list[Button]:
        return [Button("Play again", self._play, main=True), Button("Copy the challenge", self._copy)]

    def _copy(self) -> None:
        table, best = self._table, self._table.bests[0]
        rolls = {key: value for key, value in table.preset.options.items() if value == table.code}
        copy(shared_text(table.preset, Challenge(table.code, rolls, best.rank, best.summary), self._shelf))
        self.form.news = "Copied. A friend can paste it into a new game."

    def _play(self) -> None:
        self.display.push(self._routes.new_game(self._table.preset, self._table.seats))


def _players(players: list[PlayerStats]) -> Iterator[Row]:
    yield Heading("Players")
    if not players:
        yield Paragraph("Type your name when you start a game, and your figures are kept here.")
        return
    yield Cells("", _COLUMNS, head=True)
    for it in players:
        rate = "–" if it.open_rate is None else f"{it.open_rate:.0%}"
        yield Cells(
            it.name, [str(figure) for figure in (it.games, it.won, it.shots, rate, it.take_outs, it.fouls)]
        )
    yield Gap()
    yield Paragraph("Open 20s: how often a shot earned a 20 with no opposing disc on the board.", size=15)


def _result(place: int, best: Best) -> str:
    helped = " (with a hint or an undo)" * best.helped
    return f"{place}.  {best.summary}{helped} · {best.players}{_hands(best)} · {day(best.when)}"


def _hands(best: Best) -> str:
    return f" ({best.hands})" if best.hands else ""
