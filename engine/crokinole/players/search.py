"""This module searches for the shot with the best average result, given the player's errors."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from crokinole.play.shooting import Flick
from crokinole.players.candidates import OPEN_TWENTY, Candidates
from crokinole.players.evaluation import Evaluation, Evaluator
from crokinole.players.evolution import EvolutionarySearch
from crokinole.players.novice import cheapest_first, most_open_shot
from crokinole.players.position import Position
from crokinole.players.replies import adjust_for_replies
from crokinole.players.resting_spots import RestingSpots, has_other_goals
from crokinole.players.sampling import (
    CHECKING_ERRORS,
    REFINING_ERRORS,
    Objective,
    Sample,
    SampledShot,
    Sampler,
)
from crokinole.players.styles import style_bonus
from crokinole.rules.referee import Referee
from crokinole.shots import Shot
from crokinole.state import State
from crokinole.steps import Pick, Ruling, Shoot, ShotOutcome

_MAX_PICKS: Final = 4
_SMALL_RANGE: Final = 2.0  # if the best and worst samples are nearer than this, a short search is enough
_FINALISTS: Final = 3
_SPIN_STEP: Final = 70.0  # rad/s
_SPIN_PENALTY: Final = 0.02  # what a spun shot must gain, as a share of the range of the samples' values
_EVOLUTION_BUDGET_FACTOR: Final = 4  # times the budget, spent when the usual candidates are no use
_MIN_EVOLUTION_BUDGET: Final = 600


class Search:
    """A `Search` finds the best shot in one position.

    It draws nothing from the game's seed, and its budget counts simulated shots and not seconds, so it gives
    the same shot on every machine.
    """

    def __init__(self, referee: Referee, position: Position, objective: Objective | None = None) -> None:
        """Prepare a search that maximises `objective`, or by default what the game rewards."""
        assert isinstance(position.step, Shoot)
        self._referee, self._position, self._step = referee, position, position.step
        self.evaluator = Evaluator(referee, position)
        self._sampler = Sampler(referee, position, objective or self._evaluate_with_style)
        self._simulates_replies = position.level.simulates_replies and objective is None

    @property
    def simulated(self) -> int:
        """Return how many shots this search has simulated so far."""
        return self._sampler.simulated

    def best(self, budget: int) -> Flick:
        """Return the shot with the best average value that `budget` simulated shots can find.

        More than the budget is spent on the opponent's replies, and where the usual candidates do not get
        what the game rewards.
        """
        sampler, simulated_before = self._sampler, self.simulated
        pick, *other_picks = self._distinct_picks()
        candidates = Candidates(self._referee, self._position, pick, self._step.targets)
        shots = self._usual_shots(candidates, pick, budget // 9)
        budget_left = budget - (self.simulated - simulated_before)
        if unusual := self._unusual_shots(shots, candidates, pick, budget):
            shots, budget_left = shots + unusual, 2 * max(budget, 6 * len(unusual))
        end, values = self.simulated + budget_left, _sample_values(shots)
        value_range = max(values) - min(values)
        if value_range < _SMALL_RANGE and not other_picks and not unusual:
            return sampler.narrow_down(shots, budget_left // 3, keep=1)[0].flick
        shots = sampler.narrow_down(shots, budget_left * 3 // 10, keep=2 + budget // 200)
        shots += self._variations(shots, other_picks, (end - self.simulated) // 10)
        for shot in shots:
            if shot.flick.shot.spin:
                shot.bonus = -_SPIN_PENALTY * value_range
        return self._choose(shots, end - self.simulated).flick

    def ranked_flicks(self) -> list[Flick]:
        """Return every shot that was sampled, ranked by its score less its standard error, the best first."""
        shots = sorted(self._sampler.sampled_shots, key=lambda shot: shot.standard_error - shot.score)
        return [shot.flick for shot in shots]

    def fresh_samples(self, flick: Flick, count: int, skip: int = 0) -> list[Sample]:
        """Return `count` samples of a shot, with exact physics and errors that had no part in choosing it.

        `skip` starts that much later in the sequence of errors, and so gives other samples.
        """
        shot = self._sampler.new_shot(flick, CHECKING_ERRORS + skip)
        self._sampler.add_samples([shot], count)
        return shot.samples

    def ruling(self, sample: Sample) -> Ruling:
        """Return the referee's ruling on one sample of a shot."""
        return self._referee.judge(self._position.state, sample.outcome)

    def _evaluate_with_style(self, outcome: ShotOutcome, after: State) -> Evaluation:
        """Return the value of the state after a shot, plus any bonus that the player's style gives it."""
        value, lead = self.evaluator.evaluate(after)
        if style := self._position.level.style:
            value += style_bonus(style, self._position.state, outcome, after)
        return Evaluation(value, lead)

    def _distinct_picks(self) -> list[Pick]:
        """Return a few of the discs that may be shot, leaving out equivalent ones.

        Those in hand come first, then those on the board, and last those that have scored a 20.
        """
        state, distinct = self._position.state, dict[object, Pick]()
        for pick in cheapest_first(state, self._step.picks):
            disc = state.discs[pick.disc]
            value_if_sunk = self._referee.value(state, disc.moved_to("bowl"))
            key = disc if disc.place == "board" else (disc.place, disc.side, pick.cost, value_if_sunk)
            distinct.setdefault(key, pick)
        return list(distinct.values())[:_MAX_PICKS]

    def _usual_shots(self, candidates: Candidates, pick: Pick, count: int) -> list[SampledShot]:
        """Return the best `count` shots that geometry proposes, each sampled twice.

        The novice's shot is added where there are too few, or where the rules restrict the shot.
        """
        shots = [
            SampledShot(Flick(pick, candidate.shot), candidate.limits, exact=candidate.kind == OPEN_TWENTY)
            for candidate in candidates.best(count)
        ]
        if len(shots) < 2 or self._step.must or any(shot.limits.members for shot in shots):
            most_open = most_open_shot(
                self._referee, self._position.state, self._step, self._position.physics
            )
            shots.append(self._sampler.new_shot(most_open))
        self._sampler.add_samples(shots, 2)
        return shots

    def _unusual_shots(
        self, usual: list[SampledShot], candidates: Candidates, pick: Pick, budget: int
    ) -> list[SampledShot]:
        """Return sampled shots that ordinary crokinole has no use for, if this variant may reward one.

        They are slides to spots that the rules value, and the results of an evolutionary search.
        """
        sampler, best_value = self._sampler, max(_sample_values(usual))
        spots, evolution = RestingSpots(sampler, pick), EvolutionarySearch(sampler, pick)
        usual_are_useless = best_value <= spots.value_if_wasted() or not any(
            self.ruling(sample).valid for shot in usual for sample in shot.samples
        )
        if not (usual_are_useless or has_other_goals(self._referee, self._position)):
            return []
        unusual = []
        if usual_are_useless or not self._step.targets:
            unusual = [
                SampledShot(Flick(pick, slide.shot), slide.limits)
                for spot in spots.better_than(best_value)
                for slide in candidates.slides_to(spot)
            ]
            sampler.add_samples(unusual, 2)
        best_random_value = evolution.try_random_shots(budget // 3)
        random_does_as_well = best_random_value >= max(shot.mean for shot in usual + unusual)
        if random_does_as_well or (usual_are_useless and not unusual):
            evolution_budget = max(_EVOLUTION_BUDGET_FACTOR * budget, _MIN_EVOLUTION_BUDGET)
            evolved = evolution.evolve(evolution_budget, usual + unusual)
            sampler.add_samples(evolved, 4)
            unusual += evolved
        return unusual

    def _variations(self, shots: list[SampledShot], other_picks: list[Pick], count: int) -> list[SampledShot]:
        """Return at most `count` variations of the shots in disc, aim or speed, each simulated four times.

        Variations in spin are made of the first shot only.
        """
        variations = [variation for shot in shots for variation in self._vary_shot(shot, other_picks)]
        variations = [*variations, *self._vary_spin(shots[0])][:count]
        self._sampler.add_samples(variations, 4)
        return variations

    def _vary_shot(self, original: SampledShot, other_picks: list[Pick]) -> Iterator[SampledShot]:
        """Yield variations of a shot: with another disc, moved towards its best trials, harder and softer.

        A shot that is marked `exact` varies only in its disc, and what the rules refuse is left out.
        """
        pick, shot = original.flick.pick, original.flick.shot
        flicks = [Flick(other, shot) for other in other_picks]
        if not original.exact:
            flicks.append(Flick(pick, _mean_of_better_samples(original)))
            flicks += [Flick(pick, replace(shot, speed=shot.speed * factor)) for factor in (1.15, 0.9)]
        return self._allowed_variations(original, flicks)

    def _vary_spin(self, original: SampledShot) -> Iterator[SampledShot]:
        """Yield two copies of a shot, with spin added each way, leaving out any that the rules refuse.

        Yield none if the shot is marked `exact` or strikes nothing, since spin does not bend a free slide.
        """
        pick, shot = original.flick.pick, original.flick.shot
        if not original.exact and all(sample.outcome.motion.contacts for sample in original.samples[:2]):
            spins = (shot.spin - _SPIN_STEP, shot.spin + _SPIN_STEP)
            yield from self._allowed_variations(
                original, [Flick(pick, replace(shot, spin=spin)) for spin in spins]
            )

    def _allowed_variations(self, original: SampledShot, flicks: list[Flick]) -> Iterator[SampledShot]:
        """Yield a new `SampledShot` for each flick that differs from the original and that is allowed."""
        state = self._position.state
        for flick in flicks:
            if flick != original.flick and not self._referee.refusal(state, flick.pick, flick.shot):
                yield SampledShot(flick, original.limits, first_error=REFINING_ERRORS)

    def _choose(self, shots: list[SampledShot], budget: int) -> SampledShot:
        """Return the best of the shots, allowing for the opponent's replies if this level simulates them."""
        sampler, end = self._sampler, self.simulated + budget
        if self._simulates_replies:
            shots = sampler.narrow_down(shots, budget * 2 // 3, keep=_FINALISTS)
            budget = end - self.simulated  # taken before the replies, which are not charged to it
            adjust_for_replies(sampler, shots)
        return sampler.narrow_down(shots, budget, keep=1)[0]


def _sample_values(shots: list[SampledShot]) -> list[float]:
    """Return the values of all the samples of all these shots."""
    return [sample.evaluation.value for shot in shots for sample in shot.samples]


def _mean_of_better_samples(original: SampledShot) -> Shot:
    """Return a shot with the weighted mean aim and speed of its samples that did better than average."""
    mean = original.mean
    better = [
        (sample.evaluation.value - mean, sample.outcome)
        for sample in original.samples
        if sample.evaluation.value > mean
    ]
    total_weight = sum(weight for weight, _ in better)
    if not total_weight:
        return original.flick.shot
    aim = sum(weight * (outcome.shot.aim + outcome.aim_error) for weight, outcome in better) / total_weight
    speed = sum(weight * outcome.shot.speed for weight, outcome in better) / total_weight
    return replace(original.flick.shot, aim=aim, speed=speed)
