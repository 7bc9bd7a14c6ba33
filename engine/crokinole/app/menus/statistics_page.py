"""How each named player has done, and the best results of each challenge."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from crokinole.app import style
from crokinole.app.menus.editing import copy
from crokinole.app.menus.page import Page
from crokinole.app.menus.past_page import day
from crokinole.app.menus.plan import Plan
from crokinole.app.menus.rows import Button, Cells, Gap, Heading, Note, Row
from crokinole.app.menus.showcase import show_the_usual
from crokinole.app.shell import App
from crokinole.statistics import PlayerStats, saved_statistics
from crokinole.storage.bests import Best, ChallengeBests, all_bests

_COLUMNS: Final = ("Games", "Won", "Shots", "Open 20s", "Take-outs", "Fouls")


class StatisticsPage(Page):
    title = "Statistics and best results"
    width = 680.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rows = [*_players(saved_statistics()), *self._challenges()]

    def rows(self) -> list[Row]:
        return self._rows

    def _challenges(self) -> Iterator[Row]:
        tables, warning = all_bests()
        yield Heading("Best results")
        if warning:
            yield Note(warning, style.BAD)
        elif not tables:
            yield Note("Some games end with a challenge: a code that brings the very same game back.")
            yield Note("The best results of each are kept here.")
        for table in tables:
            best = table.bests[0]
            yield Button(
                table.preset.title,
                partial(self._open, table),
                best.summary + ", with help" * best.helped,
                "See every result of this challenge, or play it again.",
                text=f"{table.code}\n{best.players} · {day(best.when)}",
                tint=style.GOLD,
            )

    def _open(self, table: ChallengeBests) -> None:
        self.app.push(_ChallengePage(self.app, table))


class _ChallengePage(Page):
    width = StatisticsPage.width

    def __init__(self, app: App, table: ChallengeBests) -> None:
        super().__init__(app)
        self.title, self._table = table.preset.title, table

    def enter(self) -> None:
        show_the_usual(self.app)

    def rows(self) -> list[Row]:
        results = [Note(_result(place, it), style.TEXT) for place, it in enumerate(self._table.bests, 1)]
        return [Note(self._table.code), Heading("Best results"), *results]

    def buttons(self) -> list[Button]:
        return [Button("Play again", self._play, main=True), Button("Copy the challenge", self._copy)]

    def _copy(self) -> None:
        copy(self._table.code)
        self.form.news = "Copied. A friend can paste it into a new game."

    def _play(self) -> None:
        from crokinole.app.menus.new_game import NewGamePage

        plan = Plan(self.app.shelf)
        plan.begin(self._table.preset, self._table.seats)
        plan.renew()  # says so if its plugin has gone
        self.app.push(NewGamePage(self.app, plan))


def _players(players: list[PlayerStats]) -> Iterator[Row]:
    yield Heading("Players")
    if not players:
        yield Note("Type your name when you start a game, and your figures are kept here.")
        return
    yield Cells("", _COLUMNS, head=True)
    for it in players:
        rate = "–" if it.open_rate is None else f"{it.open_rate:.0%}"
        yield Cells(
            it.name, [str(figure) for figure in (it.games, it.won, it.shots, rate, it.take_outs, it.fouls)]
        )
    yield Gap()
    yield Note("Open 20s: how often a shot earned a 20 with no opposing disc on the board.", size=15)


def _result(place: int, best: Best) -> str:
    helped = " (with a hint or an undo)" * best.helped
    return f"{place}.  {best.summary}{helped} · {best.players} · {day(best.when)}"
