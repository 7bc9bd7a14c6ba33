"""This module has the main menu, and the page behind its More."""

from collections.abc import Callable
from functools import partial
from typing import Final

from crokinole.app.live_registry import LiveRegistry
from crokinole.app.menus.history_page import HistoryPage
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import icons, style
from crokinole.app.ui.canvas import Action, Canvas, Rect
from crokinole.app.ui.display import Display, Screen
from crokinole.app.ui.form import Form
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Row
from crokinole.look import Drawing, Look
from crokinole.messages import msg
from crokinole.storage.history import History
from crokinole.storage.past import PastGame, game_to_continue

_QUIT: Final = "quit"  # the key of the Quit button's row


class Home(HistoryPage):
    """`Home` is the main menu, which is always at the bottom of the stack of screens."""

    width = 372.0
    head = 88.0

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
        new_game = _Entry(
            icons.DISCS,
            msg("New game"),
            _opener(self.display, routes.new_game),
            msg("Alone, together or against each other"),
        )
        entries = [new_game]
        if game:
            resume = partial(self._continue, game)
            entries.insert(0, _Entry(icons.ONWARD, msg("Continue"), resume, _where_it_stands(game)))
        entries[0].main = True
        season, learn, open_file = (
            _opener(self.display, route) for route in (routes.season, routes.learn, routes.open_file)
        )
        more = _opener(self.display, partial(MorePage, self.display, self._showcase, routes))
        entries += [
            _Entry(icons.CUP, msg("Season"), season, msg("From the kitchen table to the final")),
            _Entry(icons.STAR, msg("Learn"), learn, msg("Lessons, puzzles, practice and study")),
            _Entry(icons.ENVELOPE, msg("Open"), open_file, msg("A file that a friend has sent")),
            _Entry(icons.DOTS, msg("More"), more, msg("Trophies, club night and settings")),
            _Entry(icons.DOOR, msg("Quit"), self.display.quit, ""),
        ]
        entries[-1].key = _QUIT
        if not self._drawn:  # painting the pictures waits a frame, so that the window comes up sooner
            self.display.redraw()
            for entry in entries:
                entry.icon = ()
        return [*entries, *self.progress()]

    def problem(self) -> str:
        """Return a line that names the plugins that did not load, or "" if all did."""
        broken = [plugin.name for plugin in self._plugins.registry.plugins if plugin.error]
        if not broken:
            return ""
        return msg("Did not load: {plugins}. Variants, under More, says why.", plugins=", ".join(broken)[:60])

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


class MorePage(Page):
    """The `MorePage` leads to everything that is not a way to play."""

    title = msg("More")
    width = 372.0

    def __init__(self, display: Display, showcase: Showcase, routes: Routes) -> None:
        super().__init__(display)
        self._showcase, self._routes = showcase, routes

    def enter(self) -> None:
        """Show the standard table behind the page."""
        self._showcase.show_default()

    def rows(self) -> list[Row]:
        """Return a button for each page."""
        routes = self._routes
        pages = (
            (msg("Trophies"), routes.trophies, msg("What you have won, and designs for your discs.")),
            (msg("Past games"), routes.past_games, msg("Watch a game again, or take up an unfinished one.")),
            (msg("Players and statistics"), routes.statistics, msg("Names, ratings and best results.")),
            (msg("Club night"), routes.club, msg("Run an evening or a league, on wood or on this screen.")),
            (msg("Variants"), routes.variants, msg("Install more games and house rules.")),
            (msg("Settings"), routes.settings, msg("Shooting, picture and sound.")),
        )
        return [Button(label, _opener(self.display, route), help=about) for label, route, about in pages]


class _Entry(Button):
    """An `_Entry` is a button of the main menu, with a picture and a line under its label."""

    def __init__(self, icon: Drawing, label: str, action: Action, caption: str) -> None:
        super().__init__(label, action)
        self.icon, self._caption = icon, caption

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the entry's height, which is less in a low window so that eight entries would fit."""
        return 68 if canvas.height > 680 else 48

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the entry's plate, picture, label and caption."""
        plate = self.draw_plate(canvas, rect, form, partial(form.act, self.action), style.BUTTON)
        size, y = plate.height - 16, plate.middle[1]
        backing = style.GOLD if self.main or self.icon is icons.DISCS else "#c9a56e"
        if self.icon:
            canvas.picture(Rect(plate.x + 10, y - size / 2, size, size), self.icon, backing, size / 2)
        x, room = plate.x + size + 22, plate.width - size - 28
        colour = style.GOLD if self.main else style.TEXT
        canvas.text(self.label, x, y - (10 if self._caption else 0), 21, colour, bold=True, most=room)
        canvas.text(self._caption, x, y + 12, style.SMALL, style.FAINT, most=room)


def _opener(display: Display, route: Callable[[], Screen]) -> Action:
    """Return a button's action that opens the screen which `route` makes."""
    return lambda: display.push(route())


def _where_it_stands(game: PastGame) -> str:
    """Return the caption of Continue: the players, with their score if the game is still being played."""
    return game.players if game.finished else game.players_and_score
