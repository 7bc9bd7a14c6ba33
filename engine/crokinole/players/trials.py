"""Trying shots: each is simulated under the hand's error, ruled on and valued, and the worse are dropped."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import NormalDist
from typing import Final, NamedTuple

from crokinole.limits import Limits
from crokinole.physics import estimate, simulate
from crokinole.play.shooting import Flick, lifted_to
from crokinole.players.evaluation import Evaluation
from crokinole.players.position import Position
from crokinole.rules.referee import Referee
from crokinole.shots import launch, start_point
from crokinole.state import State
from crokinole.steps import ShotOutcome

Goal = Callable[[ShotOutcome, State], Evaluation]
"""Values a shot and the state after it."""

_LONGEST_HEAT: Final = 32  # tries of one shot
_MISHAP: Final = 10.0  # tally points
# Each stage reads its own stretch of the errors, so that no shot is judged on those that it was fitted to.
REFINING: Final = 1000
CHECKING: Final = 2000


@lru_cache(maxsize=1 << 12)
def errors(number: int) -> tuple[float, float, float]:
    """The errors of one try, in standard deviations: in aim, in speed, and what the rules add.

    They come in opposite pairs and fill the bell evenly, so a few tries give a fair average.
    """
    pair, sign, bell = number // 2, -1 if number % 2 else 1, NormalDist()
    aim, speed, added = ((0.5 + pair * step) % 1 for step in (0.6180339887, 0.4142135624, 0.7320508076))
    return (
        sign * bell.inv_cdf(0.5 + aim / 2),
        sign * bell.inv_cdf((speed + 0.25) % 1),
        sign * bell.inv_cdf(added),
    )


class Try(NamedTuple):
    evaluation: Evaluation
    outcome: ShotOutcome
    after: State


@dataclass(eq=False)
class Entrant:
    flick: Flick
    limits: Limits
    exact: bool = False  # geometry has it right, and noise could only move it off
    first: int = 0  # the number of its first error
    bonus: float = 0.0  # what is known of it beyond its tries
    tries: list[Try] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return sum(it.evaluation.value for it in self.tries) / len(self.tries)

    @property
    def merit(self) -> float:
        return self.mean + self.bonus

    @property
    def doubt(self) -> float:
        """The standard error of the mean, allowing for a mishap that has not shown yet."""
        mean = self.mean
        return math.hypot(_MISHAP, *(it.evaluation.value - mean for it in self.tries)) / len(self.tries)

    def beats(self, other: "Entrant") -> bool:
        return self.merit - other.merit > 1.5 * math.hypot(self.doubt, other.doubt)


class Trials:
    """From one position, with a count of the shots that were simulated."""

    def __init__(self, referee: Referee, position: Position, goal: Goal) -> None:
        self.referee, self.position, self.goal = referee, position, goal
        self.simulated = 0
        self.entrants: dict[Entrant, None] = {}

    def entrant(self, flick: Flick, first: int = 0) -> Entrant:
        state, seat, shot = self.position.state, flick.pick.seat, flick.shot
        limits = self.referee.limits(state, seat, start_point(seat, shot.along, shot.depth, state.board))
        return Entrant(flick, limits, first=first)

    def try_each(self, entrants: Iterable[Entrant], count: int) -> None:
        for entrant in entrants:
            self.entrants[entrant] = None
            for _ in range(count):
                entrant.tries.append(self.one(entrant, errors(entrant.first + len(entrant.tries))))

    def race(self, entrants: list[Entrant], budget: int, keep: int) -> list[Entrant]:
        """The best few, after halving the field again and again. All have been tried already."""
        end = self.simulated + budget
        entrants = sorted(entrants, key=lambda it: -it.merit)
        entrants = entrants[: max(keep + 1, math.ceil(len(entrants) * 0.6))]
        while len(entrants) > keep:
            heats = math.ceil(math.log2(len(entrants) / keep))
            pairs = (end - self.simulated) // (2 * heats * len(entrants))
            self.try_each(entrants, min(2 * pairs, _LONGEST_HEAT))
            entrants.sort(key=lambda it: -it.merit)
            entrants = entrants[: max(keep, math.ceil(len(entrants) / 2))]
            entrants = [it for it in entrants if not entrants[0].beats(it)]
        return entrants

    def one(self, entrant: Entrant, off: tuple[float, float, float] = (0.0, 0.0, 0.0)) -> Try:
        """The shot with these errors, or played perfectly."""
        position, state, pick = self.position, self.position.state, entrant.flick.pick
        shot = position.hand.slip(entrant.flick.shot, entrant.limits, off[0], off[1])
        error = off[2] * entrant.limits.error(shot.aim)
        play = simulate if entrant.first >= CHECKING else estimate
        flicked = launch(pick.seat, pick.disc, shot, state.board, error)
        discs = lifted_to((flicked.x, flicked.y), state, pick.disc)
        self.simulated += 1
        motion = play(discs, flicked, position.physics, board=state.board)
        return self.valued(ShotOutcome(pick.seat, pick.disc, shot, motion, error))

    def valued(self, outcome: ShotOutcome) -> Try:
        after = self.referee.imagine(self.position.state, outcome)
        return Try(self.goal(outcome, after), outcome, after)
