"""Whole games between computers, checked step by step."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.library import listings
from crokinole.catalogue.plugins import Plugin
from crokinole.catalogue.preset import Preset, preset_from, with_modifier
from crokinole.catalogue.rulebook import openings, referee_for
from crokinole.catalogue.shelf import Shelf
from crokinole.errors import BadInput, CrokinoleError
from crokinole.exercises.attempts import try_shot
from crokinole.exercises.course import Source, exercise_from, sources
from crokinole.exercises.drills import drill_from
from crokinole.exercises.goals import met
from crokinole.files.toml import parse_toml
from crokinole.play.game import Game
from crokinole.play.loop import Loop
from crokinole.play.record import Player, Record
from crokinole.play.reports import game_report
from crokinole.players.computer import among_computers

MAX_STEPS: Final = 2_000

Check = tuple[str, Callable[[], str | None]]


def checks_for(plugin: Plugin, shelf: Shelf, games: int) -> Iterator[Check]:
    """Each thing to try with a plugin: its name, and a call that raises, or gives a remark if any."""
    for variant in plugin.variants:
        if variant.kind == "game":
            alone = partial(preset_from, {"game": variant.name}, shelf)
            for seed in range(games):
                for players in _seat_counts(alone, shelf):
                    what = f"{variant.name} for {players}, seed {seed}"
                    yield what, partial(_try, alone, shelf, seed, players)
            pairs = [(variant.name, modifier) for modifier in shelf.modifiers]
        else:
            pairs = [(game, variant.name) for game in shelf.games]
        for game, modifier in pairs:
            both = partial(_together, game, modifier, shelf)
            for seed in range(games if variant.kind == "modifier" else 1):
                yield f"{game} with {modifier}, seed {seed}", partial(_try_together, both, shelf, seed)
    for listing in listings(shelf):
        if listing.kind == "preset" and listing.origin == plugin.name:
            yield f"the preset {listing.name}, seed 0", partial(_try, listing.load, shelf, 0)
    for source in sources(shelf, "lesson", "puzzle", "drill"):
        if source.variant in plugin.variants:
            yield source.where, partial(_try_exercise, source, shelf)


def _try_exercise(source: Source, shelf: Shelf) -> None:
    if source.kind == "drill":
        drill_from(source.name, parse_toml(source.text), shelf)
        return
    setup = exercise_from(source, shelf).setup
    tried = try_shot(setup, referee_for(setup.preset, shelf), 0)
    if fault := met(setup.goal, tried.before, tried.entry) if setup.goal and tried.entry else tried.refusal:
        raise BadInput(f"its first shot does not solve it: {fault}")


def _together(game: str, modifier: str, shelf: Shelf) -> Preset:
    return with_modifier(preset_from({"game": game}, shelf), modifier, shelf)


def _seat_counts(load: Callable[[], Preset], shelf: Shelf) -> list[int]:
    """The counts that its defaults allow. If it cannot even start, the first: playing that says why."""
    try:
        return list(openings(load(), shelf))
    except CrokinoleError:
        return [shelf.game(load().game).seats[0]]


def _try(load: Callable[[], Preset], shelf: Shelf, seed: int, players: int | None = None) -> None:
    play_checked(load(), shelf, seed, players)


def _try_together(load: Callable[[], Preset], shelf: Shelf, seed: int) -> str | None:
    try:
        openings(load(), shelf)
    except BadInput as refusal:
        return f"not played, since {refusal}"  # a modifier may decline a game that it makes no sense in
    _try(load, shelf, seed)
    return None


def play_checked(preset: Preset, shelf: Shelf, seed: int, players: int | None = None) -> Game:
    """Play a game to its end. The referee checks each answer, discs included; this checks what it cannot."""
    seats = [Player("novice")] * (next(iter(openings(preset, shelf))) if players is None else players)
    game = Game.start(preset, shelf, seats, seed)
    if Game.start(preset, shelf, seats, seed).state != game.state:
        raise game.referee.fault("new_game", "the same seed gave two different starts; draw from `lot` alone")
    loop = among_computers(game)
    while not game.record.over:
        if len(game.record.entries) >= MAX_STEPS:
            raise game.referee.fault("next_step", f"its steps never end (stopped after {MAX_STEPS:,} steps)")
        _step(loop)
    _ask_for_display(game)
    game_report(game.record, game.referee)
    _resume(game.record, shelf)
    return game


def _step(loop: Loop) -> None:
    game = loop.game
    state, before = game.state, msgspec.json.encode(game.state)
    _ask_for_display(game)
    if entry := loop.advance():
        game.referee.narrate(state, entry.outcome, entry.state)
    if msgspec.json.encode(state) != before:
        raise game.referee.fault("apply_outcome", "a hook changed the state it was given; return a new one")


def _ask_for_display(game: Game) -> None:
    """What only the window or the stronger computers would ask."""
    referee, state = game.referee, game.state
    for question in (referee.describe, referee.markers, referee.look, referee.count):
        question(state)
    referee.describe_seat(state, state.turn)
    referee.weigh(state, state.seats[state.turn])


def _resume(record: Record, shelf: Shelf) -> None:
    """Save the game, and see that fresh rules go on from every step of it as they did. Last step first."""
    saved = msgspec.json.decode(msgspec.json.encode(record), type=Record)
    referee = Game(replace(saved, over=None), shelf).referee
    advice = (
        "once the game is saved and opened; keep all that it must remember in the state, and roll no dice"
    )
    due = [*(entry.asked for entry in saved.entries), saved.over]
    for at in reversed(range(len(due))):
        state = saved.before(at)
        if referee.next_step(state) != due[at]:
            raise referee.fault("next_step", f"step {at + 1} is another one {advice}")
        if at < len(saved.entries) and referee.apply(state, saved.entries[at].outcome) != saved.before(
            at + 1
        ):
            raise referee.fault("apply_outcome", f"step {at + 1} ends differently {advice}")
