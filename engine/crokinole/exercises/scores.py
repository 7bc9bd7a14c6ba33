"""This module makes up the rounds that bring a game to a given score, by the game's own scoring."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from crokinole.errors import Refused
from crokinole.messages import msg
from crokinole.rules.round_play import RoundPlay
from crokinole.state import Round, State

_MOST_ROUNDS: Final = 2_000
_MOST_DEAD_ENDS: Final = 60  # a score that can be reached is found long before that


class WouldBeOver(Refused):
    """`WouldBeOver` is raised for a score at which, or before which, the game ends."""


def rounds_to(score: Sequence[int], opening: State, rules: RoundPlay) -> tuple[Round, ...]:
    """Return rounds after which a game that began at `opening` stands at `score`, and goes on.

    Raise Refused, saying why, if there are none.
    """
    score, written = tuple(score), "–".join(map(str, score))
    earned = [points - start for points, start in zip(score, opening.score, strict=True)]
    if min(earned) < 0:
        start = "–".join(map(str, opening.score))
        raise Refused(
            msg("This game begins at {start}, so it cannot stand at {score}.", start=start, score=written)
        )
    tallies = [_tallies(opening, side) for side in range(opening.sides)]
    waiting = [opening] if _comes_in_steps(earned, opening, tallies, rules) else []
    seen, ends, dead_ends = set[tuple[int, ...]](), False, 0
    while waiting and len(seen) < _MOST_ROUNDS and dead_ends < _MOST_DEAD_ENDS:
        state = waiting.pop()
        if state.rounds and rules.is_over(state):
            ends, dead_ends = True, dead_ends + 1
        elif state.score == score:
            return state.rounds
        elif state.score not in seen:
            seen.add(state.score)
            lacking = [wanted - points for wanted, points in zip(score, state.score, strict=True)]
            if not (following := _next_rounds(lacking, tallies, rules)):
                dead_ends += 1
            waiting += [replace(state, rounds=(*state.rounds, one)) for one in following]
    in_one_round = replace(opening, rounds=(Round(score, score),), head_start=())
    if ends and (rules.is_over(in_one_round) or _can_add_up(earned, tallies, rules)):
        raise WouldBeOver(msg("At {score}, this game would be over.", score=written))
    raise Refused(msg("No rounds of this game add up to {score}.", score=written))


def _comes_in_steps(lacking: list[int], opening: State, tallies: list[list[int]], rules: RoundPlay) -> bool:
    """Return whether the `lacking` points are multiples of the step that points come in, such as fives."""
    one_disc = [(value, *[0] * (opening.sides - 1)) for value in opening.rules.ring_values]
    probes = (*one_disc, *_likely_tallies(lacking, tallies))
    step = math.gcd(*(points for tally in probes for points in rules.points(tally)))
    return not (step and any(lack % step for lack in lacking))


def _can_add_up(lacking: list[int], tallies: list[list[int]], rules: RoundPlay) -> bool:
    """Return whether the biggest rounds earn the `lacking` points, were the game not to end."""
    for _ in range(_MOST_ROUNDS):
        if not (rounds := _next_rounds(lacking, tallies, rules)):
            break
        lacking = [lack - points for lack, points in zip(lacking, rounds[-1].points, strict=True)]
    return not any(lacking)


def _tallies(opening: State, side: int) -> list[int]:
    """Return every tally that a side's discs can count in a round, in rising order."""
    tallies = {0}
    for _ in opening.discs_at("hand", side):
        tallies |= {tally + value for tally in tallies for value in opening.rules.ring_values}
    return sorted(tallies)


def _next_rounds(lacking: list[int], tallies: list[list[int]], rules: RoundPlay) -> list[Round]:
    """Return rounds that earn some of the `lacking` points and no more. The one that does most is last."""
    rounds: dict[tuple[int, ...], Round] = {}
    for tally in _likely_tallies(lacking, tallies):
        points = tuple(rules.points(tally))
        if any(points) and all(0 <= earned <= lack for earned, lack in zip(points, lacking, strict=True)):
            rounds.setdefault(points, Round(tally, points))

    def still_lacking(one: Round) -> int:
        return sum((lack - earned) ** 2 for lack, earned in zip(lacking, one.points, strict=True))

    return sorted(rounds.values(), key=still_lacking, reverse=True)


def _likely_tallies(lacking: list[int], tallies: list[list[int]]) -> Iterator[tuple[int, ...]]:
    """Yield the sides' tallies that are worth trying: the least ones, and those near what each side lacks."""
    choices = [
        sorted({*own[:2], *[tally for tally in own if tally <= lack][-2:]})
        for lack, own in zip(lacking, tallies, strict=True)
    ]
    yield from itertools.product(*choices)
    # Where a round earns the difference, some scores can be had only if the others count something too.
    for side, (lack, own) in enumerate(zip(lacking, tallies, strict=True)):
        if lack and (base := next((tally for tally in own if tally + lack in own), 0)):
            yield tuple(base + lack if other == side else base for other in range(len(lacking)))


def stepped_scores(state: State, opening: State, side: int, direction: int) -> Iterator[list[int]]:
    """Yield the scores to try, nearest first, for one step of a side's score in `direction`."""
    for step in range(1, max(*state.rules.ring_values, 2) + 1):
        score = list(state.score)
        score[side] += direction * step
        yield score
        for other in range(state.sides):
            if other != side and step == 1:
                # A tie is added or taken away by turns, so two steps leave the other side where it was.
                tie = -1 if (score[other] - opening.score[other]) % 2 else 1
                yield [points + tie if each == other else points for each, points in enumerate(score)]
