"""`crokinole` and `crokinole play`: the window."""

from crokinole.catalogue.shelf import Shelf
from crokinole.cli.game_options import Seats, Seed, Set, VariantName, With, chosen, seed_or_any
from crokinole.play.game import Game
from crokinole.play.record import HUMAN


def menu() -> None:
    from crokinole.app.launch import open_menu

    open_menu(Shelf())


def play(
    variant: VariantName, modifiers: With = None, settings: Set = None, seed: Seed = None, seats: Seats = None
) -> None:
    """Open the window in a game."""
    shelf = Shelf()
    preset, players = chosen(shelf, variant, modifiers, settings, seats, HUMAN)
    game = Game.start(preset, shelf, players, seed_or_any(seed), trace=True)

    from crokinole.app.launch import open_game

    open_game(shelf, game)
