"""This module measures how often each computer level meets a drill's goal."""

from random import Random
from typing import Final

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.exercises.attempts import step_to_shoot_last_disc
from crokinole.exercises.drills import Drill
from crokinole.exercises.goals import goal_shortfall
from crokinole.play.record import Entry
from crokinole.players.evaluation import Evaluation
from crokinole.players.levels import ASSUMED_LEVEL, LEVELS
from crokinole.players.position import Position
from crokinole.players.search import Search
from crokinole.state import State
from crokinole.steps import ShotOutcome

_SAMPLES: Final = 20  # of the shot that is chosen in each position
_SUCCESS_VALUE: Final = 30.0  # on the scale of tally points, which the search is tuned for


def drill_rate(drill: Drill, level: str, seeds: range, registry: PluginRegistry) -> float:
    """Return the share of a level's shots that meet a drill's goal, over one position for each seed.

    Every level searches for the goal, even the novice, and shoots with its own errors.
    """
    return sum(_rate_in_position(drill, level, seed, registry) for seed in seeds) / len(seeds)


def _rate_in_position(drill: Drill, level: str, seed: int, registry: PluginRegistry) -> float:
    """Return the share of a level's shots that meet a drill's goal, in the position that `seed` draws."""
    setup = drill.setup(Random(seed), registry)
    state, referee = setup.state_before(setup.attempts[0]), referee_for(setup.preset, registry)
    step = step_to_shoot_last_disc(state)

    def meet_the_goal(outcome: ShotOutcome, after: State) -> Evaluation:
        assert setup.goal
        shortfall = goal_shortfall(
            setup.goal, state, Entry(step, outcome, after, referee.judge(state, outcome))
        )
        value = 0.0 if shortfall else _SUCCESS_VALUE
        return Evaluation(value, value)

    levels = dict.fromkeys(state.seats, LEVELS[level])
    search = Search(referee, Position(state, step, state.turn, levels, setup.preset.physics), meet_the_goal)
    flick = search.best(max(LEVELS[level].budget, 2 * ASSUMED_LEVEL.budget))
    samples = search.fresh_samples(flick, _SAMPLES, skip=seed % 1000 * _SAMPLES)
    return sum(sample.evaluation.value > 0 for sample in samples) / _SAMPLES
