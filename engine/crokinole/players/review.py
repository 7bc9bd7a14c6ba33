"""This module reviews a game: it finds the shots that cost a person most, and says why."""

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean
from typing import Final, Literal, NamedTuple

import msgspec

from crokinole.play.record import Entry, Record
from crokinole.play.remarks import is_aimed_at_hole
from crokinole.play.shooting import Flick, preview_motion
from crokinole.players.chances import WinChances
from crokinole.players.coach import Hint, assess_shot, position_for_coaching
from crokinole.players.evaluation import Evaluator
from crokinole.players.position import Position
from crokinole.players.sampling import Sample
from crokinole.players.search import Search
from crokinole.players.shot_names import MISS, OPEN_TWENTY
from crokinole.rules.effects import first_struck
from crokinole.rules.referee import Referee
from crokinole.shots import aim_at, normalise_angle, start_point
from crokinole.steps import Pick, ShotOutcome

_MISTAKES_SHOWN: Final = 3
_SHOTS_REVIEWED: Final = 10  # how many shots of a game are searched
_REVIEW_BUDGET: Final = 300
_SAME_AIM: Final = 12.0  # degrees
_SAMPLES: Final = 100
_NOISE: Final = 1.0  # tally points; about the error in the mean of a shot's samples


class Mistake(msgspec.Struct, frozen=True):
    """A `Mistake` is the shot at one `step` of a record, which fell `cost` short of what `better` averages.

    The cost is in the game's own points if `in_points` is true, and otherwise in those of `weigh_position`.
    `fault` is "choice" if another shot was needed, and "stroke" if `better` is the shot that was meant.
    `meant` is the name of the shot that was meant, and `meant_kind` is the id of that name. `wins` is the
    chance of winning the round after the shot that was played.
    """

    step: int
    cost: float
    better: Hint
    fault: Literal["choice", "stroke"] = "choice"
    meant: str = ""
    wins: float | None = None
    in_points: bool = True
    meant_kind: str = MISS


class PlayedShot(NamedTuple):
    """A `PlayedShot` is one shot of a record, with the position that it was played from."""

    step: int
    position: Position
    entry: Entry


def shots_played_by(record: Record, seats: Collection[str]) -> list[PlayedShot]:
    """Return every shot of a record that was played from one of these seats."""
    shots = []
    for step, entry in enumerate(record.entries):
        if isinstance(entry.outcome, ShotOutcome) and entry.outcome.seat in seats:
            position = position_for_coaching(record, record.before(step), entry.asked, entry.outcome.seat)
            shots.append(PlayedShot(step, position, entry))
    return shots


def shots_to_review(referee: Referee, shots: Sequence[PlayedShot]) -> list[PlayedShot]:
    """Return the few shots after which their side's expected points fell most. This needs no search."""

    def change_in_points(played: PlayedShot) -> float:
        expected_points = Evaluator(referee, played.position).expected_points
        return expected_points(played.entry.state) - expected_points(played.position.state)

    return sorted(shots, key=change_in_points)[:_SHOTS_REVIEWED]


def find_mistake(referee: Referee, played: PlayedShot) -> Mistake | None:
    """Return what a shot cost and why, or None if it did as well as the best shot would on average."""
    position, entry, outcome = played.position, played.entry, played.entry.outcome
    assert isinstance(outcome, ShotOutcome)
    search = Search(referee, position)
    better, better_samples = _assess_shot(referee, search, position, search.best(_REVIEW_BUDGET))
    best_value, played_value = _mean_value(better_samples), search.evaluator.evaluate(entry.state).value
    expected_points = search.evaluator.expected_points
    cost = fmean(expected_points(sample.after) for sample in better_samples) - expected_points(entry.state)
    # Giving up points to make sure of the game is no mistake.
    if cost <= 0 or best_value - played_value <= _NOISE:
        return None
    flick = Flick(Pick(outcome.seat, outcome.disc), entry.stroke.meant if entry.stroke else outcome.shot)
    meant, meant_samples = _assess_shot(referee, search, position, flick)
    meant_value = _mean_value(meant_samples)
    fault: Literal["choice", "stroke"] = "stroke"
    if _was_trying_best_shot(position, entry, meant, better):
        meant = better
    elif meant.kind != MISS and meant_value - played_value > best_value - meant_value:
        better = meant  # the stroke lost more than the choice did
    else:
        fault = "choice"
    chances = WinChances(referee, position)
    wins = chances.chance_in(entry.state) if chances.can_forecast else None
    in_points = referee.weigh(position.state, position.side) is None
    return Mistake(played.step, cost, better, fault, meant.name, wins, in_points, meant.kind)


def costliest_mistakes(mistakes: Iterable[Mistake | None]) -> list[Mistake]:
    """Return the three mistakes that cost most, the costliest first, leaving out each None."""
    ranked = sorted(filter(None, mistakes), key=lambda mistake: (-mistake.cost, mistake.step))
    return ranked[:_MISTAKES_SHOWN]


def _was_trying_best_shot(position: Position, entry: Entry, meant: Hint, best: Hint) -> bool:
    """Return whether the player was trying the best shot, however badly they lined it up or struck it."""
    if best.kind == OPEN_TWENTY:
        return is_aimed_at_hole(entry)
    target, shot = first_struck(_perfect_outcome(position, best.flick)), meant.flick.shot
    if meant.kind != MISS or not isinstance(target, int):
        return meant.kind == best.kind and first_struck(_perfect_outcome(position, meant.flick)) == target
    disc = position.state.discs[target]
    start = start_point(position.seat, shot.along, shot.depth, position.state.board)
    return abs(normalise_angle(aim_at(start, (disc.x, disc.y)) - shot.aim)) < _SAME_AIM


def _perfect_outcome(position: Position, flick: Flick) -> ShotOutcome:
    """Simulate `flick` with no error, and return its outcome with the motion traced."""
    motion = preview_motion(position.state, flick, position.physics)
    return ShotOutcome(flick.pick.seat, flick.pick.disc, flick.shot, motion)


def _mean_value(samples: list[Sample]) -> float:
    """Return the mean value of a shot's samples."""
    return fmean(sample.evaluation.value for sample in samples)


def _assess_shot(
    referee: Referee, search: Search, position: Position, flick: Flick
) -> tuple[Hint, list[Sample]]:
    """Return the coach's view of `flick`, and samples of it."""
    return assess_shot(referee, position, flick), search.fresh_samples(flick, _SAMPLES)
