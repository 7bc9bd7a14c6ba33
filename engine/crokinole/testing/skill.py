"""This module finds out whether the computer's `club` level plays a game better than its `novice` level.

The two levels play the same seeds from both sides, and stop as soon as the answer is plain.
"""

import time
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from statistics import fmean
from typing import Final, NamedTuple

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.play.game import Game
from crokinole.play.record import Player, Record
from crokinole.players.computer import all_computer_loop
from crokinole.players.round_value import lead_over_others
from crokinole.rules.rings import disc_value
from crokinole.state import State
from crokinole.steps import ShotOutcome

MAX_STEPS: Final = 2_000
_GUIDING_HOOKS: Final = ("weigh_position", "count_board", "value_disc", "judge_shot", "limit_shot")
_PLAIN_LEAD: Final = 4  # in trials won, with which `club` passes at once
_FAIR_LEAD: Final = 2  # with which it passes once it has had its shots
_SHOTS_PER_SEED: Final = 20
_HOPELESS_LEAD: Final = -6
_MAX_TRIALS: Final = 24
_LEAST_TRIALS: Final = 8  # on which a warning may rest
_WIN: Final = 1e9  # more than any score
_MAX_SECONDS: Final = 120.0  # well within the time that `plugins check` allows for one check


class Caution(NamedTuple):
    """A `Caution` is what a check found that is no fault, but that the plugin's author should know."""

    text: str


class _OutOfTimeError(Exception):
    """`_OutOfTimeError` stops a comparison that has run for too long."""


def compare_levels(preset: Preset, registry: PluginRegistry, seeds: int) -> Caution | str | None:
    """Return a caution if `club` does no better than `novice` at the game of `preset`, and otherwise None.

    If the game is too slow to tell, return that as a reason. More `seeds` ask for more evidence.
    """
    contest = _Contest(preset, registry)
    results: list[int] = []
    try:
        samples = [contest.novice_game(seed) for seed in range(min(seeds, 2) + 1)]
        by_rounds = all(_is_won_by_its_rounds(game.record) for game in samples)
        if by_rounds and all(_is_ordinary(game) for game in samples):
            return None
        for trials in contest.results(by_rounds):
            results += trials
            has_had_its_shots = contest.club_shots >= _SHOTS_PER_SEED * seeds
            if sum(results) >= (_FAIR_LEAD if has_had_its_shots else max(_PLAIN_LEAD, 2 * seeds)):
                return None
            if sum(results) <= _HOPELESS_LEAD or len(results) >= _MAX_TRIALS:
                break
    except _OutOfTimeError:
        if len(results) < _LEAST_TRIALS and sum(results) <= 0:
            return "its games take too long"
    if sum(results) > 0:
        return None
    return Caution(
        f"club is no better than novice: of {len(results)} {'rounds' if by_rounds else 'games'}, it did "
        f"better in {results.count(1)} and worse in {results.count(-1)}. Unless the game is one of luck, "
        "tell the computer what a good position is with weigh_position, or mend that hook if you have it"
    )


def _is_won_by_its_rounds(record: Record) -> bool:
    """Return whether a finished game had rounds, and went to the side that they gave the most points."""
    state = record.before(len(record.entries))
    if not (state.rounds and record.over):
        return False
    return _is_cooperative(state) or state.leader in (None, record.over.winner)


def _is_ordinary(game: Game) -> bool:
    """Return whether a finished game was played and counted as the game that the levels were measured on."""
    record = game.record
    if game.referee.has_hook(*_GUIDING_HOOKS) or _is_cooperative(game.state):
        return False
    for step, entry in enumerate(record.entries):
        before = record.before(step)
        for scored in entry.state.rounds[len(before.rounds) :]:
            values = [(disc.side, disc_value(disc, before.rules, before.board)) for disc in before.discs]
            tally = tuple(
                sum(value for owner, value in values if owner == side) for side in range(before.sides)
            )
            leaders = [side for side in range(before.sides) if tally[side] == max(tally)]
            if scored.tally != tally or not any(tally):
                return False
            if len(leaders) == 1 and scored.points[leaders[0]] <= min(scored.points):
                return False
    return True


def _is_cooperative(state: State) -> bool:
    """Return whether every seat is on one side, as in a solitaire."""
    return len(set(state.seats.values())) == 1


class _Contest:
    """A `_Contest` plays one game at its usual number of seats, with `club` on some sides."""

    def __init__(self, preset: Preset, registry: PluginRegistry) -> None:
        self._preset, self._registry = preset, registry
        self._opening = next(iter(opening_states(preset, registry).values()))
        self._deadline = time.monotonic() + _MAX_SECONDS
        self.club_shots = 0

    def novice_game(self, seed: int) -> Game:
        """Play a game between novices, and return it."""
        game = self._start((), seed)
        for _ in self._scores(game, by_rounds=False):
            pass
        return game

    def results(self, by_rounds: bool) -> Iterator[list[int]]:
        """Yield, without end, 1 for each round or game in which `club` did better, -1 for worse, or else 0.

        Each list is from two games of one seed, so that the luck and the first shot favour neither level.
        """
        sides = sorted(set(self._opening.seats.values()))
        even, odd = sides[::2], sides[1::2]
        for seed in count():
            first, second = (self._scores(self._start(club, seed), by_rounds) for club in (even, odd))
            for one, other in zip(first, second, strict=False):
                if odd:
                    yield [
                        _compare(_mean(one, even), _mean(one, odd)),
                        _compare(_mean(other, odd), _mean(other, even)),
                    ]
                else:
                    yield [_compare(lead_over_others(one, sides[0]), lead_over_others(other, sides[0]))]

    def _start(self, club_sides: Collection[int], seed: int) -> Game:
        """Return a new game with `club` on these sides, and `novice` on the others."""
        levels = ["club" if side in club_sides else "novice" for side in self._opening.seats.values()]
        return Game.start(self._preset, self._registry, [Player(level) for level in levels], seed)

    def _scores(self, game: Game, by_rounds: bool) -> Iterator[Sequence[float]]:
        """Play `game`, and yield what each side gets from each round, or else from the whole game."""
        loop, rounds = all_computer_loop(game), 0
        while not game.record.over and len(game.record.entries) < MAX_STEPS:
            if time.monotonic() > self._deadline:
                raise _OutOfTimeError
            entry = loop.advance()
            if entry and isinstance(entry.outcome, ShotOutcome):
                self.club_shots += game.record.players[entry.outcome.seat].level == "club"
            if by_rounds:
                yield from (scored.points for scored in game.state.rounds[rounds:])
                rounds = len(game.state.rounds)
        if not rounds:
            winner = game.record.over.winner if game.record.over else None
            score = game.state.score if _is_cooperative(game.state) else (0,) * game.state.sides
            yield [points + _WIN * (side == winner) for side, points in enumerate(score)]


def _mean(points: Sequence[float], sides: Sequence[int]) -> float:
    """Return the mean of the `points` of these `sides`."""
    return fmean(points[side] for side in sides)


def _compare(club: float, novice: float) -> int:
    """Return 1 if the figure of `club` is the higher, -1 if that of `novice` is, and 0 if they are equal."""
    return (club > novice) - (club < novice)
