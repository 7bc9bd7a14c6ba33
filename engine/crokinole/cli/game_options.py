"""This module has the flags that say which game to play, which several commands share."""

from collections.abc import Iterable
from typing import Annotated, Final

import typer
from msgspec.structs import replace

from crokinole.catalogue.flags import setting_target, with_flags
from crokinole.catalogue.library import find_preset, listings
from crokinole.catalogue.preset import Preset, changed_options
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states, overridden_option_warnings
from crokinole.catalogue.tickets import from_shared, is_shared
from crokinole.cli.numbers import whole_number
from crokinole.cli.printing import warn
from crokinole.errors import BadInput
from crokinole.files.text import folded
from crokinole.files.toml import error_context, unknown_name_error
from crokinole.play.bots import check_bots
from crokinole.play.game import Game, random_seed
from crokinole.play.record import HUMAN, Player
from crokinole.players.levels import LEVELS
from crokinole.players.opponents import computer_names, computer_or_bot
from crokinole.shots import SEATING
from crokinole.storage.settings import load_settings

FRIEND: Final = "friend"  # in `--seats`, a seat for somebody in another home

VariantName = Annotated[str, typer.Argument(metavar="VARIANT", help="A game, a preset or its path.")]
Playable = Annotated[
    str, typer.Argument(metavar="VARIANT", help="A game, a preset, its path, or a plugin's folder.")
]
With = Annotated[
    list[str] | None, typer.Option("--with", metavar="MODIFIER", help="Add a modifier. Repeats.")
]
Set = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Set KEY, MODIFIER.KEY, physics.KEY, board or board.KEY. Repeats."
    ),
]
Seed = Annotated[
    int | None,
    typer.Option(
        min=-(2**62), max=2**62, metavar="N", show_default=False, help="The same seed, the same luck."
    ),
]
Seats = Annotated[
    str | None,
    typer.Option(
        metavar="LIST",
        help=f"Who plays, from south, with commas: {', '.join((HUMAN, *LEVELS))}, a style or a bot.",
    ),
]
BestOf = Annotated[
    int,
    typer.Option(
        parser=whole_number(1, 5), metavar="N", help="Play a match, of 3 or 5 games, starting by turns."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]


def game_from_flags(
    registry: PluginRegistry,
    variant: str,
    modifiers: With,
    settings: Set,
    seats: Seats,
    south: str,
    with_friends: bool = False,
) -> tuple[Preset, list[Player]]:
    """Return the preset and the players that the command-line flags ask for, or raise BadInput.

    Without `seats`, the level `south` plays novices, or `with_friends` friends. An option that has no effect
    prints a warning.
    """
    preset, plain_settings = find_preset(variant, registry), []
    for listing in listings(registry):
        if listing.hides_another and folded(listing.name) == folded(variant):
            warn(f"{variant} is your own preset: {listing.note}")
    for setting in settings or ():
        option, _, text = setting.partition("=")
        if is_shared(text):
            with error_context(f"--set {option:.80}"):
                preset = from_shared(preset.game, option, text, registry)
        else:
            plain_settings.append(setting)
    preset = with_flags(preset, modifiers or (), plain_settings, registry)
    # Options that are each in range may still not go together, and either source may be at fault.
    sources = [] if variant.casefold() == preset.game else [variant]
    sources += [flag for flag, given in (("--set", settings), ("--seats", seats)) if given]
    if seats is None:
        with error_context(" with ".join(sources) or "the defaults"):
            players = _usual_players(preset, registry, south, with_friends)
    else:
        with error_context("--seats"):
            players = [_parse_seat(word, registry, with_friends) for word in seats.split(",")]
            check_bots(players, registry, preset)
        with error_context(" with ".join(sources) or "--seats"):
            Game.start(preset, registry, players, 0)
    for warning in overridden_option_warnings(
        preset, registry, len(players), _options_set_by_user(variant, preset, plain_settings, registry)
    ):
        warn(warning)
    return preset, players


def _options_set_by_user(
    variant: str, preset: Preset, settings: Iterable[str], registry: PluginRegistry
) -> set[tuple[str, str]]:
    """Return the section and key of each option that the user set, by a flag or in a preset of their own."""
    targets = (setting_target(preset, setting, registry) for setting in settings)
    found = {(section, keys[0]) for section, keys in targets}
    if not any(folded(variant) in game.presets for game in registry.games.values()):
        found |= {(section, field.name) for section, field, _ in changed_options(preset, registry)}
    return found


def _usual_players(preset: Preset, registry: PluginRegistry, south: str, with_friends: bool) -> list[Player]:
    """Return the level `south`, and novices or friends for the rest of a game's usual seats."""
    counts = list(opening_states(preset, registry))
    if not with_friends:
        return [Player(south)] + [Player("novice")] * (counts[0] - 1)
    if max(counts) == 1:
        raise BadInput(f"{preset.title} is for one player, so it has no seat for a friend")
    count = next(count for count in counts if count > 1)
    return [Player(south)] + [Player(elsewhere=True)] * (count - 1)


def _parse_seat(word: str, registry: PluginRegistry, with_friends: bool) -> Player:
    """Return the player for one word of `--seats`, which may be a friend only `with_friends`."""
    if folded(word) == FRIEND:
        if with_friends:
            return Player(elsewhere=True)
        if FRIEND not in registry.bots:
            raise BadInput("a friend who lives elsewhere is invited with `crokinole host`")
    return parse_player(word, registry, also_allowed=[FRIEND] if with_friends else [])


def parse_player(word: str, registry: PluginRegistry, also_allowed: Iterable[str] = ()) -> Player:
    """Return the person, computer or bot that a word names. Raise BadInput if it names none."""
    level, known = word.strip().casefold(), (HUMAN, *also_allowed, *computer_names(), *registry.bots)
    if level not in known:
        raise BadInput(f"{unknown_name_error('player', word, known)} {registry.plugin_problems()}".strip())
    return Player() if level == HUMAN else computer_or_bot(level, registry)


def with_seat_names(players: list[Player]) -> list[Player]:
    """Return players from south, with the people at this screen named as the settings have them."""
    names = load_settings()[0]
    return [
        replace(player, name=getattr(names, f"{seat}_name"))
        if player.level == HUMAN and not player.elsewhere
        else player
        for seat, player in zip(SEATING[len(players)], players, strict=True)
    ]


def seed_or_any(seed: int | None) -> int:
    """Return the seed that was given, or a random one for None."""
    return random_seed() if seed is None else seed
