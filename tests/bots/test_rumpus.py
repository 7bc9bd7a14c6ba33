"""The example bot."""

import pytest

from bots.kit import game_with
from catalogue.kit import ROOT
from crokinole.catalogue.registry import PluginRegistry
from crokinole.install.installing import install
from crokinole.players.bot_moves import computers_and_bots

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("example", "variant", "modifiers"),
    [
        *((name, name, ()) for name in ("thicket", "heavyweights", "starlight", "spot-on")),
        ("power-ups", "classic", ["power-ups"]),
    ],
)
def test_it_plays_with_every_kind_of_piece(example, variant, modifiers):
    for name in ("rumpus", example):
        install(ROOT / "plugins" / "examples" / name)
    registry = PluginRegistry()
    seats = ["rumpus", *["novice"] * (registry.games[variant].seats[0] - 1)]
    game = game_with(registry, ",".join(seats), variant=variant, modifiers=modifiers)

    def rulings():
        return [it.ruling for it in game.record.entries if it.ruling and it.outcome.seat == "south"]

    with computers_and_bots(game, registry) as loop:
        while len(rulings()) < 3:
            assert loop.advance()
    assert any(ruling.valid for ruling in rulings())
