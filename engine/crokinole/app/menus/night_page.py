"""This module has the pages of a club night in progress: who is next, the standings and all the games."""

from functools import partial

from msgspec.structs import replace

from crokinole.app.background.host import Host
from crokinole.app.menus.folders import export_done_page
from crokinole.app.menus.night_rows import Bracket, standings_rows
from crokinole.app.menus.result_page import ResultPage
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.charts import Meter
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import FOOT, Dialog, Page
from crokinole.app.ui.rows import Button, ButtonBar, Heading, Paragraph, Row
from crokinole.club.exports import exports_folder, write_standings
from crokinole.club.fixtures import game_path, is_between_computers, start_game
from crokinole.club.season import PERSON_ENTRANT, events
from crokinole.files.folders import file_names
from crokinole.messages import join_text, msg
from crokinole.play.record import HUMAN, Player
from crokinole.storage.games import load_game
from crokinole.storage.nights import Fixture, Night
from crokinole.storage.past import versus


class _HostedPage(Page):
    """A `_HostedPage` is a page of the night that is on. While it shows, the computers' results come in."""

    width = 660.0

    def __init__(self, display: Display, host: Host, preferences: Preferences, routes: Routes) -> None:
        super().__init__(display)
        self._host, self._preferences, self._routes = host, preferences, routes

    def tick(self, seconds: float) -> bool:
        """Let the computers play on, and redraw when they have a result. Return False, as nothing moves."""
        if self._host.tick():
            self.display.redraw()
        return False

    def problem(self) -> str:
        """Return what has gone wrong with saving or playing the night, if anything."""
        return self._host.problem

    def _fixture_label(self, fixture: Fixture) -> str:
        """Return who plays in one of the club night's games, such as "Ann v Bob"."""
        return versus([self._host.evening.name(entrant) for entrant in fixture.sides])

    def _type_in(self, fixture: Fixture) -> None:
        """Show the page on which the result of one of the club night's games is typed in or corrected."""
        self.display.push(ResultPage(self.display, self._host, fixture))

    def _play(self, fixture: Fixture) -> None:
        """Go to the table to play one of the club night's games, resuming from its save if it has begun."""
        host, path = self._host, game_path(self._host.night, fixture)
        if path.exists():
            game = load_game(path, host.registry)
        else:
            game = start_game(host.night, fixture, host.registry, self._seated)
        self.display.go(self._routes.game(game, path))

    def _seated(self, player: Player) -> Player:
        """Return a club night's player ready to play: a person gets their steadiness and aiming aids.

        A computer is returned unchanged.
        """
        return self._preferences.with_present_details("", player) if player.level == HUMAN else player


class NightPage(_HostedPage):
    """A `NightPage` is a club night's main page, with the next game, the bracket and the standings."""

    def __init__(
        self, display: Display, showcase: Showcase, host: Host, preferences: Preferences, routes: Routes
    ):
        super().__init__(display, host, preferences, routes)
        self._showcase, self.title, self.form.focus = showcase, host.night.programme.title, FOOT

    def enter(self) -> None:
        """Show the default table behind the page, and enter the results of games finished on screen."""
        self._showcase.show_default()
        self._host.catch_up()

    def rows(self) -> list[Row]:
        """Return who is next or who has won, the organiser's buttons, any bracket, and the standings."""
        evening = self._host.evening
        tools = [
            Button(
                msg("All the games"),
                self._show_all_games,
                help=msg("Play any game, or type in or correct its result."),
            ),
            Button(msg("Someone leaves"), self._ask_who_is_here, help=msg("The night goes on without them.")),
            Button(msg("Export"), self._export, help=msg("Write the standings for a spreadsheet.")),
        ]
        bracket = [Heading(msg("Playoff")), Bracket(evening)] if evening.bracket else []
        return [*self._status_rows(), ButtonBar("tools", tools), *bracket, *standings_rows(evening)]

    def buttons(self) -> list[Button]:
        """Return the buttons that play, or type in the result of, the next game that has a person in it.

        Once a season's night is won, return a button back to the season instead.
        """
        night, due = self._host.night, self._due_for_people()
        if not due:
            if self._host.evening.winner is None or not night.programme.event:
                return []
            return [Button(msg("The season"), lambda: self.display.go(self._routes.season()), main=True)]
        begun = game_path(night, due[0]).exists()
        play = Button(msg("Play on") if begun else msg("Play"), partial(self._play, due[0]), main=True)
        type_in = Button(
            msg("Type in the result"), partial(self._type_in, due[0]), help=msg("If it was played on wood.")
        )
        return [play] if night.programme.event else [play, type_in]

    def _due_for_people(self) -> list[Fixture]:
        """Return the club night's unplayed games that have a person in them, in the order of play."""
        night = self._host.night
        return [fixture for fixture in self._host.evening.due if not is_between_computers(night, fixture)]

    def _status_rows(self) -> list[Row]:
        """Return rows that name the night's winner, or else the next game and the computers' progress."""
        evening = self._host.evening
        if evening.winner is not None:
            headline = msg("{name} wins the night!", name=evening.name(evening.winner))
            return [Paragraph(headline, style.GOLD, 26), *self._season_rows()]
        rows = self._next_game_rows()
        games = [fixture for fixture in evening.fixtures if is_between_computers(evening.night, fixture)]
        if games:  # even once they are done, so that no button moves from under the pointer
            done = sum(fixture.key in evening.night.results for fixture in games)
            figure = msg("{done} of {total}", done=done, total=len(games))
            rows.append(Meter(msg("Computers' games"), [(done / len(games), style.GOLD)], figure))
        return rows

    def _next_game_rows(self) -> list[Row]:
        """Return the rows that say which game people play next, who starts it, and which game follows."""
        evening, due = self._host.evening, self._due_for_people()
        if not due:
            return []
        fixture = due[0]
        stage = join_text("", [evening.round_name(fixture), "."])
        if fixture.stage == "shoot-out":
            stage = msg("To settle the standings, a shoot-out.")
        elif fixture.number:
            stage = msg(
                "{round}, game {number}.", round=evening.round_name(fixture), number=fixture.number + 1
            )
        sentences = [stage, msg("{name} starts.", name=evening.name(fixture.sides[fixture.starter]))]
        if len(due) > 1:
            sentences.append(msg("Then {game}.", game=self._fixture_label(due[1])))
        return [
            Paragraph(msg("Next: {game}", game=self._fixture_label(fixture)), style.TEXT, 22),
            Paragraph(join_text(" ", sentences)),
        ]

    def _season_rows(self) -> list[Row]:
        """Return a row on whether the person is through to the next event, if this night is the season's."""
        evening, season = self._host.evening, events()
        names = [event.name for event in season]
        if evening.night.programme.event not in names or PERSON_ENTRANT in evening.night.left:
            return []
        event, *later = season[names.index(evening.night.programme.event) :]
        place = evening.place(PERSON_ENTRANT)
        if place <= event.place:
            if later:
                return [Paragraph(msg("You are through to “{event}”.", event=later[0].title), style.GOOD)]
            return [Paragraph(msg("You have won the season!"), style.GOOD)]
        if event.place == 1:
            text = msg("You were number {place}. Win it to go on.", place=place)
        else:
            text = msg(
                "You were number {place}. Finish in the top {needed} to go on.",
                place=place,
                needed=event.place,
            )
        return [Paragraph(text, style.TEXT)]

    def _show_all_games(self) -> None:
        """Show the page that lists every game of the night."""
        self.display.push(_GamesPage(self.display, self._host, self._preferences, self._routes))

    def _ask_who_is_here(self) -> None:
        """Show a dialog in which each entrant of the club night can be marked as here or as having left."""
        about = msg(
            "Leave before your pool is done, and your games count for nobody. "
            "In the playoff, it is a walkover."
        )
        choices = {True: msg("Here"), False: msg("Has left")}

        def rows() -> list[Row]:
            night = self._host.night
            choosers = [
                Chooser(entrant.name, choices, number not in night.left, partial(self._set_here, number))
                for number, entrant in enumerate(night.programme.entrants)
            ]
            return [Paragraph(about), *choosers]

        self.display.push(Dialog(self.display, msg("Who is still here?"), rows))

    def _set_here(self, entrant: int, is_here: bool) -> None:
        """Save that an entrant is here, or that they left in the stage that the night has reached."""
        playoff_begun = any(fixture.stage == "playoff" for fixture, _ in self._host.evening.played)

        def changed(night: Night) -> Night:
            left = {other: stage for other, stage in night.left.items() if other != entrant}
            if not is_here:
                left[entrant] = "playoff" if playoff_begun else "pool"
            return replace(night, left=left)

        self._host.change(changed)

    def _export(self) -> None:
        """Write the standings as a CSV file in the exports folder, and say so."""
        night = self._host.night
        name = next(file_names(night.programme.title, "club-night"))
        write_standings(
            exports_folder() / f"{name}-{night.started:%Y-%m-%d-%H%M}.csv", self._host.evening.standings
        )
        news = msg("The standings are in your exports folder, for any spreadsheet.")
        self.display.push(export_done_page(self.display, news))


class _GamesPage(_HostedPage):
    """A `_GamesPage` lists every game of the night, so that any can be played, typed in or corrected."""

    title = msg("All the games")

    def rows(self) -> list[Row]:
        """Return a button for each game, with a heading over each stage and each round of the playoff."""
        evening, rows, last_heading = self._host.evening, list[Row](), None
        for fixture in evening.fixtures:
            heading = evening.round_name(fixture)
            if heading is not last_heading:
                rows.append(Heading(heading))
                last_heading = heading
            tint = style.TEXT if fixture.key in evening.night.results else style.GOLD
            label, detail = self._fixture_label(fixture), self._result_text(fixture)
            rows.append(Button(label, partial(self._open, fixture), detail, tint=tint))
        return rows

    def _result_text(self, fixture: Fixture) -> str:
        """Return the score and 20s of one of the night's games, or words that say it has no result yet."""
        night = self._host.night
        result = night.results.get(fixture.key)
        if result is None:
            return msg("being played") if is_between_computers(night, fixture) else msg("to play")
        twenties = msg("20s {one} – {other}", one=result.twenties[0], other=result.twenties[1])
        if fixture.stage == "shoot-out":
            return twenties
        return join_text(" · ", [f"{result.score[0]} – {result.score[1]}", twenties])

    def _open(self, fixture: Fixture) -> None:
        """Open the page to correct a game's result or, if it has none, offer to play it or type it in.

        In a season the game is simply played and cannot be corrected, and an unfinished game between
        computers does nothing.
        """
        night = self._host.night
        if fixture.key in night.results:
            if not night.programme.event:
                self._type_in(fixture)
        elif not is_between_computers(night, fixture):
            if night.programme.event:
                self._play(fixture)
            else:
                self._offer_to_play_or_type_in(fixture)

    def _offer_to_play_or_type_in(self, fixture: Fixture) -> None:
        """Show a dialog that asks whether to play a club night's game on screen or type in its result."""

        def type_in() -> None:
            self.display.pop()
            self._type_in(fixture)

        rows: list[Row] = [
            Button(msg("Play"), partial(self._play, fixture), main=True),
            Button(msg("Type in the result"), type_in),
        ]
        self.display.push(Dialog(self.display, self._fixture_label(fixture), lambda: rows))
