"""This module plays whole games between computers, and checks a plugin's hooks at every step."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.boards import board_listings, find_board
from crokinole.catalogue.library import plugin_listings
from crokinole.catalogue.plugins import Plugin
from crokinole.catalogue.preset import Preset, on_board, with_modifier, with_value
from crokinole.catalogue.preset_toml import preset_from
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states, referee_for
from crokinole.errors import BadInput
from crokinole.exercises.attempts import shortfall, try_shot
from crokinole.exercises.course import Source, exercise_from, exercise_sources
from crokinole.exercises.drills import drill_from
from crokinole.exercises.rule_cards import check_card
from crokinole.files.codec import decode_json, encode_json
from crokinole.files.toml import parse_toml
from crokinole.play.game import Game
from crokinole.play.loop import Loop
from crokinole.play.record import Player, Record
from crokinole.play.reports import game_report
from crokinole.play.scorecard import result_of
from crokinole.players.computer import all_computer_loop
from crokinole.rules.variant import Variant
from crokinole.steps import Shoot
from crokinole.testing.checked_bots import checks_for_bot
from crokinole.testing.skill import MAX_STEPS, Caution, compare_levels

Check = tuple[str, Callable[[], Caution | str | None]]


def checks_for(plugin: Plugin, registry: PluginRegistry, games: int) -> Iterator[Check]:
    """Yield each check of a plugin as a description and a function that runs it.

    `games` is how many random seeds to play with.

    `plugin` is one of `loaded_plugins`, so that its presets are tried even if the user's own hide them.
    The function raises CrokinoleError for a fault. If the check cannot be tried, it returns the reason.
    It returns a `Caution` for what is no fault, but is worth a warning.
    """
    for variant in plugin.variants:
        if variant.kind == "game":
            yield from _checks_for_game(variant, registry, games)
        else:
            yield from _checks_for_modifier(variant, registry, games)
        for name in board_listings(registry) if variant.any_board and registry.games else ():
            yield f"{variant.name} on the board {name}", partial(_try_board, variant, name, registry)
        for name in variant.boards:
            yield f"the board {name}", partial(_load_board, name, registry)
    for bot in plugin.bots:
        yield from checks_for_bot(bot, registry, games)
    for other in registry.plugins:
        if other.error or not other.enabled:
            yield (
                f"with the plugin {other.name}",
                partial(str, "it did not load" if other.error else "it is switched off"),
            )
    for listing in plugin_listings([plugin], registry):
        if listing.kind == "preset":
            yield f"the preset {listing.name}, seed 0", partial(_try_preset, listing.load, registry)
    for source in exercise_sources(registry, "lesson", "puzzle", "drill", "rule_card"):
        if source.variant and source.variant.name in (variant.name for variant in plugin.variants):
            yield source.where, partial(_try_exercise, source, registry)
    for variant in plugin.variants:
        yield f"club against novice in {variant.name}", partial(_try_levels, variant, registry, games)


def _checks_for_game(game: Variant, registry: PluginRegistry, games: int) -> Iterator[Check]:
    """Yield the checks that play a game at each number of players that it allows, and with each modifier."""
    for seed, players in product(range(games), game.seats):
        yield f"{game.name} for {players}, seed {seed}", partial(_try_seats, game, registry, seed, players)
    for name in registry.modifiers:
        yield f"{game.name} with {name}, seed 0", partial(_try_together, game.name, name, registry, 0)


def _checks_for_modifier(modifier: Variant, registry: PluginRegistry, games: int) -> Iterator[Check]:
    """Yield the checks that play a modifier with every game, at each of that game's numbers of seats."""
    for game in registry.games.values():
        tried = partial(_try_together, game.name, modifier.name, registry)
        for seed in range(games):
            yield f"{game.name} with {modifier.name}, seed {seed}", partial(tried, seed)
        for players in game.seats[1:]:
            yield f"{game.name} for {players} with {modifier.name}, seed 0", partial(tried, 0, players)


def _try_levels(variant: Variant, registry: PluginRegistry, seeds: int) -> Caution | str | None:
    """Compare two computer levels at a game, or at the first game that a modifier suits.

    Return a caution if the higher level is no better, the reason if they cannot be compared, or else None.
    """
    if variant.kind == "game":
        return compare_levels(preset_from({"game": variant.name}, registry), registry, seeds)
    for game in registry.games:
        preset = with_modifier(preset_from({"game": game}, registry), variant.name, registry)
        if not _why_refused(preset, registry, None):
            return compare_levels(preset, registry, seeds)
    return "it suits no game that you have"


def _try_exercise(source: Source, registry: PluginRegistry) -> None:
    """Load a lesson, puzzle, drill or rule card, and play any but a drill.

    Raise BadInput if a solution is refused or misses its goal, or if a card is not true.
    """
    if source.kind == "rule_card":
        check_card(source, registry)
        return
    if source.kind == "drill":
        drill_from(source.name, parse_toml(source.text), registry)
        return
    setup = exercise_from(source, registry).setup
    referee = referee_for(setup.preset, registry)
    if fault := shortfall(setup, referee, try_shot(setup, referee, 0)):
        raise BadInput(f"its first shot does not solve it: {fault}")


def _try_preset(load: Callable[[], Preset], registry: PluginRegistry) -> None:
    """Load a rules preset, and play one computer game of it, which raises if a plugin misbehaves."""
    play_checked(load(), registry, 0)


def _try_seats(game: Variant, registry: PluginRegistry, seed: int, players: int) -> str | None:
    """Test a game by having that many computers play it.

    Return None, or the reason if no options that were tried allow that many players.

    The defaults are tried first, then the game's presets, then each of its switches turned over.
    """
    usual = preset_from({"game": game.name}, registry)
    opening_states(usual, registry)  # a game must start as it comes
    offered = {listing.name: listing for listing in plugin_listings(registry.loaded_plugins, registry)}
    others = [offered[name].load() for name in game.presets]
    others += [
        with_value(usual, game.name, key, not value)
        for key, value in usual.options.items()
        if isinstance(value, bool)
    ]
    for preset in (usual, *others):
        if not _why_refused(preset, registry, players):
            play_checked(preset, registry, seed, players)
            return None
    return _why_refused(usual, registry, players)


def _try_together(
    game: str, modifier: str, registry: PluginRegistry, seed: int, players: int | None = None
) -> str | None:
    """Test a game with a modifier by having computers play it.

    Return None, or the reason why the two refuse to go together.
    """
    return _play_unless_refused(
        with_modifier(preset_from({"game": game}, registry), modifier, registry), registry, seed, players
    )


def _try_board(variant: Variant, board: str, registry: PluginRegistry) -> str | None:
    """Test a variant on the named board by having computers play it.

    Return None, or the reason why the board is refused.
    """
    game = variant.name if variant.kind == "game" else next(iter(registry.games))
    preset = preset_from(
        {"game": game, "modifiers": {variant.name: {}} if game != variant.name else {}}, registry
    )
    try:
        preset = on_board(preset, board, registry)
    except BadInput as refusal:
        return str(refusal)
    return _play_unless_refused(preset, registry, 0)


def _load_board(name: str, registry: PluginRegistry) -> None:
    """Load the board of that name, which raises BadInput if its file is wrong."""
    find_board(name, registry)


def _play_unless_refused(
    preset: Preset, registry: PluginRegistry, seed: int, players: int | None = None
) -> str | None:
    """Test a rules preset by having computers play it. Return None, or the reason why it refuses to start."""
    if refusal := _why_refused(preset, registry, players):
        return refusal
    play_checked(preset, registry, seed, players)
    return None


def _why_refused(preset: Preset, registry: PluginRegistry, players: int | None) -> str:
    """Return why a preset cannot start with that many players (or with any, for None), or nothing."""
    try:
        if players is None:
            opening_states(preset, registry)
        else:
            Game.start(preset, registry, [Player("novice")] * players, 0)
    except BadInput as refusal:
        return str(refusal)
    return ""


def play_checked(preset: Preset, registry: PluginRegistry, seed: int, players: int | None = None) -> Game:
    """Play a game between computers to its end, and return it. Raise PluginError if a hook misbehaves.

    The referee checks each answer. This checks that the game ends, is repeatable, and survives saving.
    """
    seats = [Player("novice")] * (
        next(iter(opening_states(preset, registry))) if players is None else players
    )
    game = Game.start(preset, registry, seats, seed)
    if Game.start(preset, registry, seats, seed).state != game.state:
        raise game.referee.plugin_error(
            "new_game", "the same seed gave two different starts; draw from `lot` alone"
        )
    loop = all_computer_loop(game)
    while not game.record.over:
        if len(game.record.entries) >= MAX_STEPS:
            raise game.referee.plugin_error(
                "next_step", f"its steps never end (stopped after {MAX_STEPS:,} steps)"
            )
        _play_checked_step(loop)
    _call_display_hooks(game)
    game.referee.feats(*game.record.states_and_outcomes)
    game.referee.overridden_options(tuple(game.state.seats))
    game_report(game.record, game.referee)
    _check_result_is_accepted(game)
    _check_resuming(game.record, registry)
    return game


def _check_result_is_accepted(game: Game) -> None:
    """Raise PluginError if the rules say that they cannot give the result of this finished game."""
    result = result_of(game.record)
    if objection := game.referee.query_score(game.record.start, result.score, result.twenties):
        raise game.referee.plugin_error(
            "query_score",
            f"it objects to a game that was played, with the score {result.score} and the 20s "
            f"{result.twenties}: {objection}",
        )


def _play_checked_step(loop: Loop) -> None:
    """Play one step of the loop's game. Raise PluginError if a hook changed the state that it was given."""
    game = loop.game
    state, before = game.state, msgspec.json.encode(game.state)
    _call_display_hooks(game)
    if entry := loop.advance():
        game.referee.narrate(state, entry.outcome, entry.state)
    if msgspec.json.encode(state) != before:
        raise game.referee.plugin_error(
            "apply_outcome", "a hook changed the state it was given; return a new one"
        )


def _call_display_hooks(game: Game) -> None:
    """Call the hooks that only the window or a stronger computer would, so that their faults show."""
    referee, state = game.referee, game.state
    for question in (referee.describe, referee.markers, referee.look, referee.count, referee.cards):
        question(state)
    if isinstance(game.step, Shoot):
        referee.prompt(state, game.step)
    referee.describe_seat(state, state.turn)
    referee.weigh(state, state.seats[state.turn])


def _check_resuming(record: Record, registry: PluginRegistry) -> None:
    """Raise PluginError unless newly made rules give the same steps for the game once saved and loaded.

    The last step goes first, which exposes rules that keep a memory of their own.
    """
    saved = decode_json(encode_json(record), Record)
    referee = Game(replace(saved, over=None), registry).referee
    advice = (
        "once the game is saved and opened; keep all that it must remember in the state, and roll no dice"
    )
    due = [*(entry.asked for entry in saved.entries), saved.over]
    for number in reversed(range(len(due))):
        state = saved.before(number)
        if referee.next_step(state) != due[number]:
            raise referee.plugin_error("next_step", f"step {number + 1} is another one {advice}")
        if number < len(saved.entries) and referee.apply(
            state, saved.entries[number].outcome
        ) != saved.before(number + 1):
            raise referee.plugin_error("apply_outcome", f"step {number + 1} ends differently {advice}")
