"""This module judges a try at a position in which a person once made a mistake.

A try makes the puzzle if it was a sound shot to choose, and also came off. Both are measured by what the game
rewards, against the coach's shot in the same hand, so any shot that is as good will do.
"""

from collections.abc import Callable
from statistics import fmean, median
from typing import Final, Literal, NamedTuple, TypeVar

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.play.record import Entry
from crokinole.play.shooting import Flick, preview_motion
from crokinole.players.coach import Hint, assess_shot, find_hint
from crokinole.players.position import Position
from crokinole.players.sampling import Sample
from crokinole.players.search import Search
from crokinole.rules.effects import first_struck
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Pick, ShotOutcome

_Result = TypeVar("_Result")
_SAMPLES: Final = 60
_NOISE: Final = 1.5  # tally points, by which the means of two equally good shots may differ
_SHARE_FORGIVEN: Final = 0.25  # of what the mistake cost
_LEAST_COST: Final = 3.0  # tally points; with less, a better try could not be told from the old one
_LEAST_REACH: Final = 0.25  # the share of the coach's tries that must come off, for a puzzle to be fair
_ROUGH_LINE_UP: Final = 0.5  # the coach's idea, lined up by eye, must come off this share as often

Grade = Literal["made", "lucky", "missed", "weaker"]
"""A `Grade` says whether a try was sound and came off: both, the second only, the first only, or neither."""


class Standard(NamedTuple):
    """A `Standard` is what tries at one puzzle are measured against. Its values are the search's."""

    best: Hint
    least_mean: float  # that a sound shot averages
    least_result: float  # that a shot which comes off is worth
    reach: float  # the share of the coach's tries that come off
    cost: float  # of the mistake


class Verdict(NamedTuple):
    """A `Verdict` is the grade of one try, with the coach's view of the shot that was `meant`."""

    grade: Grade
    meant: Hint
    is_coachs_idea: bool  # whether, struck perfectly, it first meets what the coach's shot does


def standard_for(referee: Referee, position: Position, then: State, best: Hint | None = None) -> Standard:
    """Return the standard for tries at `position`, where the mistake led to the state `then`.

    It is set by the shot `best`, or else by the coach's hint.
    """
    best, search = best or find_hint(referee, position), Search(referee, position)
    samples = search.fresh_samples(best.flick, _SAMPLES)
    values = [sample.evaluation.value for sample in samples]
    mean, value_then = fmean(values), search.evaluator.evaluate(then).value
    least_mean = mean - max(_NOISE, _SHARE_FORGIVEN * (mean - value_then))
    # A rare 20 lifts the mean above the coach's usual result, which will do if it mends most of the mistake.
    least_result = min(least_mean, max(median(values) - _NOISE, (mean + value_then) / 2))
    reach = _share_reaching(samples, least_result)
    return Standard(best, least_mean, least_result, reach, mean - value_then)


def is_fair_puzzle(standard: Standard) -> bool:
    """Return whether a mistake cost enough to be mended, by a shot that comes off often enough."""
    return standard.cost >= _LEAST_COST and standard.reach >= _LEAST_REACH


def judge_try(referee: Referee, position: Position, standard: Standard, entry: Entry) -> Verdict:
    """Return the verdict on the shot in `entry`, which was played from `position`."""
    outcome, search, best = entry.outcome, Search(referee, position), standard.best
    assert isinstance(outcome, ShotOutcome)
    assert entry.ruling
    flick = Flick(Pick(outcome.seat, outcome.disc), entry.stroke.meant if entry.stroke else outcome.shot)
    meant, samples = assess_shot(referee, position, flick), search.fresh_samples(flick, _SAMPLES)
    is_coachs_idea = _first_met(position, flick) == _first_met(position, best.flick)
    # In some positions the best that can be done is to give the disc up, and a foul is then no failure.
    may_foul = best.valid < 0.5
    is_sound = (may_foul or meant.valid >= 0.5) and (
        fmean(sample.evaluation.value for sample in samples) >= standard.least_mean
        or (
            is_coachs_idea
            and _share_reaching(samples, standard.least_result) >= _ROUGH_LINE_UP * standard.reach
        )
    )
    result = search.evaluator.evaluate(entry.state).value
    if (may_foul or entry.ruling.valid) and result >= standard.least_result:
        return Verdict("made" if is_sound else "lucky", meant, is_coachs_idea)
    return Verdict("missed" if is_sound else "weaker", meant, is_coachs_idea)


def by_rules(preset: Preset, job: Callable[[Referee], _Result], registry: PluginRegistry) -> _Result:
    """Call `job` with a referee for `preset`, as a worker does with the functions above."""
    return job(referee_for(preset, registry))


def _share_reaching(samples: list[Sample], least: float) -> float:
    """Return the share of a shot's samples that are worth at least `least`."""
    return fmean(sample.evaluation.value >= least for sample in samples)


def _first_met(position: Position, flick: Flick) -> int | str | None:
    """Return what the disc of `flick` meets first when it is struck perfectly, as `first_struck` names it."""
    motion = preview_motion(position.state, flick, position.physics)
    return first_struck(ShotOutcome(flick.pick.seat, flick.pick.disc, flick.shot, motion))
