"""This module measures how often each computer level meets a drill's goal, and finds a shot to show."""

from random import Random
from typing import Final

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.exercises.attempts import step_to_shoot_last_disc
from crokinole.exercises.drills import Drill
from crokinole.exercises.goals import goal_shortfall
from crokinole.exercises.setup import Setup
from crokinole.play.record import Entry
from crokinole.play.shooting import preview_motion
from crokinole.players.evaluation import Evaluation
from crokinole.players.levels import ASSUMED_LEVEL, LEVELS, Level
from crokinole.players.position import Position
from crokinole.players.sampling import Objective
from crokinole.players.search import Search
from crokinole.state import State
from crokinole.steps import ShotOutcome

_SAMPLES: Final = 20  # of the shot that is chosen in each position
_DEMONSTRATION_BUDGET: Final = 600
_MAX_TRIED: Final = 60  # of the best shots, which are looked through for one that works when struck perfectly
_SUCCESS_VALUE: Final = 30.0  # on the scale of tally points, which the search is tuned for


def drill_rate(drill: Drill, level: str, seeds: range, registry: PluginRegistry) -> float:
    """Return the share of a level's shots that meet a drill's goal, over one position for each seed.

    Every level searches for the goal, even the novice, and shoots with its own errors.
    """
    return sum(_rate_in_position(drill, level, seed, registry) for seed in seeds) / len(seeds)


def shot_to_demonstrate(setup: Setup, hand: Level, registry: PluginRegistry) -> ShotOutcome | None:
    """Return the traced outcome of a shot that meets a setup's goal, or None if none is found.

    Of the shots that meet it when struck perfectly, it is the one that `hand` can best rely on.
    """
    search, meet_the_goal = _search_for_goal(setup, hand, registry)
    state, referee = setup.state_before(setup.attempts[0]), referee_for(setup.preset, registry)
    for flick in (search.best(_DEMONSTRATION_BUDGET), *search.ranked_flicks()[:_MAX_TRIED]):
        motion = preview_motion(state, flick, setup.preset.physics)
        outcome = ShotOutcome(flick.pick.seat, flick.pick.disc, flick.shot, motion)
        if meet_the_goal(outcome, referee.apply_unchecked(state, outcome)).value:
            return outcome
    return None


def _rate_in_position(drill: Drill, level: str, seed: int, registry: PluginRegistry) -> float:
    """Return the share of a level's shots that meet a drill's goal, in the position that `seed` draws."""
    search, _ = _search_for_goal(drill.setup(Random(seed), registry), LEVELS[level], registry)
    flick = search.best(max(LEVELS[level].budget, 2 * ASSUMED_LEVEL.budget))
    samples = search.fresh_samples(flick, _SAMPLES, skip=seed % 1000 * _SAMPLES)
    return sum(sample.evaluation.value > 0 for sample in samples) / _SAMPLES


def _search_for_goal(setup: Setup, level: Level, registry: PluginRegistry) -> tuple[Search, Objective]:
    """Return a search for a setup's goal with the errors of `level`, and the objective that it maximises."""
    state, referee = setup.state_before(setup.attempts[0]), referee_for(setup.preset, registry)
    step = step_to_shoot_last_disc(state)

    def meet_the_goal(outcome: ShotOutcome, after: State) -> Evaluation:
        assert setup.goal
        shortfall = goal_shortfall(
            setup.goal, state, Entry(step, outcome, after, referee.judge(state, outcome))
        )
        value = 0.0 if shortfall else _SUCCESS_VALUE
        return Evaluation(value, value)

    position = Position(state, step, state.turn, dict.fromkeys(state.seats, level), setup.preset.physics)
    return Search(referee, position, meet_the_goal), meet_the_goal
