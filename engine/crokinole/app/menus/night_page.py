"""A club night in progress: who is next, the standings and the bracket."""

from functools import partial

from msgspec.structs import replace

from crokinole.app.background.host import Host
from crokinole.app.menus.folders import exported
from crokinole.app.menus.night_rows import Bracket, standings_rows
from crokinole.app.menus.result_page import ResultPage
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.charts import Meter
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import FOOT, Page, Sheet
from crokinole.app.ui.rows import Bar, Button, Heading, Paragraph, Row
from crokinole.club.exports import exports_folder, write_standings
from crokinole.club.fixtures import for_computers, game_path, start_game
from crokinole.club.season import events
from crokinole.files.folders import file_names
from crokinole.messages import msg
from crokinole.play.record import HUMAN, Player
from crokinole.storage.games import load_game
from crokinole.storage.nights import Fixture, Night


class _OfTheNight(Page):
    """While any of its pages is on show, the computers' results come in."""

    width = 660.0

    def __init__(self, display: Display, host: Host, preferences: Preferences, routes: Routes) -> None:
        super().__init__(display)
        self._host, self._preferences, self._routes = host, preferences, routes

    def tick(self, seconds: float) -> bool:
        if self._host.tick():
            self.display.redraw()
        return False

    def trouble(self) -> str:
        return self._host.trouble

    def _between(self, fixture: Fixture) -> str:
        return " v ".join(map(self._host.evening.name, fixture.sides))

    def _type_in(self, fixture: Fixture) -> None:
        self.display.push(ResultPage(self.display, self._host, fixture))

    def _play(self, fixture: Fixture) -> None:
        host, path = self._host, game_path(self._host.night, fixture)
        game = (
            load_game(path, host.registry)
            if path.exists()
            else start_game(host.night, fixture, host.registry, self._seated)
        )
        self.display.go(self._routes.game(game, path))

    def _seated(self, player: Player) -> Player:
        if player.level != HUMAN:
            return player
        return self._preferences.player(
            "", self._preferences.people.now_called(player.name, self._host.night.started)
        )


class NightPage(_OfTheNight):
    def __init__(
        self, display: Display, showcase: Showcase, host: Host, preferences: Preferences, routes: Routes
    ):
        super().__init__(display, host, preferences, routes)
        self._showcase, self.title, self.form.focus = showcase, host.night.programme.title, FOOT

    def enter(self) -> None:
        self._showcase.show_the_usual()
        self._host.collect()

    def rows(self) -> list[Row]:
        evening = self._host.evening
        tools = [
            Button("All the games", self._all_games, help="Play any game, or type in or correct its result."),
            Button("Someone leaves", self._who_is_here, help="The night goes on without them."),
            Button("Export", self._export, help="Write the standings for a spreadsheet."),
        ]
        bracket = [Heading("Playoff"), Bracket(evening)] if evening.bracket else []
        return [*self._news(), Bar("tools", tools), *bracket, *standings_rows(evening)]

    def buttons(self) -> list[Button]:
        night = self._host.night
        if not (waiting := self._for_people()):
            over = self._host.evening.winner is not None and night.programme.event
            return [Button("The season", lambda: self.display.go(self._routes.season()), main=True)] * bool(
                over
            )
        begun = game_path(night, waiting[0]).exists()
        play = Button("Play on" if begun else "Play", partial(self._play, waiting[0]), main=True)
        typed = Button(
            "Type in the result", partial(self._type_in, waiting[0]), help="If it was played on wood."
        )
        return [play] if night.programme.event else [play, typed]

    def _for_people(self) -> list[Fixture]:
        return [it for it in self._host.evening.due if not for_computers(self._host.night, it)]

    def _news(self) -> list[Row]:
        evening, waiting = self._host.evening, self._for_people()
        if evening.winner is not None:
            return [
                Paragraph(f"{evening.name(evening.winner)} wins the night!", style.GOLD, 26),
                *self._promotion(),
            ]
        rows: list[Row] = []
        if waiting:
            it = waiting[0]
            starter = evening.name(it.sides[it.number % 2])
            stage = (
                "To settle the standings, a shoot-out" if it.stage == "shoot-out" else evening.round_name(it)
            )
            game = f", game {it.number + 1}" * (it.number > 0)
            then = f" Then {self._between(waiting[1])}." if len(waiting) > 1 else ""
            rows += [
                Paragraph(f"Next: {self._between(it)}", style.TEXT, 22),
                Paragraph(f"{stage}{game}. {starter} starts.{then}"),
            ]
        theirs = [it for it in evening.fixtures if for_computers(evening.night, it)]
        if theirs:  # even once they are done, so that no button moves from under the pointer
            done = sum(it.key in evening.night.results for it in theirs)
            rows.append(
                Meter("Computers' games", [(done / len(theirs), style.GOLD)], f"{done} of {len(theirs)}")
            )
        return rows

    def _promotion(self) -> list[Row]:
        evening, season = self._host.evening, events()
        at = next((at for at, it in enumerate(season) if it.name == evening.night.programme.event), None)
        if at is None or 0 in evening.night.left:
            return []
        if evening.place(0) > season[at].place:
            needed = "Win it" if season[at].place == 1 else f"Finish in the top {season[at].place}"
            return [Paragraph(f"You were number {evening.place(0)}. {needed} to go on.", style.TEXT)]
        onward = (
            f"You are through to {season[at + 1].title.lower()}."
            if season[at + 1 :]
            else "You have won the season!"
        )
        return [Paragraph(onward, style.GOOD)]

    def _all_games(self) -> None:
        self.display.push(_GamesPage(self.display, self._host, self._preferences, self._routes))

    def _who_is_here(self) -> None:
        def rows() -> list[Row]:
            night = self._host.night
            about = "Leave before your pool is done, and your games count for nobody. "
            about += "In the playoff, it is a walkover."
            here = [
                Chooser(
                    it.name, {True: "Here", False: "Has left"}, at not in night.left, partial(self._stay, at)
                )
                for at, it in enumerate(night.programme.entrants)
            ]
            return [Paragraph(about), *here]

        self.display.push(Sheet(self.display, "Who is still here?", rows))

    def _stay(self, entrant: int, stays: bool) -> None:
        evening = self._host.evening
        begun = any(it.stage == "playoff" for it, _ in evening.played)

        def changed(night: Night) -> Night:
            left = {it: stage for it, stage in night.left.items() if it != entrant}
            return replace(night, left=left if stays else left | {entrant: "playoff" if begun else "pool"})

        self._host.change(changed)

    def _export(self) -> None:
        night = self._host.night
        name = next(file_names(night.programme.title, "club-night"))
        write_standings(
            exports_folder() / f"{name}-{night.started:%Y-%m-%d-%H%M}.csv", self._host.evening.standings
        )
        news = msg("The standings are in your exports folder, for any spreadsheet.")
        self.display.push(exported(self.display, news))


class _GamesPage(_OfTheNight):
    title = "All the games"

    def rows(self) -> list[Row]:
        evening, rows, heading = self._host.evening, list[Row](), ""
        for fixture in evening.fixtures:
            if heading != (heading := evening.round_name(fixture)):
                rows.append(Heading(heading))
            result = evening.night.results.get(fixture.key)
            if result is None:
                detail = "being played" if for_computers(evening.night, fixture) else "to play"
            elif fixture.stage == "shoot-out":
                detail = "20s {} – {}".format(*result.twenties)
            else:
                detail = "{} – {} · 20s {} – {}".format(*result.score, *result.twenties)
            tint = style.TEXT if result else style.GOLD
            rows.append(Button(self._between(fixture), partial(self._open, fixture), detail, tint=tint))
        return rows

    def _open(self, fixture: Fixture) -> None:
        night = self._host.night
        if fixture.key in night.results and not night.programme.event:
            self._type_in(fixture)
        elif night.programme.event and fixture.key not in night.results and not for_computers(night, fixture):
            self._play(fixture)
        elif not (night.programme.event or for_computers(night, fixture)):

            def type_in() -> None:
                self.display.pop()
                self._type_in(fixture)

            rows: list[Row] = [
                Button("Play", partial(self._play, fixture), main=True),
                Button("Type in the result", type_in),
            ]
            self.display.push(Sheet(self.display, self._between(fixture), lambda: rows))
