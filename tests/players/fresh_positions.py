"""Positions from fresh games of many kinds, and the coach's words for them, checked."""

import importlib
import sys
from contextlib import contextmanager
from random import Random

from msgspec.structs import replace

from catalogue.kit import ROOT
from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.game_options import game_from_flags
from crokinole.play.game import Game
from crokinole.play.loop import seats_asked
from crokinole.players.coach import find_hint, position_for_coaching
from crokinole.players.computer import all_computer_loop
from crokinole.players.levels import level_for_form
from crokinole.steps import Shoot
from crokinole.testing.bench import _registry_with
from players.claims import Checker
from players.other_counts import GAMES
from players.siege import Siege
from players.tables import registry_of

OWN_GAMES = {**GAMES, "siege": Siege}
EXAMPLES = ("heavyweights", "pinball", "power-ups", "shepherd", "spot-on", "starlight", "thicket")
# Each kind's game, modifiers, options and players.
KINDS = {
    "tournament": ("tournament", [], ["discs_per_side=8"], 2),
    "classic": ("classic", [], ["discs_per_side=8"], 2),
    "doubles": ("tournament", [], [], 4),
    "cutthroat": ("cutthroat", [], [], 3),
    "one-cheek": ("classic", ["one-cheek"], ["discs_per_side=6"], 2),
    "ring-values": ("classic", [], ["discs_per_side=6", "ring_values=[50,3,2,1]"], 2),
    "zombies": ("zombies", [], [], 2),
    "power-ups": ("classic", ["power-ups"], ["discs_per_side=6"], 2),
    **{name: (name, [], [], 2) for name in ("heavyweights", "pinball", "thicket")},
    **{name: (name, [], [], 1) for name in ("shepherd", "spot-on", "starlight")},
    **{name: ("mine", [], [], 2) for name in OWN_GAMES},
}
# Half of the positions are from ordinary singles.
MIX = [kind for other in list(KINDS)[2:] for kind in (other, list(KINDS)[len(other) % 2])]
WON_BY_ANY_MARGIN = ("tournament", "doubles")


def registry_for(kind):
    if kind in OWN_GAMES:
        return registry_of(OWN_GAMES[kind])
    if kind not in EXAMPLES:
        return PluginRegistry()
    with on_path(ROOT / "plugins" / "examples" / kind / "src"):
        package = importlib.import_module(f"crokinole_{kind.replace('-', '_')}")
        registry = _registry_with(package)
    del sys.modules[package.__name__]  # or a later test could not load this plugin from its folder
    return registry


@contextmanager
def on_path(folder):
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))


def start(kind, seed, level):
    registry, (*rules, players) = registry_for(kind), KINDS[kind]
    preset, seats = game_from_flags(registry, *rules, ",".join([level] * players), level)
    return Game.start(preset, registry, seats, seed)


def fresh_position(kind, seed):
    """A referee, and a position from the first two dozen steps of a game, in a hand of some form."""
    lot = Random(seed)
    game = start(kind, seed, lot.choice(["novice", "club"]))
    loop, positions, wanted = all_computer_loop(game), [], lot.randrange(24)
    while len(positions) <= wanted and not game.record.over:
        if isinstance(game.step, Shoot):
            positions.append(
                position_for_coaching(game.record, game.state, game.step, seats_asked(game.step)[0])
            )
        if len(positions) <= wanted:
            loop.advance()
    position = positions[wanted % len(positions)]
    hand = level_for_form(lot.choice([0.3, 0.4, None, None, 0.75, 0.9]))
    return game.referee, replace(position, levels={**position.levels, position.seat: hand})


def checked_hint(kind, seed):
    """Each shot of the hint for a fresh position, with the verdicts on what is said of it."""
    referee, position = fresh_position(kind, seed)
    return [
        (
            f"{hint.title}: {hint.why}",
            Checker(referee, position, hint, seed, kind not in WON_BY_ANY_MARGIN).verdicts(),
        )
        for hint in find_hint(referee, position).ranked()
    ]
