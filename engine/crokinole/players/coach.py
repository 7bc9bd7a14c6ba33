"""The coach: the best shot for a person now, and afterwards the shots that cost most."""

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from crokinole.match import Flick, lifted_to
from crokinole.motion import Motion
from crokinole.physics import simulate
from crokinole.players.levels import PERSON
from crokinole.players.position import Position
from crokinole.players.search import Search, Try
from crokinole.players.worth import Appraiser
from crokinole.record import Record
from crokinole.referee import Referee
from crokinole.shots import launch
from crokinole.state import State
from crokinole.steps import ShotOutcome

LAPSES: Final = 3
SUSPECTS: Final = 10  # the shots of a game that are searched
_HINT_BUDGET: Final = 600
_REVIEW_BUDGET: Final = 300
_CHECKS: Final = 100
_TRIFLE: Final = 1.0  # tally points, about the noise in an average of so many checks


class Hint(msgspec.Struct, frozen=True):
    """A shot, its chances in a club player's hand, and its traced motion when played perfectly."""

    flick: Flick
    valid: float
    twenty: float
    motion: Motion


class Lapse(msgspec.Struct, frozen=True):
    """The shot at `record.entries[step]` fell `cost` tally points short of what `better` averages."""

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
    """The shots after which their side's outlook fell most. It takes no search to find them."""

    def change(played: Played) -> float:
        appraiser = Appraiser(referee, played.position)
        return appraiser.worth(played.after).lead - appraiser.worth(played.position.state).lead

    return sorted(shots, key=change)[:SUSPECTS]


def lapse_in(referee: Referee, played: Played) -> Lapse | None:
    """What a shot cost, unless it did as well as the best one would on average."""
    search = Search(referee, played.position)
    better, tries = _advice(search, played.position, _REVIEW_BUDGET)
    got = search.appraiser.worth(played.after)
    cost = fmean(it.worth.lead for it in tries) - got.lead
    # Giving up points to make sure of the round is no lapse.
    worse = fmean(it.worth.value for it in tries) > got.value
    return Lapse(played.step, cost, better) if worse and cost > _TRIFLE else None


def costliest(lapses: Iterable[Lapse | None]) -> list[Lapse]:
    return sorted(filter(None, lapses), key=lambda lapse: (-lapse.cost, lapse.step))[:LAPSES]


def _advice(search: Search, position: Position, budget: int) -> tuple[Hint, list[Try]]:
    flick = search.best(budget)
    tries = search.check(flick, _CHECKS)
    perfect = launch(flick.pick.seat, flick.pick.disc, flick.shot)
    discs = lifted_to((perfect.x, perfect.y), position.state, perfect.disc)
    motion = simulate(discs, perfect, position.physics, trace=True)
    valid = [it for it in tries if search.valid(it)]
    twenties = sum(
        any(disc.place == "hole" and disc.side == position.side for disc in it.outcome.motion.rest)
        for it in valid
    )
    return Hint(flick, len(valid) / len(tries), twenties / len(tries), motion), tries
