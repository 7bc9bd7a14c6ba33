"""This module searches for the shot with the best average result, given the player's errors."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Final

from msgspec.structs import replace

from crokinole.limits import clamp
from crokinole.play.shooting import Flick
from crokinole.players.candidates import OPEN_TWENTY, Candidates, Rewards
from crokinole.players.crew import Crew, Result
from crokinole.players.evolution import EvolutionarySearch
from crokinole.players.forecast import USUAL_WORTH
from crokinole.players.novice import cheapest_first, most_open_shot
from crokinole.players.position import Position
from crokinole.players.pushes import wanted_pushes
from crokinole.players.replies import adjust_for_replies
from crokinole.players.resting_spots import RestingSpots, has_other_goals
from crokinole.players.sampling import (
    CHECKING_ERRORS,
    REFINING_ERRORS,
    Errors,
    Objective,
    Reader,
    Sample,
    SampledShot,
    Sampler,
    sample_errors,
)
from crokinole.rules.referee import Referee
from crokinole.shots import Shot
from crokinole.steps import Pick, Ruling, Shoot

_MAX_PICKS: Final = 4  # of one kind of disc
_MAX_KINDS: Final = 6
_BUDGET_PER_KIND: Final = 0.6  # the share of the budget that is added for each kind of disc after the first
_TWENTY_FACTORS: Final = (0.05, 1.5)  # the range of a 20's worth to geometry, as a share of its usual worth
_LUCKY_SHOTS: Final = 3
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

    def __init__(
        self,
        referee: Referee,
        position: Position,
        objective: Objective | None = None,
        crew: Crew | None = None,
    ) -> None:
        """Prepare a search that maximises `objective`, or by default what the game rewards.

        A `crew` shares the work, which changes no result.
        """
        assert isinstance(position.step, Shoot)
        self._referee, self._position, self._step = referee, position, position.step
        self._sampler = Sampler(referee, position, objective, crew)
        self.evaluator = self._sampler.evaluator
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
        kinds = self._picks_by_kind()
        pick, *other_picks = kinds[0]
        own_budget, budget = budget, int(budget * self._budget_factor(len(kinds)))
        candidates = {picks[0]: self._candidates_for(picks[0]) for picks in kinds}
        count = max(budget // (9 * len(kinds)), 1)
        shots = [shot for pick in candidates for shot in self._usual_shots(candidates[pick], pick, count)]
        budget_left = budget - (self.simulated - simulated_before)
        if len(kinds) > 1:
            best_pick = max(shots, key=lambda shot: shot.mean).flick.pick
            pick = best_pick if best_pick in candidates else pick
        if unusual := self._unusual_shots(shots, candidates[pick], pick, own_budget):
            shots, budget_left = shots + unusual, max(budget, 2 * own_budget, 12 * len(unusual))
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
        return [self._sampler.sample(shot, shot.errors(number)) for number in range(count)]

    def fresh_tries(
        self, flicks: Sequence[Flick], numbers: range, read: Reader[Result], *, exactly: bool
    ) -> list[list[Result]]:
        """Return, for each of the shots, what `read` makes of its fresh samples with these `numbers`.

        They have the errors of `fresh_samples`, and are simulated `exactly` or else by the quick estimate.
        Each is read in the process that simulated it.
        """
        shots = [self._sampler.new_shot(flick, CHECKING_ERRORS if exactly else 0) for flick in flicks]
        wanted = [(shot, sample_errors(CHECKING_ERRORS + number)) for shot in shots for number in numbers]
        tries, count = self._sampler.share_out(partial(_read_samples, read), wanted), len(numbers)
        self._sampler.simulated += len(wanted)
        return [tries[count * index : count * (index + 1)] for index in range(len(shots))]

    def ruling(self, sample: Sample) -> Ruling:
        """Return the referee's ruling on one sample of a shot."""
        return self._referee.judge(self._position.state, sample.outcome)

    def _picks_by_kind(self) -> list[list[Pick]]:
        """Return a few of the discs that may be shot, grouped by size, mass and name, with no two equivalent.

        Those in hand come first, then those on the board, and last those that have scored a 20.
        """
        state, kinds = self._position.state, dict[object, dict[object, Pick]]()
        for pick in cheapest_first(state, self._step.picks):
            disc = state.discs[pick.disc]
            value_if_sunk = self._referee.value(state, disc.moved_to("bowl"))
            key = disc if disc.place == "board" else (disc.place, disc.side, pick.cost, value_if_sunk)
            kinds.setdefault((disc.radius, disc.mass, pick.name), {}).setdefault(key, pick)
        return [list(distinct.values())[:_MAX_PICKS] for distinct in kinds.values()][:_MAX_KINDS]

    def _budget_factor(self, kinds: int) -> float:
        """Return by how much to widen the search, for so many `kinds` of disc and for a learned count."""
        return 1 + _BUDGET_PER_KIND * (kinds - 1) + self._plays_by_learned_count

    def _candidates_for(self, pick: Pick) -> Candidates:
        """Return the proposer of shots for `pick`, which knows what this game's count rewards."""
        rewards = Rewards()
        if self._plays_by_learned_count:
            count = self.evaluator.count
            twenty = clamp(count.worth.twenty / USUAL_WORTH.twenty, _TWENTY_FACTORS)
            rewards = Rewards(twenty, count.good_spots(self._position.state.discs[pick.disc]))
        return Candidates(self._referee, self._position, pick, self._step.targets, rewards)

    @cached_property
    def _is_weighed(self) -> bool:
        """Return whether the variant gives positions their values itself."""
        return self._referee.weigh(self._position.state, self._position.side) is not None

    @cached_property
    def _plays_by_learned_count(self) -> bool:
        """Return whether the game has a count of its own that was found to depend on where discs lie."""
        return not self._is_weighed and self.evaluator.count.is_learned and any(self.evaluator.count.worth)

    def _usual_shots(self, candidates: Candidates, pick: Pick, count: int) -> list[SampledShot]:
        """Return the best `count` shots that geometry proposes and as many pushes, each sampled twice.

        The novice's shot is added where there are too few, or where the rules restrict the shot.
        """
        proposed = candidates.best(count)
        proposed += candidates.for_pushes(wanted_pushes(self._sampler, pick, self._step.targets), count)
        shots = [
            SampledShot(Flick(pick, candidate.shot), candidate.limits, exact=candidate.kind == OPEN_TWENTY)
            for candidate in proposed
        ]
        if len(shots) < 2 or self._step.must or any(shot.limits.members for shot in shots):
            step = replace(self._step, picks=(pick, *self._step.picks))
            most_open = most_open_shot(self._referee, self._position.state, step, self._position.physics)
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
            self.ruling(sampler.sample_of(shot, number)).valid
            for shot in usual
            for number in range(len(shot.values))
        )
        is_learned = self._plays_by_learned_count
        if not (usual_are_useless or is_learned or has_other_goals(self._referee, self._position)):
            return []
        unusual = []
        if usual_are_useless or not self._step.targets:
            unusual = [
                SampledShot(Flick(pick, slide.shot), slide.limits)
                for spot in spots.better_than(max(shot.mean for shot in usual) if is_learned else best_value)
                for slide in candidates.slides_to(spot)
            ]
            sampler.add_samples(unusual, 2)
        best_random_value = evolution.try_random_shots(budget // 3)
        best_mean = max(shot.mean for shot in usual + unusual)
        if best_random_value >= best_mean and self._trusts_geometry() and not usual_are_useless:
            # One lucky shot with no error proves little here, so the best few must do as well with errors.
            lucky = evolution.best_random_shots(_LUCKY_SHOTS)
            sampler.add_samples(lucky, 6)
            best_random_value, unusual = max(shot.mean for shot in lucky) - _SMALL_RANGE, unusual + lucky
        if best_random_value >= best_mean or (usual_are_useless and not unusual):
            evolution_budget = max(_EVOLUTION_BUDGET_FACTOR * budget, _MIN_EVOLUTION_BUDGET)
            evolved = evolution.evolve(evolution_budget, usual + unusual)
            sampler.add_samples(evolved, 4)
            unusual += evolved
        return unusual

    def _trusts_geometry(self) -> bool:
        """Return whether the game is known to be won by where discs lie, which geometry plans for."""
        if self._is_weighed or self.evaluator.count.is_learned:
            return self._plays_by_learned_count
        return not self._referee.has_hook("judge_shot")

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
            flicks.append(Flick(pick, _mean_of_better_samples(self._sampler, original)))
            flicks += [Flick(pick, replace(shot, speed=shot.speed * factor)) for factor in (1.15, 0.9)]
        return self._allowed_variations(original, flicks)

    def _vary_spin(self, original: SampledShot) -> Iterator[SampledShot]:
        """Yield two copies of a shot, with spin added each way, leaving out any that the rules refuse.

        Yield none if the shot is marked `exact` or strikes nothing, since spin does not bend a free slide.
        """
        pick, shot = original.flick.pick, original.flick.shot
        samples = (self._sampler.sample_of(original, number) for number in range(2))
        if not original.exact and all(sample.outcome.motion.contacts for sample in samples):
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
    return [value for shot in shots for value in shot.values]


def _read_samples(
    read: Reader[Result], sampler: Sampler, wanted: Sequence[tuple[SampledShot, Errors]]
) -> list[Result]:
    """Return what `read` makes of each shot when it is played with the errors beside it."""
    samples = [sampler.sample(shot, errors) for shot, errors in wanted]
    return read(sampler.referee, sampler.position, samples)


def _mean_of_better_samples(sampler: Sampler, original: SampledShot) -> Shot:
    """Return a shot with the weighted mean aim and speed of its samples that did better than average."""
    mean = original.mean
    better = [
        (value - mean, *sampler.as_played(original, original.errors(number)))
        for number, value in enumerate(original.values)
        if value > mean
    ]
    total_weight = sum(weight for weight, _, _ in better)
    if not total_weight:
        return original.flick.shot
    aim = sum(weight * (shot.aim + added_error) for weight, shot, added_error in better) / total_weight
    speed = sum(weight * shot.speed for weight, shot, _ in better) / total_weight
    return replace(original.flick.shot, aim=aim, speed=speed)
