"""Opening the window at the menu, in a game or in a replay."""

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
    from crokinole.storage.nights import Night


def open_menu(registry: PluginRegistry) -> None:
    _run(registry, None)


def open_game(registry: PluginRegistry, game: Game) -> None:
    _run(registry, lambda router: router.game(game))


def open_night(registry: PluginRegistry, night: "Night") -> None:
    _run(registry, lambda router: router.night(night))


def open_replay(registry: PluginRegistry, record: Record) -> None:
    _run(registry, lambda router: router.replay(record))


def _run(registry: PluginRegistry, first: Callable[[Router], Screen] | None) -> None:
    gc.disable()  # next to nothing that a launch makes is garbage
    with open_window() as window:
        app = App(window, registry)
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
