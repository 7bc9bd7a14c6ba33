"""How each named player has done, and the best results of each challenge."""

from collections.abc import Iterator
from functools import partial

from crokinole.app.menus.folders import exported
from crokinole.app.menus.past_page import day
from crokinole.app.menus.player_page import PlayerPage
from crokinole.app.menus.progress import HistoryPage
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.editing import copy
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.sharing import shared_text
from crokinole.club.exports import exports_folder, write_careers
from crokinole.club.ratings import ratings
from crokinole.club.roster import as_known_now, checked_name, roster
from crokinole.club.statistics import Career, career
from crokinole.messages import msg
from crokinole.play.wording import counted
from crokinole.steps import Challenge
from crokinole.storage.bests import Best, ChallengeBests, all_bests
from crokinole.storage.history import History


class StatisticsPage(HistoryPage):
    title = "Players and statistics"
    width = 680.0

    def __init__(
        self,
        display: Display,
        showcase: Showcase,
        preferences: Preferences,
        registry: PluginRegistry,
        history: History,
        routes: Routes,
    ) -> None:
        super().__init__(display, history)
        self._showcase, self._preferences, self._registry, self._routes = (
            showcase,
            preferences,
            registry,
            routes,
        )
        self._careers: dict[str, Career] = {}
        self._bests = list(self._challenges())

    def renew(self) -> None:
        games = as_known_now(self.history.games, self._preferences.people)
        names, rated = roster(games, self._preferences.people, self._preferences.settings), ratings(games)
        self._careers = {name: career(name, games, rated) for name in names}

    def rows(self) -> list[Row]:
        add = TextBox("Add a player", "", self._add, "Type a name, and press Enter.", hint="name")
        players = [self._player(name, it) for name, it in self._careers.items()]
        none = Paragraph("Each name has its own hand, aids, rating and figures.")
        return [*self.progress(), Heading("Players"), *(players or [none]), add, *self._bests]

    def buttons(self) -> list[Button]:
        about = "Write every player's figures as CSV files."
        return [Button("Export for a spreadsheet", self._export, help=about)] if self._careers else []

    def _player(self, name: str, it: Career) -> Row:
        figures, rate = it.figures, it.figures.open_rate
        text = f"{counted(figures.games, 'game')}, {figures.won} won"
        text += "" if rate is None else f" · open 20s {rate:.0%}"
        page = partial(PlayerPage, self.display, self._preferences, name, it, [*self._careers])
        rating = f"rated {it.ratings[-1].rating.mean:.0f}" if it.ratings else "not rated yet"
        about = "See their charts, change their hand, or rename them."
        return Button(name, lambda: self.display.push(page()), rating, about, text=text)

    def _add(self, typed: str) -> None:
        if name := checked_name(typed, self._careers):
            self._preferences.choose("", name)
            self.renew()

    def _export(self) -> None:
        write_careers(exports_folder(), self._careers)
        news = msg("Five files are in your exports folder, for any spreadsheet.")
        self.display.push(exported(self.display, news))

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
        self.display.push(_ChallengePage(self.display, table, self._showcase, self._registry, self._routes))


class _ChallengePage(Page):
    width = StatisticsPage.width

    def __init__(
        self,
        display: Display,
        table: ChallengeBests,
        showcase: Showcase,
        registry: PluginRegistry,
        routes: Routes,
    ) -> None:
        super().__init__(display)
        self._showcase, self._registry, self._routes = showcase, registry, routes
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
        copy(shared_text(table.preset, Challenge(table.code, rolls, best.rank, best.summary), self._registry))
        self.form.news = "Copied. A friend can paste it into a new game."

    def _play(self) -> None:
        self.display.push(self._routes.new_game(self._table.preset, self._table.seats))


def _result(place: int, best: Best) -> str:
    helped = " (with help)" * best.helped
    return f"No. {place}: {best.summary}{helped} · {best.players}{_hands(best)} · {day(best.when)}"


def _hands(best: Best) -> str:
    return f" ({best.hands})" if best.hands else ""
