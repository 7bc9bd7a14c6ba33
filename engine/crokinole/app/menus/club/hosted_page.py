"""This module has the base of a club night's pages that lead to playing a game or typing one in."""

from functools import partial
from typing import Final

from crokinole.app.background.host import Host
from crokinole.app.menus.club.questions import ask
from crokinole.app.menus.club.result_page import ResultPage
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.display import Display, Screen
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button
from crokinole.club import night_words as words
from crokinole.club.fixtures import game_path, start_game
from crokinole.messages import join_text, msg
from crokinole.nights.log import Fixture
from crokinole.play.game import Game
from crokinole.play.record import HUMAN, Player
from crokinole.storage.games import load_game

_LONGEST_LABEL: Final = 34  # characters, for a game's names to fit beside its table and result


class HostedPage(Page):
    """A `HostedPage` is a page of a club night that is on."""

    width = 700.0

    def __init__(self, display: Display, host: Host, preferences: Preferences, routes: Routes) -> None:
        super().__init__(display)
        self._host, self._preferences, self._routes = host, preferences, routes

    def problem(self) -> str:
        """Return what has gone wrong with saving or playing the night, if anything."""
        return self._host.problem

    def _game_button(self, fixture: Fixture) -> Button:
        """Return the button for one of the night's games, with its table and how it stands."""
        evening = self._host.evening
        result = evening.result(fixture.key)
        if result:
            state = words.result_text(fixture, result) if evening.counts(fixture) else msg("struck out")
        elif fixture.key in evening.cancelled:
            state = msg("not played")
        elif evening.is_between_computers(fixture):
            state = msg("stopped") if fixture.key in self._host.stuck else msg("being played")
        else:
            state = words.starter_text(evening, fixture)
        game, note = words.game_label(evening, fixture), words.playoff_note(evening, fixture)
        label, has_table = (
            game,
            evening.programme.played_on == "wood" and fixture.key not in evening.cancelled,
        )
        if len(game) > _LONGEST_LABEL:  # the names go underneath, where they can wrap
            label, note = words.where_text(evening, fixture), join_text("\n", [game, note])
        elif has_table:
            label = msg("Table {number}: {game}", number=fixture.table, game=game)
        button = Button(
            label, partial(self._open, fixture), state, text=note, tint=style.TEXT if result else style.GOLD
        )
        button.key = fixture.key
        return button

    def _open(self, fixture: Fixture) -> None:
        """Correct a game's result or, if it has none, type it in or play it, as suits the night.

        An unfinished game between computers is left to them, unless a bot has failed in it.
        """
        evening = self._host.evening
        has_result = fixture.key in evening.results
        if not has_result and evening.is_between_computers(fixture):
            if fixture.key in self._host.stuck:
                self._ask_about_stuck_game(fixture)
            return
        if has_result or fixture.key in evening.cancelled or self._is_for_typing_in(fixture):
            self._type_in(fixture)
        else:
            play = Button(msg("Play"), partial(self._play, fixture), main=True)
            type_in = Button(msg("Type in the result"), partial(self._type_in, fixture))
            ask(self, words.game_label(evening, fixture), words.where_text(evening, fixture), play, type_in)

    def _ask_about_stuck_game(self, fixture: Fixture) -> None:
        """Say why a bot could not finish one of the night's games, and offer the ways to go on."""
        advice = msg("If you watch the game, the computer can take over where the bot stops.")
        ask(
            self,
            words.game_label(self._host.evening, fixture),
            join_text("\n\n", [self._host.stuck[fixture.key], advice]),
            Button(msg("Watch the game"), partial(self._play, fixture), main=True),
            Button(msg("Try again"), self._host.try_again),
            Button(msg("Type in the result"), partial(self._type_in, fixture)),
        )

    def _is_for_typing_in(self, fixture: Fixture) -> bool:
        """Return whether a game of a night on wood is between people, and has not begun on screen."""
        evening = self._host.evening
        on_wood = evening.programme.played_on == "wood" and evening.is_between_people(fixture)
        return on_wood and not has_begun(self._host, fixture)

    def _type_in(self, fixture: Fixture) -> None:
        """Show the page on which the result of one of the night's games is typed in or corrected."""
        self.display.push(ResultPage(self.display, self._host, fixture))

    def _play(self, fixture: Fixture) -> None:
        """Go to the table to play one of the night's games."""
        self.display.go(game_screen(self._host, fixture, self._preferences, self._routes))


def has_begun(host: Host, fixture: Fixture) -> bool:
    """Return whether one of a night's due games has been begun on screen."""
    path = game_path(host.evening, fixture)
    return path.exists() or bool(host.game_begun(path))


def game_screen(host: Host, fixture: Fixture, preferences: Preferences, routes: Routes) -> Screen:
    """Return the screen that plays one of a night's games, from where it stands if it has begun."""

    def seated(player: Player) -> Player:
        # A person gets their hand and aids, and a guest those of the south seat.
        if player.level != HUMAN:
            return player
        return preferences.with_present_details("" if player.name else "south", player)

    path = game_path(host.evening, fixture)
    if path.exists():
        game = load_game(path, host.registry)
    elif record := host.game_begun(path):
        game = Game(record, host.registry, trace=True)
    else:
        game = start_game(host.evening, fixture, host.registry, seated)
    return routes.game(game, path)
