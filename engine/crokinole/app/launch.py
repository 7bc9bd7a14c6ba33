"""Opening the window at the menu, in a game or in a replay."""

from collections.abc import Callable

from crokinole.app.menus.home import Home
from crokinole.app.shell import App, Screen
from crokinole.app.window import open_window
from crokinole.catalogue.shelf import Shelf
from crokinole.match import Match
from crokinole.record import Record


def open_menu(shelf: Shelf) -> None:
    _run(shelf, None)


def open_game(shelf: Shelf, match: Match) -> None:
    from crokinole.app.game import GameScreen

    _run(shelf, lambda app: GameScreen(app, match))


def open_replay(shelf: Shelf, record: Record) -> None:
    from crokinole.app.replay import ReplayScreen

    _run(shelf, lambda app: ReplayScreen(app, record))


def _run(shelf: Shelf, first: Callable[[App], Screen] | None) -> None:
    with open_window() as window:
        app = App(window, shelf)
        try:
            if first:
                app.screens.append(Home(app))
            app.push(first(app) if first else Home(app))
            app.run()
        finally:
            app.close()
