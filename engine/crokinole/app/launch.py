"""This module opens the window at the main menu, a game, a club night or a replay."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING

from crokinole.app.router import Router
from crokinole.app.shell import App
from crokinole.app.ui.display import Screen
from crokinole.app.window import open_window
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.game import Game
from crokinole.play.record import Record

if TYPE_CHECKING:
    from crokinole.club.club_file import ClubFile
    from crokinole.nights.log import Night


def open_menu(registry: PluginRegistry) -> None:
    """Open the window at the main menu, and return when the player closes it."""
    _run_window(registry, None)


def open_game(registry: PluginRegistry, game: Game) -> None:
    """Open the window with this game in play, and return when the player closes it."""
    _run_window(registry, lambda router: router.game(game))


def open_night(registry: PluginRegistry, night: "Night", file: "ClubFile | None") -> None:
    """Open the window at the page of this club night and its `file`, and return when the player closes it."""
    _run_window(registry, lambda router: router.night(night, file))


def open_replay(registry: PluginRegistry, record: Record) -> None:
    """Open the window at the replay of this record, and return when the player closes it."""
    _run_window(registry, lambda router: router.replay(record))


def _run_window(registry: PluginRegistry, first_screen: Callable[[Router], Screen] | None) -> None:
    """Run the window until it closes. The screen that `first_screen` makes opens over the main menu."""
    gc.disable()  # a launch makes almost no garbage, so collecting would only slow it
    with open_window() as window:
        app = App(window, registry)
        try:
            router = Router(app)
            if first_screen:
                app.display.screens.append(router.home())
            app.display.push(first_screen(router) if first_screen else router.home())
            # Later collections skip what the launch made; looking through it takes a frame or two.
            gc.freeze()
            gc.enable()
            app.run()
        finally:
            app.close()
