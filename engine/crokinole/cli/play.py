"""`crokinole` and `crokinole play`: the window."""

from msgspec.structs import replace

from crokinole.catalogue.shelf import Shelf
from crokinole.cli.game_options import Seats, Seed, Set, VariantName, With, chosen, seed_or_any
from crokinole.play.game import Game
from crokinole.play.record import HUMAN
from crokinole.shots import SEATING
from crokinole.storage.settings import load_settings


def menu() -> None:
    from crokinole.app.launch import open_menu

    open_menu(Shelf())


def play(
    variant: VariantName, modifiers: With = None, settings: Set = None, seed: Seed = None, seats: Seats = None
) -> None:
    """Open the window in a game."""
    shelf = Shelf()
    preset, players = chosen(shelf, variant, modifiers, settings, seats, HUMAN)
    names = load_settings()[0]
    players = [
        replace(player, name=getattr(names, f"{seat}_name")) if player.level == HUMAN else player
        for seat, player in zip(SEATING[len(players)], players, strict=True)
    ]
    game = Game.start(preset, shelf, players, seed_or_any(seed), trace=True)

    from crokinole.app.launch import open_game

    open_game(shelf, game)
