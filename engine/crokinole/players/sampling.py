"""This module estimates what a shot is worth by simulating it several times with the player's errors."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import NormalDist
from typing import Final

import msgspec

from crokinole.limits import Limits
from crokinole.physics import estimate, simulate
from crokinole.play.shooting import Flick, discs_before_shot
from crokinole.players.crew import Result
from crokinole.players.evaluation import Evaluation
from crokinole.players.position import Position
from crokinole.rules.referee import Referee
from crokinole.shots import shot_launch, start_point
from crokinole.state import State
from crokinole.steps import ShotOutcome

Objective = Callable[[ShotOutcome, State], Evaluation]
"""An `Objective` values a shot, given its outcome and the state after it. A search maximises it."""

Errors = tuple[float, float, float]
"""One sample's errors, in standard deviations: in aim, in speed, and the aim error that the rules add."""

_MAX_SAMPLES_PER_ROUND: Final = 32  # of one shot, in one round of halving
_UNSEEN_MISHAP: Final = 10.0  # tally points
# Each stage starts at its own place in the sequence of errors, so that no shot is judged on the errors that
# it was fitted to. Checking also uses the exact physics, where the other stages use the quick estimate.
REFINING_ERRORS: Final = 1000
CHECKING_ERRORS: Final = 2000


@lru_cache(maxsize=1 << 12)
def sample_errors(number: int) -> Errors:
    """Return the errors in aim and speed, and the rules' added aim error, for sample `number` of a shot.

    They are in standard deviations, and come from a fixed sequence that stands in for random ones.

    The errors come in opposite pairs and cover the normal distribution evenly, so a few samples give a fair
    average.
    """
    pair, sign, normal = number // 2, -1 if number % 2 else 1, NormalDist()
    aim, speed, added = ((0.5 + pair * step) % 1 for step in (0.6180339887, 0.4142135624, 0.7320508076))
    return (
        sign * normal.inv_cdf(0.5 + aim / 2),
        sign * normal.inv_cdf((speed + 0.25) % 1),
        sign * normal.inv_cdf(added),
    )


class Sample(msgspec.Struct, frozen=True):
    """A `Sample` is one simulation of a shot, with the state that it led to and that state's value."""

    evaluation: Evaluation
    outcome: ShotOutcome
    after: State


Reader = Callable[[Referee, Position, list[Sample]], list[Result]]
"""A `Reader` gives one result for each sample, from that sample alone. It and its results can be pickled."""


@dataclass(eq=False)
class SampledShot:
    """A `SampledShot` is a shot that a search is considering, with the samples taken of it so far."""

    flick: Flick
    limits: Limits
    exact: bool = False  # geometry gives its aim and speed exactly, so varying them could only do harm
    first_error: int = 0  # where its samples start in the sequence of errors
    bonus: float = 0.0  # a correction for what its samples do not show, such as the opponent's replies
    samples: list[Sample] = field(default_factory=list)

    @property
    def mean(self) -> float:
        """Return the mean value of this shot's samples."""
        return sum(sample.evaluation.value for sample in self.samples) / len(self.samples)

    @property
    def score(self) -> float:
        """Return the figure by which shots are ranked: the mean value of the samples, plus `bonus`.

        The bonus is the search's adjustment for the use of spin and for the opponent's replies.
        """
        return self.mean + self.bonus

    @property
    def standard_error(self) -> float:
        """Return the standard error of the mean value, allowing for a mishap that no sample has shown yet."""
        mean = self.mean
        deviations = (sample.evaluation.value - mean for sample in self.samples)
        return math.hypot(_UNSEEN_MISHAP, *deviations) / len(self.samples)

    def clearly_beats(self, other: "SampledShot") -> bool:
        """Return whether this shot's score is above the other's by more than sampling noise explains."""
        return self.score - other.score > 1.5 * math.hypot(self.standard_error, other.standard_error)


class Sampler:
    """A `Sampler` simulates shots from one position, values them by an objective, and counts them."""

    def __init__(self, referee: Referee, position: Position, objective: Objective) -> None:
        self.referee, self.position, self.objective = referee, position, objective
        self.simulated = 0
        self.sampled_shots: dict[SampledShot, None] = {}  # used as an ordered set

    def new_shot(self, flick: Flick, first_error: int = 0) -> SampledShot:
        """Return a `SampledShot` for `flick` with no samples yet, and the rules' limits where it starts.

        Its samples will begin at place `first_error` in the fixed sequence of errors.
        """
        state, seat, shot = self.position.state, flick.pick.seat, flick.shot
        limits = self.referee.limits(state, seat, start_point(seat, shot.along, shot.depth, state.board))
        return SampledShot(flick, limits, first_error=first_error)

    def add_samples(self, shots: Iterable[SampledShot], count: int) -> None:
        """Simulate each of the shots `count` more times, and add the results to its samples."""
        for shot in shots:
            self.sampled_shots[shot] = None
            for _ in range(count):
                shot.samples.append(self.sample(shot, sample_errors(shot.first_error + len(shot.samples))))

    def narrow_down(self, shots: list[SampledShot], budget: int, keep: int) -> list[SampledShot]:
        """Return at most `keep` of the shots, the best first, found by successive halving.

        Each round samples the remaining shots again and drops the worse half, and the rounds share `budget`
        simulations. Every shot must have some samples already.
        """
        end = self.simulated + budget
        shots = sorted(shots, key=lambda shot: -shot.score)
        shots = shots[: max(keep + 1, math.ceil(len(shots) * 0.6))]
        while len(shots) > keep:
            rounds_left = math.ceil(math.log2(len(shots) / keep))
            pairs = (end - self.simulated) // (2 * rounds_left * len(shots))
            self.add_samples(shots, min(2 * pairs, _MAX_SAMPLES_PER_ROUND))
            shots.sort(key=lambda shot: -shot.score)
            shots = shots[: max(keep, math.ceil(len(shots) / 2))]
            shots = [shot for shot in shots if not shots[0].clearly_beats(shot)]
        return shots

    def sample(self, meant: SampledShot, errors: Errors = (0.0, 0.0, 0.0)) -> Sample:
        """Simulate a shot once with these errors, by default none, and return the valued result."""
        position, state, pick = self.position, self.position.state, meant.flick.pick
        aim_sigmas, speed_sigmas, added_sigmas = errors
        shot = position.level.with_errors(meant.flick.shot, meant.limits, aim_sigmas, speed_sigmas)
        added_error = added_sigmas * meant.limits.error(shot.aim)
        run_physics = simulate if meant.first_error >= CHECKING_ERRORS else estimate
        launched = shot_launch(pick.seat, pick.disc, shot, state.board, added_error)
        discs = discs_before_shot((launched.x, launched.y), state, pick.disc)
        self.simulated += 1
        motion = run_physics(discs, launched, position.physics, board=state.board, posts=state.posts)
        return self.evaluate_outcome(ShotOutcome(pick.seat, pick.disc, shot, motion, added_error))

    def evaluate_outcome(self, outcome: ShotOutcome) -> Sample:
        """Apply the rules to a shot's outcome, and return the resulting state with its value."""
        after = self.referee.apply_unchecked(self.position.state, outcome)
        return Sample(self.objective(outcome, after), outcome, after)
