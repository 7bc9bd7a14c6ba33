"""This module estimates what a shot is worth by simulating it several times with the player's errors."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from statistics import NormalDist
from typing import Final, Generic, NamedTuple

from crokinole.limits import Limits
from crokinole.physics import estimate, simulate
from crokinole.play.shooting import Flick, discs_before_shot
from crokinole.players.crew import Crew, Item, Result
from crokinole.players.evaluation import Evaluation, Evaluator
from crokinole.players.position import Position
from crokinole.players.styles import style_bonus
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, shot_launch, start_point
from crokinole.state import State
from crokinole.steps import ShotOutcome

Objective = Callable[[ShotOutcome, State], Evaluation]
"""An `Objective` values a shot, given its outcome and the state after it. A search maximises it."""

Errors = tuple[float, float, float]
"""One sample's errors, in standard deviations: in aim, in speed, and the aim error that the rules add."""

NO_ERRORS: Final = (0.0, 0.0, 0.0)
_MAX_SAMPLES_PER_ROUND: Final = 32  # of one shot, in one round of halving
_UNSEEN_MISHAP: Final = 10.0  # tally points
# Each stage starts at its own place in the sequence of errors, so that no shot is judged on the errors that
# it was fitted to. A shot that starts at checking also gets the exact physics, and not the quick estimate.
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


class Sample(NamedTuple):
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
    values: list[float] = field(default_factory=list)  # of its samples
    kept: dict[int, Sample] = field(default_factory=dict)  # by number, those that this process simulated

    @property
    def mean(self) -> float:
        """Return the mean value of this shot's samples."""
        return sum(self.values) / len(self.values)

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
        return math.hypot(_UNSEEN_MISHAP, *[value - mean for value in self.values]) / len(self.values)

    def errors(self, number: int) -> Errors:
        """Return the errors of this shot's sample of that `number`, from 0."""
        return sample_errors(self.first_error + number)

    def __reduce__(self) -> tuple[type["SampledShot"], tuple[Flick, Limits, bool, int]]:
        """Pickle the shot without its samples, which a process that takes more of them does not need."""
        return SampledShot, (self.flick, self.limits, self.exact, self.first_error)

    def clearly_beats(self, other: "SampledShot") -> bool:
        """Return whether this shot's score is above the other's by more than sampling noise explains."""
        return self.score - other.score > 1.5 * math.hypot(self.standard_error, other.standard_error)


class Sampler:
    """A `Sampler` simulates shots from one position, values them by an objective, and counts them."""

    def __init__(
        self,
        referee: Referee,
        position: Position,
        objective: Objective | None = None,
        crew: Crew | None = None,
    ) -> None:
        """Prepare to value shots by `objective`, or by default by what the game and the style reward.

        Only with the default does a `crew` share the work, since no other objective can be sent to it.
        """
        self.referee, self.position, self.objective = (
            referee,
            position,
            objective or self._evaluate_with_style,
        )
        self._crew = Crew() if objective or not crew else crew
        self._level = position.level
        self.simulated = 0
        self.sampled_shots: dict[SampledShot, None] = {}  # used as an ordered set

    @cached_property
    def evaluator(self) -> Evaluator:
        """Return what values the states that the position can lead to."""
        return Evaluator(self.referee, self.position)

    def share_out(self, task: "Task[Item, Result]", items: Sequence[Item]) -> list[Result]:
        """Return what `task` gives for each of the `items`, with the help of the crew.

        The caller must add to `simulated` what that took, which is then the same however it was shared.
        """
        simulated = self.simulated
        results = self._crew.map(self.referee, _SamplerWork(self.position, task, self), items)
        self.simulated = simulated
        return results

    def new_shot(self, flick: Flick, first_error: int = 0) -> SampledShot:
        """Return a `SampledShot` for `flick` with no samples yet, and the rules' limits where it starts.

        Its samples will begin at place `first_error` in the fixed sequence of errors.
        """
        state, seat, shot = self.position.state, flick.pick.seat, flick.shot
        limits = self.referee.limits(state, seat, start_point(seat, shot.along, shot.depth, state.board))
        return SampledShot(flick, limits, first_error=first_error)

    def add_samples(self, shots: Iterable[SampledShot], count: int) -> None:
        """Simulate each of the shots `count` more times, and add the results to its samples."""
        wanted = []
        for shot in shots:
            self.sampled_shots[shot] = None
            wanted += [(shot, number) for number in range(len(shot.values), len(shot.values) + count)]
        for (shot, _), value in zip(wanted, self.share_out(_values_of_samples, wanted), strict=True):
            shot.values.append(value)
        self.simulated += len(wanted)

    def values_with_errors(self, trials: Sequence[tuple[SampledShot, Errors]]) -> list[float]:
        """Simulate each shot once with the errors beside it, and return the values, which are not stored."""
        self.simulated += len(trials)
        return self.share_out(_values_with_errors, trials)

    def sample_of(self, shot: SampledShot, number: int) -> Sample:
        """Return a shot's sample of that `number` in full. Of another process's, only the value was sent."""
        if (sample := shot.kept.get(number)) is None:
            sample = shot.kept[number] = self._simulate(shot, sample_errors(shot.first_error + number))
        return sample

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

    def sample(self, meant: SampledShot, errors: Errors = NO_ERRORS) -> Sample:
        """Simulate a shot once with these errors, by default none, and return the valued result."""
        self.simulated += 1
        return self._simulate(meant, errors)

    def as_played(self, meant: SampledShot, errors: Errors) -> tuple[Shot, float]:
        """Return the shot that the player makes with these errors, and the aim error that the rules add."""
        aim_sigmas, speed_sigmas, added_sigmas = errors
        shot = self._level.with_errors(meant.flick.shot, meant.limits, aim_sigmas, speed_sigmas)
        return shot, added_sigmas * meant.limits.error(shot.aim) if meant.limits.members else 0.0

    def evaluate_outcome(self, outcome: ShotOutcome) -> Sample:
        """Apply the rules to a shot's outcome, and return the resulting state with its value."""
        after = self.referee.apply_unchecked(self.position.state, outcome)
        return Sample(self.objective(outcome, after), outcome, after)

    def _simulate(self, meant: SampledShot, errors: Errors) -> Sample:
        """Simulate a shot once with these errors, and return the valued result."""
        position, state, pick = self.position, self.position.state, meant.flick.pick
        shot, added_error = self.as_played(meant, errors)
        run_physics = simulate if meant.first_error >= CHECKING_ERRORS else estimate
        launched = shot_launch(pick.seat, pick.disc, shot, state.board, added_error)
        discs = discs_before_shot((launched.x, launched.y), state, pick.disc)
        motion = run_physics(discs, launched, position.physics, board=state.board, posts=state.posts)
        return self.evaluate_outcome(ShotOutcome(pick.seat, pick.disc, shot, motion, added_error))

    def _evaluate_with_style(self, outcome: ShotOutcome, after: State) -> Evaluation:
        """Return the value of the state after a shot, plus any bonus that the player's style gives it."""
        evaluation = self.evaluator.evaluate(after)
        if style := self._level.style:
            bonus = style_bonus(style, self.position.state, outcome, after)
            return Evaluation(evaluation.value + bonus, evaluation.lead)
        return evaluation


Task = Callable[[Sampler, Sequence[Item]], list[Result]]
"""A `Task` is a crew's `Work`, but for taking a sampler of the position in place of a referee."""


class _SamplerWork(Generic[Item, Result]):
    """A `_SamplerWork` gives a task its sampler. A copy in another process makes its own, once."""

    def __init__(self, position: Position, task: Task[Item, Result], sampler: Sampler | None = None) -> None:
        self._position, self._task, self._sampler = position, task, sampler

    def __call__(self, referee: Referee, items: Sequence[Item]) -> list[Result]:
        self._sampler = self._sampler or Sampler(referee, self._position)
        return self._task(self._sampler, items)

    def __reduce__(self) -> tuple[type, tuple[Position, Task[Item, Result]]]:
        return _SamplerWork, (self._position, self._task)


def _values_of_samples(sampler: Sampler, wanted: Sequence[tuple[SampledShot, int]]) -> list[float]:
    """Return the value of each shot's sample of the number beside it."""
    return [sampler.sample_of(shot, number).evaluation.value for shot, number in wanted]


def _values_with_errors(sampler: Sampler, trials: Sequence[tuple[SampledShot, Errors]]) -> list[float]:
    """Return the value of each shot when it is played with the errors beside it."""
    return [sampler.sample(shot, errors).evaluation.value for shot, errors in trials]
