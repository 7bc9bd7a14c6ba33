"""How often each computer level brings off a drill."""

from random import Random
from typing import Final

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.exercises.attempts import last_disc_due
from crokinole.exercises.drills import Drill
from crokinole.exercises.goals import met
from crokinole.play.record import Entry
from crokinole.players.evaluation import Evaluation
from crokinole.players.levels import LEVELS, PERSON
from crokinole.players.position import Position
from crokinole.players.search import Search
from crokinole.state import State
from crokinole.steps import ShotOutcome

_TRIES: Final = 20  # of the shot that is chosen in each position
_MADE: Final = 30.0  # on the scale of tally points, which the search is tuned for


def drill_rate(drill: Drill, level: str, seeds: range, registry: PluginRegistry) -> float:
    """Over one position for each seed. Every level searches for the goal, with its own hand's error."""
    return sum(_rate(drill, level, seed, registry) for seed in seeds) / len(seeds)


def _rate(drill: Drill, level: str, seed: int, registry: PluginRegistry) -> float:
    setup = drill.setup(Random(seed), registry)
    state, referee = setup.before(setup.attempts[0]), referee_for(setup.preset, registry)
    step = last_disc_due(state)

    def made(outcome: ShotOutcome, after: State) -> Evaluation:
        assert setup.goal
        value = (
            0.0
            if met(setup.goal, state, Entry(step, outcome, after, referee.judge(state, outcome)))
            else _MADE
        )
        return Evaluation(value, value)

    hands = dict.fromkeys(state.seats, LEVELS[level])
    search = Search(referee, Position(state, step, state.turn, hands, setup.preset.physics), made)
    flick = search.best(max(LEVELS[level].budget, 2 * PERSON.budget))
    return sum(it.evaluation.value > 0 for it in search.check(flick, _TRIES, seed % 1000 * _TRIES)) / _TRIES
