"""The coach: the best shot for a person now, and afterwards the shots that cost most."""

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from crokinole.motion import Motion
from crokinole.play.record import Record
from crokinole.play.shooting import Flick, preview
from crokinole.players.evaluation import Evaluator
from crokinole.players.levels import PERSON
from crokinole.players.position import Position
from crokinole.players.search import Search, Try
from crokinole.rules.effects import effects
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import ShotOutcome

LAPSES: Final = 3
SUSPECTS: Final = 10  # the shots of a game that are searched
_HINT_BUDGET: Final = 600
_REVIEW_BUDGET: Final = 300
_CHECKS: Final = 100
_LEAST_COST: Final = 1.0  # tally points, about the noise in an average of so many checks


class Hint(msgspec.Struct, frozen=True):
    """The best `flick`, and its traced `motion` when it is played perfectly.

    `valid` and `twenty` are its chances, from 0 to 1, of being valid and of earning a 20.
    """

    flick: Flick
    valid: float
    twenty: float
    motion: Motion


class Lapse(msgspec.Struct, frozen=True):
    """The shot at that `step` of the record fell `cost` tally points short of what `better` averages."""

    step: int
    cost: float
    better: Hint


class Played(NamedTuple):
    step: int
    position: Position
    after: State


def as_pupil(position: Position) -> Position:
    return replace(position, hands={**position.hands, position.seat: PERSON})


def hint_in(referee: Referee, position: Position) -> Hint:
    return _advice(Search(referee, position), position, _HINT_BUDGET)[0]


def shots_by(record: Record, seats: Collection[str]) -> list[Played]:
    return [
        Played(step, as_pupil(Position.of(record, record.before(step), it.asked, it.outcome.seat)), it.state)
        for step, it in enumerate(record.entries)
        if isinstance(it.outcome, ShotOutcome) and it.outcome.seat in seats
    ]


def suspects(referee: Referee, shots: Sequence[Played]) -> list[Played]:
    """The shots after which their side's forecast fell most. It takes no search to find them."""

    def change(played: Played) -> float:
        evaluator = Evaluator(referee, played.position)
        return evaluator.evaluate(played.after).lead - evaluator.evaluate(played.position.state).lead

    return sorted(shots, key=change)[:SUSPECTS]


def lapse_in(referee: Referee, played: Played) -> Lapse | None:
    """What a shot cost, unless it did as well as the best one would on average."""
    search = Search(referee, played.position)
    better, tries = _advice(search, played.position, _REVIEW_BUDGET)
    got = search.evaluator.evaluate(played.after)
    cost = fmean(it.evaluation.lead for it in tries) - got.lead
    # Giving up points to make sure of the round is no lapse.
    worse = fmean(it.evaluation.value for it in tries) > got.value
    return Lapse(played.step, cost, better) if worse and cost > _LEAST_COST else None


def costliest(lapses: Iterable[Lapse | None]) -> list[Lapse]:
    return sorted(filter(None, lapses), key=lambda lapse: (-lapse.cost, lapse.step))[:LAPSES]


def _advice(search: Search, position: Position, budget: int) -> tuple[Hint, list[Try]]:
    flick = search.best(budget)
    tries = search.check(flick, _CHECKS)
    motion = preview(position.state, flick, position.physics)
    rulings = [(it, search.ruling(it)) for it in tries]
    valid = [effects(position.state, it.outcome, ruling, it.after) for it, ruling in rulings if ruling.valid]
    twenties = sum(it.twenties(position.side) > 0 for it in valid)
    return Hint(flick, len(valid) / len(tries), twenties / len(tries), motion), tries
