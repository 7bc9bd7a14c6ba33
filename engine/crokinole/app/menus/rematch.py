"""Another game for the same players."""

from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.shelf import Shelf
from crokinole.play.game import Game, any_seed


def rematch(screen: GameScreen, shelf: Shelf, routes: Routes, preset: Preset | None = None) -> None:
    """By the same rules, unless others are given."""
    record = screen.game.record
    game = Game.start(preset or record.preset, shelf, list(record.players.values()), any_seed(), trace=True)
    screen.display.go(routes.game(game))
