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
    contest = _Contest(preset, registry, seeds)
    try:
        samples = [contest.novice_game(seed) for seed in range(min(seeds, 2) + 1)]
        by_rounds = all(_is_won_by_its_rounds(game.record) for game in samples)
        if by_rounds and all(_is_ordinary(game) for game in samples):
            return None
        if by_rounds and contest.club_leads(contest.round_results()):
            return None
        # Where all play together, fewer points may be better, and only the game's result can show that.
        if not by_rounds or _is_cooperative(samples[0].state):
            by_rounds = False
            contest.club_leads(contest.game_results())
    except _OutOfTimeError:
        if len(contest.results) < _LEAST_TRIALS and sum(contest.results) <= 0:
            return "its games take too long"
    results = contest.results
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
    """A `_Contest` plays one game at its usual number of seats, with `club` on some sides.

    A result is 1 for a round or a game in which `club` did better, -1 for worse, and otherwise 0.
    """

    def __init__(self, preset: Preset, registry: PluginRegistry, seeds: int) -> None:
        self._preset, self._registry, self._seeds = preset, registry, seeds
        self._seats = next(iter(opening_states(preset, registry).values())).seats
        sides = sorted(set(self._seats.values()))
        self._even, self._odd = sides[::2], sides[1::2]  # where all play together, no side is odd
        self._deadline, self._club_shots = time.monotonic() + _MAX_SECONDS, 0
        self.results: list[int] = []

    def novice_game(self, seed: int) -> Game:
        """Play a game between novices, and return it."""
        return self._finished(self._start((), seed))

    def club_leads(self, trials: Iterator[list[int]]) -> bool:
        """Keep `results` from `trials` until the answer is plain, and return whether `club` is ahead."""
        self.results = []
        for results in trials:
            self.results += results
            has_had_its_shots = self._club_shots >= _SHOTS_PER_SEED * self._seeds
            enough = _FAIR_LEAD if has_had_its_shots else max(_PLAIN_LEAD, 2 * self._seeds)
            if not _HOPELESS_LEAD < sum(self.results) < enough or len(self.results) >= _MAX_TRIALS:
                break
        return sum(self.results) > 0

    def round_results(self) -> Iterator[list[int]]:
        """Yield, without end, the results of the next round of two games that have the same seed."""
        for seed in count():
            first, second = (self._round_points(game) for game in self._pair(seed))
            for one, other in zip(first, second, strict=False):
                if self._odd:
                    yield [self._even_does_better(one), -self._even_does_better(other)]
                else:
                    yield [_compare(self._standing(one), self._standing(other))]

    def game_results(self) -> Iterator[list[int]]:
        """Yield, without end, the results of two games that have the same seed."""
        for seed in count():
            one, other = (self._finished(game) for game in self._pair(seed))
            if self._odd:
                yield [self._even_wins(one), -self._even_wins(other)]
            else:
                yield [_compare(self._shared_result(one), self._shared_result(other))]

    def _pair(self, seed: int) -> tuple[Game, Game]:
        """Return two games with the levels swapped, so that luck and the first shot favour neither."""
        return self._start(self._even, seed), self._start(self._odd, seed)

    def _start(self, club_sides: Collection[int], seed: int) -> Game:
        """Return a new game with `club` on these sides, and `novice` on the others."""
        levels = ["club" if side in club_sides else "novice" for side in self._seats.values()]
        return Game.start(self._preset, self._registry, [Player(level) for level in levels], seed)

    def _round_points(self, game: Game) -> Iterator[tuple[int, ...]]:
        """Play `game`, and yield each round's points as it ends, or just zeros if it has no rounds."""
        loop, rounds = all_computer_loop(game), 0
        while not game.record.over and len(game.record.entries) < MAX_STEPS:
            if time.monotonic() > self._deadline:
                raise _OutOfTimeError
            entry = loop.advance()
            if entry and isinstance(entry.outcome, ShotOutcome):
                self._club_shots += game.record.players[entry.outcome.seat].level == "club"
            yield from (scored.points for scored in game.state.rounds[rounds:])
            rounds = len(game.state.rounds)
        if not rounds:
            yield (0,) * game.state.sides

    def _finished(self, game: Game) -> Game:
        """Play `game` to its end, and return it."""
        list(self._round_points(game))
        return game

    def _even_does_better(self, points: Sequence[int]) -> int:
        """Return the result of a round with these `points` for the even sides, by each half's mean."""
        even, odd = ([fmean(points[side] for side in sides)] for sides in (self._even, self._odd))
        return _compare(even, odd)

    def _even_wins(self, game: Game) -> int:
        """Return the result of a finished game for the even sides."""
        winner = game.record.over.winner if game.record.over else None
        return (winner in self._even) - (winner in self._odd)

    def _standing(self, points: Sequence[int]) -> list[float]:
        """Return the lead in `points` of the one side on which everyone plays, as a list to compare."""
        return [lead_over_others(points, self._even[0])]

    def _shared_result(self, game: Game) -> list[float]:
        """Return how well everyone did together: whether they won, and the game's own rank or the score."""
        over = game.record.over
        rank = over.challenge.rank if over and over.challenge else self._standing(game.state.score)
        return [self._even_wins(game), *rank]


def _compare(club: list[float], novice: list[float]) -> int:
    """Return 1 if the figures of `club` rank higher, -1 if those of `novice` do, and 0 if they are equal."""
    return (club > novice) - (club < novice)
