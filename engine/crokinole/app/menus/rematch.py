"""Another game for the same players."""

from msgspec.structs import replace

from crokinole.app.screens.game import GameScreen
from crokinole.app.screens.routes import Routes
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.game import any_seed
from crokinole.play.match import start_match


def rematch(
    screen: GameScreen, registry: PluginRegistry, routes: Routes, preset: Preset | None = None
) -> None:
    """By the same rules, unless others are given."""
    record = screen.game.record
    people, best_of = screen.context.preferences.people, record.match.best_of if record.match else 1
    players = [replace(it, name=people.now_called(it.name, record.started)) for it in record.players.values()]
    game = start_match(preset or record.preset, registry, players, any_seed(), best_of, trace=True)
    screen.display.go(routes.game(game))
