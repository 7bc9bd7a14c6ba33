"""This module plays a night's games. Each has its own seed, so it is the same whenever it is played."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset, game_of, variant_fields, with_value
from crokinole.catalogue.preset_toml import preset_from
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.evening import Evening
from crokinole.club.programme import night_defaults
from crokinole.files.fields import to_plain_data
from crokinole.files.folders import games_folder
from crokinole.messages import translatable
from crokinole.play.game import Game, seeded_random
from crokinole.play.record import Player, Record, Result
from crokinole.play.scorecard import result_of, tie_break_twenties
from crokinole.players.computer import all_computer_loop
from crokinole.storage.nights import Fixture, Night
from crokinole.storage.past import SUFFIX
from crokinole.storage.records import read_record

if TYPE_CHECKING:
    from concurrent.futures import Future

    from crokinole.players.workers import WorkerPool


def rules_of(night: Night, fixture: Fixture, registry: PluginRegistry) -> Preset:
    """Return the preset for one scheduled game of a club night.

    That is the night's own, with a tie-break added in the playoff, or for a shoot-out the special shoot-out
    rules.
    """
    preset = night.programme.preset
    if fixture.stage == "shoot-out":
        shoot_out = preset_from(night_defaults()["shoot_out"], registry, built_in=True)
        return replace(
            shoot_out, title=translatable(shoot_out.title), board=preset.board, physics=preset.physics
        )
    game = game_of(preset, registry)
    if fixture.stage == "playoff":
        for key, value in game.decisive.items():
            field = variant_fields(game)[key]
            default = to_plain_data(field.check(field.default))
            if preset.options.get(key, default) == default:  # a tie-break that the club has chosen stands
                preset = with_value(preset, preset.game, key, field.check(value))
    return preset


def start_game(
    night: Night, fixture: Fixture, registry: PluginRegistry, seated: Callable[[Player], Player] | None = None
) -> Game:
    """Return a new `Game` for one scheduled game of a club night, before its first shot.

    For a game that is to be shown, give `seated`, which returns a player with their hand and aids.
    """
    sides = [night.programme.entrants[entrant].players for entrant in fixture.sides]
    players = [player for opponents in zip(*sides, strict=True) for player in opponents]
    if seated:
        players = [seated(player) for player in players]
    seed = seeded_random(night.programme.seed, 0, fixture.key).randrange(10**9)
    rules = rules_of(night, fixture, registry)
    record = Game.start(rules, registry, players, seed, first=fixture.starter).record
    # A shoot-out is the tie-break of a game whose one round has ended level.
    start = record.start.with_round((0, 0), (0, 0)) if fixture.stage == "shoot-out" else record.start
    return Game(replace(record, start=start, night=night.id), registry, trace=seated is not None)


def game_path(night: Night, fixture: Fixture) -> Path:
    """Return the path at which a scheduled game of a club night is saved, if it is played on screen."""
    return games_folder() / f"night-{night.id}-{fixture.key}{SUFFIX}"


def fixture_result(fixture: Fixture, record: Record) -> Result:
    """Return the result of a club night's finished game. For a shoot-out, it counts the tie-break's 20s."""
    result = result_of(record)
    return replace(result, twenties=tie_break_twenties(record)) if fixture.stage == "shoot-out" else result


def saved_result(night: Night, fixture: Fixture) -> Result | None:
    """Return the result of a club night's game from the game's own file, or None if it has not ended.

    Raise BadInput if that file cannot be opened.
    """
    path = game_path(night, fixture)
    if path.exists() and (record := read_record(path)).over:
        return fixture_result(fixture, record)
    return None


def is_between_computers(night: Night, fixture: Fixture) -> bool:
    """Return whether every player in this scheduled game of a club night is a computer."""
    return all(night.programme.entrants[entrant].is_computer for entrant in fixture.sides)


def submit_game(
    workers: "WorkerPool", night: Night, fixture: Fixture, registry: PluginRegistry
) -> "Future[Result]":
    """Start a game between computers in a worker process, and return the future of its result."""
    job = partial(_play_among_computers, replace(night, results={}), fixture)
    return workers.submit(night.programme.preset, job, partial(job, registry), urgent=False)


def play_out(workers: "WorkerPool", night: Night, registry: PluginRegistry) -> Night:
    """Play all the remaining games of a night that has only computers, and return it with their results."""
    while due := Evening(night).due:
        futures = [submit_game(workers, night, fixture, registry) for fixture in due]
        for fixture, future in zip(due, futures, strict=True):
            night = night.with_result(fixture, future.result())
    return night


def _play_among_computers(night: Night, fixture: Fixture, registry: PluginRegistry) -> Result:
    """Play a club night's scheduled game between computers to its end, and return its result."""
    game = start_game(night, fixture, registry)
    all_computer_loop(game).run()
    return fixture_result(fixture, game.record)
