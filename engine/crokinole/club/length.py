"""This module says how long a club night would be: its rounds and games, and about how many minutes."""

from collections.abc import Sequence
from math import ceil
from typing import Final, NamedTuple

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.nights.pairings import cut_into_groups, deal_pools, rounds_to_meet_all
from crokinole.nights.programme import Entrant, Programme
from crokinole.play.game import Game
from crokinole.play.loop import seats_asked
from crokinole.play.record import Player
from crokinole.players.computer import computer_move

# A guess at a club's pace. It makes a game of 64 shots take about ten minutes.
_SECONDS_A_SHOT: Final = 8
_MINUTES_BETWEEN_GAMES: Final = 1.5
_MOST_STEPS: Final = 400  # of the trial game, so that a very long one does not hold up the window


class Length(NamedTuple):
    """A `Length` is the size of a club night, with every playoff game needed and no shoot-out."""

    rounds: int
    games: int


def length_of(programme: Programme, entrants: int) -> Length:
    """Return the rounds and games of a night with this programme and so many entrants."""
    tables = programme.tables or entrants
    pools = [len(pool) for pool in deal_pools(range(entrants), programme.pools)]
    stages = [_games_by_turn(pools, programme.games)]
    if programme.pairing == "swiss":  # no game can begin before all those of the last draw are over
        stages = [[games] for games in stages[0]]
    if programme.regroup:
        stages.append(_games_by_turn([*map(len, cut_into_groups(range(entrants), programme.regroup))], 0))
    ties = programme.playoff // 2
    while ties:
        stages.append([ties + (ties == 1 and programme.third_place)] * programme.best_of)
        ties //= 2
    rounds = sum(max(len(stage), ceil(sum(stage) / tables)) for stage in stages)
    return Length(rounds, sum(map(sum, stages)))


def _games_by_turn(sizes: Sequence[int], games_each: int) -> list[int]:
    """Return how many games there are in pools of these sizes each time that everybody plays or has a bye."""
    turns = [games_each or rounds_to_meet_all(size) for size in sizes]
    return [
        sum(size // 2 for size, own in zip(sizes, turns, strict=True) if turn < own)
        for turn in range(max(turns))
    ]


def minutes_a_game(preset: Preset, in_pairs: bool, registry: PluginRegistry) -> float:
    """Return about how long people take over one game, from the shots of a trial game between novices."""
    game = Game.start(preset, registry, [Player("novice")] * (4 if in_pairs else 2), seed=1)
    while not game.record.over and len(game.record.entries) < _MOST_STEPS:
        seats = seats_asked(game.step)
        game.play(computer_move(game, seats[0]) if seats else None)
    shots = sum(entry.ruling is not None for entry in game.record.entries)
    return shots * _SECONDS_A_SHOT / 60 + _MINUTES_BETWEEN_GAMES


def minutes_in_all(programme: Programme, entrants: Sequence[Entrant], game_minutes: float) -> float:
    """Return about how long a night takes. On wood a round's games go on together, and on screen in turn."""
    length, count = length_of(programme, len(entrants)), len(entrants)
    if programme.played_on == "wood":
        return length.rounds * game_minutes
    computers = sum(entrant.is_computer for entrant in entrants)
    share_with_a_person = 1 - computers * (computers - 1) / (count * (count - 1))
    return length.games * share_with_a_person * game_minutes
