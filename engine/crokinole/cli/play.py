"""`crokinole` and `crokinole play`: the window."""

from crokinole.catalogue.shelf import Shelf
from crokinole.cli.match_options import Seats, Seed, Set, VariantName, With, chosen, seed_or_any
from crokinole.match import Match
from crokinole.record import HUMAN


def menu() -> None:
    from crokinole.app.launch import open_menu

    open_menu(Shelf())


def play(
    variant: VariantName, modifiers: With = None, settings: Set = None, seed: Seed = None, seats: Seats = None
) -> None:
    """Open the window in a game."""
    shelf = Shelf()
    preset, players = chosen(shelf, variant, modifiers, settings, seats, HUMAN)
    match = Match.start(preset, shelf, players, seed_or_any(seed), trace=True)

    from crokinole.app.launch import open_game

    open_game(shelf, match)
