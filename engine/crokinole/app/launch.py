"""Opening the window at the menu, in a game or in a replay."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

from crokinole.app.router import Router
from crokinole.app.shell import App
from crokinole.app.ui.display import Screen
from crokinole.app.window import open_window
from crokinole.catalogue.shelf import Shelf
from crokinole.play.game import Game
from crokinole.play.record import Record

if TYPE_CHECKING:
    from crokinole.storage.nights import Night


def open_menu(shelf: Shelf) -> None:
    _run(shelf, None)


def open_game(shelf: Shelf, game: Game) -> None:
    _run(shelf, lambda router: router.game(game))


def open_night(shelf: Shelf, night: "Night") -> None:
    _run(shelf, lambda router: router.night(night))


def open_replay(shelf: Shelf, record: Record) -> None:
    _run(shelf, lambda router: router.replay(record))


def _run(shelf: Shelf, first: Callable[[Router], Screen] | None) -> None:
    gc.disable()  # next to nothing that a launch makes is garbage
    with open_window() as window:
        app = App(window, shelf)
        try:
            router = Router(app)
            if first:
                app.display.screens.append(router.home())
            app.display.push(first(router) if first else router.home())
            # Nor need it be looked through again, which would take a frame or two each time.
            gc.freeze()
            gc.enable()
            app.run()
        finally:
            app.close()
