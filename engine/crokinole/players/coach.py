"""The coach: the best shot for a person now, and afterwards the shots that cost most."""

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean
from typing import Final, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from crokinole.motion import Motion
from crokinole.play.record import Entry, Record
from crokinole.play.remarks import for_the_hole
from crokinole.play.shooting import Flick, preview
from crokinole.players.chances import Chances
from crokinole.players.evaluation import Evaluator
from crokinole.players.levels import PERSON
from crokinole.players.position import Position
from crokinole.players.search import Search
from crokinole.players.shot_names import MISS, OPEN_TWENTY, SHOT_NAMES, describe_shot
from crokinole.players.trials import Try
from crokinole.rules.effects import effects, first_struck
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, aim_at, half_turn, start_point
from crokinole.state import State
from crokinole.steps import Pick, ShotOutcome, Step

LAPSES: Final = 3
SUSPECTS: Final = 10  # the shots of a game that are searched
_HINT_BUDGET: Final = 600
_REVIEW_BUDGET: Final = 300
_CHECKS: Final = 100
_OTHERS: Final = 40  # shots that are looked through for one of another kind
_LEAST_COST: Final = 1.0  # tally points, about the noise in an average of so many checks
_SAME_LINE: Final = 12.0  # degrees


class Hint(msgspec.Struct, frozen=True):
    """The best `flick`, and its traced `motion` when it is played perfectly.

    `name` is what players call it, and `why` says what it is good for. `valid`, `twenty` and `wins` are its
    chances in this player's hand, from 0 to 1, of being valid, of earning a 20, and of winning the round. The
    last is None in a game that cannot be forecast. `next_best` is the best shot of another kind, if any.
    `kind` is the id of the name.
    """

    flick: Flick
    valid: float
    twenty: float
    motion: Motion
    name: str = ""
    why: str = ""
    wins: float | None = None
    next_best: "Hint | None" = None
    kind: str = MISS

    @property
    def title(self) -> str:
        """Return what players call the hinted shot, as it is written in a heading."""
        return SHOT_NAMES[self.kind].title


class Mistake(msgspec.Struct, frozen=True):
    """The shot at that `step` of the record fell `cost` short of what `better` averages.

    The cost is in the game's own points if `in_points`, and otherwise in those of its `weigh_position`.
    `fault` is "choice" if another shot was wanted, and "stroke" if `better` is the one that was meant.
    `meant` is the name of that one, and `wins` the chance of the round that the shot left.
    `meant_kind` is the id of that name.
    """

    step: int
    cost: float
    better: Hint
    fault: Literal["choice", "stroke"] = "choice"
    meant: str = ""
    wins: float | None = None
    in_points: bool = True
    meant_kind: str = MISS


class Played(NamedTuple):
    step: int
    position: Position
    entry: Entry


def pupil_in(record: Record, state: State, step: Step, seat: str) -> Position:
    """The position with the people's measured hands. A computer's seat is advised as a club player's."""
    position = Position.of(record, state, step, seat, measured=True)
    return position if seat in record.people else replace(position, hands={**position.hands, seat: PERSON})


def hint_in(referee: Referee, position: Position) -> Hint:
    search = Search(referee, position)
    best, tries = _weighed(referee, search, position, search.best(_HINT_BUDGET))
    for flick in search.considered()[:_OTHERS]:
        if _unlike(flick.shot, best.flick.shot) and describe_shot(
            referee, position.state, _perfect(position, flick)
        ).kind not in (best.kind, MISS):
            other, other_tries = _weighed(referee, search, position, flick)
            # These tries are more than the search could spare, so they have the last word.
            if _value(other_tries) > _value(tries) + _LEAST_COST:
                best, other = other, best
            return replace(best, next_best=other)
    return best


def shots_by(record: Record, seats: Collection[str]) -> list[Played]:
    return [
        Played(step, pupil_in(record, record.before(step), it.asked, it.outcome.seat), it)
        for step, it in enumerate(record.entries)
        if isinstance(it.outcome, ShotOutcome) and it.outcome.seat in seats
    ]


def suspects(referee: Referee, shots: Sequence[Played]) -> list[Played]:
    """The shots after which their side's prospects fell most. It takes no search to find them."""

    def change(played: Played) -> float:
        evaluator = Evaluator(referee, played.position)
        return evaluator.points(played.entry.state) - evaluator.points(played.position.state)

    return sorted(shots, key=change)[:SUSPECTS]


def lapse_in(referee: Referee, played: Played) -> Mistake | None:
    """What a shot cost, unless it did as well as the best one would on average."""
    position, entry, outcome = played.position, played.entry, played.entry.outcome
    assert isinstance(outcome, ShotOutcome)
    search = Search(referee, position)
    better, tries = _weighed(referee, search, position, search.best(_REVIEW_BUDGET))
    got, points = search.evaluator.evaluate(entry.state).value, search.evaluator.points
    cost = fmean(points(it.after) for it in tries) - points(entry.state)
    # Giving up points to make sure of the game is no lapse.
    if cost <= 0 or _value(tries) - got <= _LEAST_COST:
        return None
    flick = Flick(Pick(outcome.seat, outcome.disc), entry.stroke.meant if entry.stroke else outcome.shot)
    meant, meant_tries = _weighed(referee, search, position, flick)
    fault: Literal["choice", "stroke"] = "stroke"
    if _same_shot(position, entry, meant, better):
        meant = better
    elif meant.kind != MISS and _value(meant_tries) - got > _value(tries) - _value(meant_tries):
        better = meant
    else:
        fault = "choice"
    chances, weighed = Chances(referee, position), referee.weigh(position.state, position.side) is not None
    wins = chances.of(entry.state) if chances.known else None
    return Mistake(played.step, cost, better, fault, meant.name, wins, not weighed, meant.kind)


def costliest(lapses: Iterable[Mistake | None]) -> list[Mistake]:
    return sorted(filter(None, lapses), key=lambda lapse: (-lapse.cost, lapse.step))[:LAPSES]


def _same_shot(position: Position, entry: Entry, meant: Hint, best: Hint) -> bool:
    """Whether the player was trying the best shot, however badly they lined it up or struck it."""
    if best.kind == OPEN_TWENTY:
        return for_the_hole(entry)
    struck, shot = first_struck(_perfect(position, best.flick)), meant.flick.shot
    if meant.kind != MISS or not isinstance(struck, int):
        return meant.kind == best.kind and first_struck(_perfect(position, meant.flick)) == struck
    disc = position.state.discs[struck]
    start = start_point(position.seat, shot.along, shot.depth, position.state.board)
    return abs(half_turn(aim_at(start, (disc.x, disc.y)) - shot.aim)) < _SAME_LINE


def _unlike(one: Shot, other: Shot) -> bool:
    """Whether a player could tell them apart before playing them."""
    return (
        abs(one.along - other.along) > 5
        or abs(one.aim - other.aim) > 3
        or not 0.8 < one.speed / other.speed < 1.25
    )


def _perfect(position: Position, flick: Flick) -> ShotOutcome:
    motion = preview(position.state, flick, position.physics)
    return ShotOutcome(flick.pick.seat, flick.pick.disc, flick.shot, motion)


def _value(tries: list[Try]) -> float:
    return fmean(it.evaluation.value for it in tries)


def _weighed(referee: Referee, search: Search, position: Position, flick: Flick) -> tuple[Hint, list[Try]]:
    """A shot with its name and its chances, and the tries that gave those."""
    tries, perfect, chances = (
        search.check(flick, _CHECKS),
        _perfect(position, flick),
        Chances(referee, position),
    )
    rulings = [(it, search.ruling(it)) for it in tries]
    valid = [effects(position.state, it.outcome, ruling, it.after) for it, ruling in rulings if ruling.valid]
    twenties = sum(it.twenties(position.side) > 0 for it in valid)
    wins = fmean(chances.of(it.after) for it in tries) if chances.known else None
    kind, why = describe_shot(referee, position.state, perfect)
    name, count = SHOT_NAMES[kind].in_sentence, len(tries)
    return Hint(
        flick, len(valid) / count, twenties / count, perfect.motion, name, why, wins, kind=kind
    ), tries
