"""This module is the coach: it finds the best shot for a person."""

from statistics import fmean
from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.motion import Motion
from crokinole.play.record import Record
from crokinole.play.shooting import Flick, preview_motion
from crokinole.players.chances import RoundChances, WinChances
from crokinole.players.counting import counts_twenties
from crokinole.players.crew import Crew
from crokinole.players.levels import ASSUMED_LEVEL
from crokinole.players.position import Position
from crokinole.players.sampling import Sample
from crokinole.players.search import Search
from crokinole.players.shot_names import MISS, SHOT_NAMES, describe_shot
from crokinole.rules.effects import shot_effects
from crokinole.rules.referee import Referee
from crokinole.shots import Shot
from crokinole.state import State
from crokinole.steps import ShotOutcome, Step

_HINT_BUDGET: Final = 600
_SAMPLES: Final = 100  # from which a shot's chances are counted
_MAX_ALTERNATIVES: Final = 40  # shots that are looked through for one of another kind
_NOISE: Final = 1.0  # tally points; about the error in the mean of a shot's samples


class Hint(msgspec.Struct, frozen=True):
    """A `Hint` is the coach's best `flick`, with its traced `motion` when it is played perfectly.

    `name` is what players call the shot, `kind` is the id of that name, and `why` says what the shot is good
    for. `valid`, `twenty` and `wins` are this player's chances with it, from 0 to 1, of a valid shot, of a
    20, and of winning the round. `wins` is None in a game that cannot be forecast. `next_best` is the best
    shot of another kind, if there is one. `counts_twenty` is false in a game that gives nothing for a 20.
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
    counts_twenty: bool = True
    chances: RoundChances | None = None
    value: float = 0.0
    points: float = 0.0

    def ranked(self) -> list["Hint"]:
        """Return this hint and those that follow it, the best first."""
        return [self, *(self.next_best.ranked() if self.next_best else ())]

    @property
    def title(self) -> str:
        """Return what players call the hinted shot, as it is written in a heading."""
        return SHOT_NAMES[self.kind].title


def position_for_coaching(record: Record, state: State, step: Step, seat: str) -> Position:
    """Return the position of `seat` to search for a hint or a review, with each person's measured skill.

    If a computer has that seat, it is advised as if it were a club player.
    """
    position = Position.from_record(record, state, step, seat, use_form=True)
    if seat in record.people:
        return position
    return replace(position, levels={**position.levels, seat: ASSUMED_LEVEL})


def find_hint(referee: Referee, position: Position, crew: Crew | None = None) -> Hint:
    """Search `position`, and return a hint with the best shot and the best shot of another kind."""
    search = Search(referee, position, crew=crew)
    best, best_samples = _assess_shot(referee, search, position, search.best(_HINT_BUDGET))
    for flick in search.ranked_flicks()[:_MAX_ALTERNATIVES]:
        if not _look_different(flick.shot, best.flick.shot):
            continue
        kind, _ = describe_shot(referee, position.state, _perfect_outcome(position, flick))
        if kind in (best.kind, MISS):
            continue
        other, other_samples = _assess_shot(referee, search, position, flick)
        # These are more samples than the search could spare for one shot, so they decide which is better.
        if _mean_value(other_samples) > _mean_value(best_samples) + _NOISE:
            best, other = other, best
        return replace(best, next_best=other)
    return best


def assess_shot(referee: Referee, position: Position, flick: Flick, crew: Crew | None = None) -> Hint:
    """Return a hint with the name and the chances of any shot in `position`."""
    return _assess_shot(referee, Search(referee, position, crew=crew), position, flick)[0]


def _look_different(one: Shot, other: Shot) -> bool:
    """Return whether a player could tell two shots apart before playing them."""
    return (
        abs(one.along - other.along) > 5
        or abs(one.aim - other.aim) > 3
        or not 0.8 < one.speed / other.speed < 1.25
    )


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
    """Return a hint with the name and the chances of `flick`, and the samples that gave those chances."""
    samples, perfect = search.fresh_samples(flick, _SAMPLES), _perfect_outcome(position, flick)
    valid = twenties = 0
    for sample in samples:
        ruling = search.ruling(sample)
        if ruling.valid:
            valid += 1
            if shot_effects(position.state, sample.outcome, ruling, sample.after).twenties(position.side):
                twenties += 1
    chances = WinChances(referee, position)
    mean = (
        RoundChances.mean_of(chances.chances_in(one.after) for one in samples)
        if chances.can_forecast
        else None
    )
    wins = mean.win if mean else None
    points = fmean(search.evaluator.expected_points(sample.after) for sample in samples)
    kind, why = describe_shot(referee, position.state, perfect)
    name = SHOT_NAMES[kind].in_sentence
    hint = Hint(flick, valid / _SAMPLES, twenties / _SAMPLES, perfect.motion, name, why, wins, kind=kind)
    hint = replace(hint, chances=mean, value=_mean_value(samples), points=points)
    return replace(hint, counts_twenty=counts_twenties(referee, position.state, position.side)), samples
