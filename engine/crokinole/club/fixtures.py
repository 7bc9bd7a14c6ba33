"""Playing a night's games: each has its own seed, so it is the same whenever it is played."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset, preset_from, variant_fields, with_value
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.evening import Evening
from crokinole.club.programme import usual
from crokinole.files.fields import plain
from crokinole.files.folders import games_folder
from crokinole.play.game import Game, chance
from crokinole.play.record import Player, Record, Result
from crokinole.play.scorecard import result_of, tie_break_twenties
from crokinole.players.computer import among_computers
from crokinole.storage.nights import Fixture, Night
from crokinole.storage.past import SUFFIX

if TYPE_CHECKING:
    from concurrent.futures import Future

    from crokinole.players.workers import Workers


def rules_of(night: Night, fixture: Fixture, registry: PluginRegistry) -> Preset:
    preset = night.programme.preset
    if fixture.stage == "shoot-out":
        return replace(
            preset_from(usual()["shoot_out"], registry), board=preset.board, physics=preset.physics
        )
    game = registry.game(preset.game)
    for key, value in game.decisive.items() if fixture.stage == "playoff" else ():
        field = variant_fields(game)[key]
        usual_value = plain(field.check(field.default))
        if preset.options.get(key, usual_value) == usual_value:  # a tie-break that the club has chosen stands
            preset = with_value(preset, preset.game, key, field.check(value))
    return preset


def start_game(
    night: Night, fixture: Fixture, registry: PluginRegistry, seated: Callable[[Player], Player] | None = None
) -> Game:
    """`seated` gives a person their hand and aids, and with it the game is one to be shown."""
    sides = [night.programme.entrants[it].players for it in fixture.sides]
    players = [seated(it) if seated else it for partners in zip(*sides, strict=True) for it in partners]
    seed, trace = chance(night.programme.seed, 0, fixture.key).randrange(10**9), seated is not None
    record = Game.start(
        rules_of(night, fixture, registry), registry, players, seed, first=fixture.number % 2
    ).record
    start = record.start.with_round((0, 0), (0, 0)) if fixture.stage == "shoot-out" else record.start
    return Game(replace(record, start=start, night=night.id), registry, trace)


def game_path(night: Night, fixture: Fixture) -> Path:
    """Where its game is saved, if people play it."""
    return games_folder() / f"night-{night.id}-{fixture.key}{SUFFIX}"


def fixture_result(fixture: Fixture, record: Record) -> Result:
    result = result_of(record)
    return replace(result, twenties=tie_break_twenties(record)) if fixture.stage == "shoot-out" else result


def for_computers(night: Night, fixture: Fixture) -> bool:
    return all(night.programme.entrants[it].is_computer for it in fixture.sides)


def submit(workers: "Workers", night: Night, fixture: Fixture, registry: PluginRegistry) -> "Future[Result]":
    job = partial(_play, replace(night, results={}), fixture)
    return workers.submit(night.programme.preset, job, partial(job, registry), urgent=False)


def play_out(workers: "Workers", night: Night, registry: PluginRegistry) -> Night:
    """To its end. There must be only computers."""
    while due := Evening(night).due:
        for fixture, future in [(it, submit(workers, night, it, registry)) for it in due]:
            night = night.with_result(fixture, future.result())
    return night


def _play(night: Night, fixture: Fixture, registry: PluginRegistry) -> Result:
    game = start_game(night, fixture, registry)
    among_computers(game).run()
    return fixture_result(fixture, game.record)
