"""This module starts another game for the players of the game on screen."""

from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.game import random_seed
from crokinole.play.match import start_match


def rematch(
    screen: GameScreen, registry: PluginRegistry, routes: Routes, preset: Preset | None = None
) -> None:
    """Start and show a new game or match between the players of the game on `screen`.

    It uses the rules `preset`, or with none the same rules as before.
    """
    record = screen.game.record
    players, best_of = list(record.players.values()), record.match.best_of if record.match else 1
    game = start_match(preset or record.preset, registry, players, random_seed(), best_of, trace=True)
    screen.display.go(routes.game(game))
