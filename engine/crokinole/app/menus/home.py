"""This module has the main menu."""

from collections.abc import Callable
from functools import partial
from typing import Final

from crokinole.app.live_registry import LiveRegistry
from crokinole.app.menus.history_page import HistoryPage
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.display import Display, Screen
from crokinole.app.ui.rows import Button, ButtonBar, Gap, Row
from crokinole.look import Look
from crokinole.messages import join_text, msg
from crokinole.storage.history import History
from crokinole.storage.past import PastGame, game_to_continue

_QUIT: Final = "quit"  # the key of the Quit button's row


class Home(HistoryPage):
    """`Home` is the main menu, which is always at the bottom of the stack of screens."""

    width = 372.0
    head = 104.0

    def __init__(
        self, display: Display, showcase: Showcase, plugins: LiveRegistry, history: History, routes: Routes
    ) -> None:
        super().__init__(display, history)
        self._showcase, self._plugins, self._routes = showcase, plugins, routes
        self._unfinished: PastGame | None = None

    def enter(self) -> None:
        """Show the standard table behind the menu, and start reading the past games."""
        self._showcase.show_default()
        super().enter()

    def renew(self) -> None:
        """Find the unfinished game that Continue opens, and put the focus at the top if that has changed."""
        before = self._unfinished
        self._unfinished = game_to_continue(self.history.by_last_played, self._plugins.registry)
        if self._unfinished != before:
            self.restart()

    def rows(self) -> list[Row]:
        """Return the main menu's buttons, with Continue first if there is an unfinished game."""
        game, routes = self._unfinished, self._routes
        rows: list[Row] = []
        if game:
            about = _where_it_stands(game)
            rows.append(Button(msg("Continue"), partial(self._continue, game), help=about, main=True))
        rows += [
            Button(
                msg("New game"),
                self._opener(routes.new_game),
                join_text(" · ", [variant.title for variant in self._plugins.registry.games.values()]),
                msg("Play alone, together or against each other."),
                main=not game,
            ),
            ButtonBar(
                "club",
                [
                    Button(
                        msg("Season"),
                        self._opener(routes.season),
                        help=msg("Climb from the kitchen table to the championship."),
                    ),
                    Button(
                        msg("Club night"),
                        self._opener(routes.club),
                        help=msg("Run an evening or a league, on wooden boards or on this screen."),
                    ),
                ],
            ),
            Button(
                msg("Learn"),
                self._opener(routes.learn),
                "" if game else msg("new to crokinole?"),
                msg("Short lessons, and then puzzles."),
            ),
            ButtonBar(
                "practice",
                [
                    Button(
                        msg("Drills"),
                        self._opener(routes.drills),
                        help=msg("Ten of one kind of shot, beside the computer's rates."),
                    ),
                    Button(
                        msg("Practice table"),
                        self._opener(routes.practice),
                        help=msg("Set out any discs, and shoot as often as you like."),
                    ),
                ],
            ),
            Gap(),
            Button(
                msg("Past games"),
                self._opener(routes.past_games),
                help=msg("Watch a game again, or take up an unfinished one."),
            ),
            Button(
                msg("Players and statistics"),
                self._opener(routes.statistics),
                help=msg("Names, ratings, charts and best results."),
            ),
            Gap(),
            ButtonBar(
                "own",
                [
                    Button(
                        msg("Settings"),
                        self._opener(routes.settings),
                        help=msg("Shooting, picture and sound."),
                    ),
                    Button(
                        msg("Variants"),
                        self._opener(routes.variants),
                        help=msg("Install more games and house rules."),
                    ),
                ],
            ),
        ]
        quit_button = Button(msg("Quit"), self.display.quit, help=msg("Games are saved after every shot."))
        quit_button.key = _QUIT
        return [*rows, quit_button, *self.progress()]

    def problem(self) -> str:
        """Return a line that names the plugins that did not load, or "" if all did."""
        broken = [plugin.name for plugin in self._plugins.registry.plugins if plugin.error]
        if not broken:
            return ""
        return msg("Did not load: {plugins}. Variants says why.", plugins=", ".join(broken)[:60])

    def foot_buttons(self) -> list[Button]:
        """Return no buttons, since the main menu has nothing to go back to."""
        return []

    def back(self) -> None:
        """Move the focus to Quit, so that Esc never closes the game by itself."""
        self.form.move_to(_QUIT)

    def draw_title(self, canvas: Canvas, rect: Rect) -> None:
        """Draw the game's name in large letters, with two discs beside it."""
        canvas.text(msg("Crokinole"), rect.x - 2, rect.y + 54, 54, bold=True)
        for number, livery in enumerate(Look().sides[:2]):
            disc = Rect(rect.right - 56 + 26 * number, rect.y + 42, 30, 30)
            canvas.picture(disc, livery.emblem, livery.colour, 15)

    def _continue(self, game: PastGame) -> None:
        """Load an unfinished game from its file, and go to the table."""
        from crokinole.storage.games import load_game  # slow to import, and not needed to show the menu

        self.display.go(self._routes.game(load_game(game.path, self._plugins.registry), game.path))

    def _opener(self, route: Callable[[], Screen]) -> Callable[[], None]:
        """Return a button's action that opens the screen which `route` makes."""
        return lambda: self.display.push(route())


def _where_it_stands(game: PastGame) -> str:
    """Return the hint of Continue: the game, its players, and its score if it is still being played."""
    if game.finished:
        return msg("{game}: {players}, between games of a match", game=game.title, players=game.players)
    return msg("{game}: {players_and_score}", game=game.title, players_and_score=game.players_and_score)
