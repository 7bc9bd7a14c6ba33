"""Games and registries for the tests of play."""

from crokinole import Variant
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.plugins import Plugin
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.game import Game
from crokinole.play.record import Player
from rules.builders import registry


def new_game(variant, seats, *settings, modifiers=(), seed=1, trace=False):
    preset = with_flags(find_preset(variant, registry()), modifiers, settings, registry())
    return Game.start(preset, registry(), [Player(level) for level in seats.split(",")], seed, trace)


def registry_of(rules):
    return PluginRegistry(
        [Plugin("mine", "1", "test", (Variant(api=1, name="mine", title="M", options=rules),))]
    )
