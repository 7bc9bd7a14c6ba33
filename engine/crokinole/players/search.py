"""The search: try each candidate under the hand's error, drop the worse half, and refine what is left."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Final, NamedTuple

from msgspec.structs import replace

from crokinole.limits import Limits
from crokinole.physics import estimate, simulate
from crokinole.play.shooting import Flick, lifted_to
from crokinole.players.candidates import OPEN_TWENTY, Candidates
from crokinole.players.evaluation import Evaluation, Evaluator
from crokinole.players.novice import cheapest_first, plain_shot
from crokinole.players.position import Position
from crokinole.rules.referee import Referee
from crokinole.shots import MAX_SPEED, Shot, launch, start_point
from crokinole.state import State
from crokinole.steps import Pick, Ruling, Shoot, ShotOutcome

_LONGEST_HEAT: Final = 32  # tries of one shot
_MOST_PICKS: Final = 4
_MISHAP: Final = 10.0  # tally points
_LITTLE: Final = 2.0  # with no more than this between the best try and the worst, a short look will do
# Each stage reads its own stretch of the errors, so that no shot is judged on those that it was fitted to.
_REFINING: Final = 1000
_CHECKING: Final = 2000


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


@dataclass
class _Entrant:
    flick: Flick
    limits: Limits
    exact: bool = False  # geometry has it right, and noise could only move it off
    first: int = 0
    tries: list[Try] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return sum(it.evaluation.value for it in self.tries) / len(self.tries)

    @property
    def doubt(self) -> float:
        """The standard error of the mean, allowing for a mishap that has not shown yet."""
        mean = self.mean
        return math.hypot(_MISHAP, *(it.evaluation.value - mean for it in self.tries)) / len(self.tries)

    def beats(self, other: "_Entrant") -> bool:
        return self.mean - other.mean > 1.5 * math.hypot(self.doubt, other.doubt)


class Search:
    """For one position. It draws nothing from the game's seed, and counts shots and not seconds."""

    def __init__(
        self,
        referee: Referee,
        position: Position,
        goal: Callable[[ShotOutcome, State], Evaluation] | None = None,
    ) -> None:
        """`goal` values a shot and the state after it, in place of what the game rewards."""
        assert isinstance(position.step, Shoot)
        self._referee, self._position, self._step = referee, position, position.step
        self.evaluator = Evaluator(referee, position)
        self._goal, self.simulated = goal, 0
        self._entrants: dict[int, _Entrant] = {}

    def best(self, budget: int) -> Flick:
        """The shot with the best average that at most so many simulated shots can find."""
        end = self.simulated + budget
        pick, *other_picks = self._picks()
        candidates = Candidates(self._referee, self._position, pick, self._step.targets)
        entrants = [
            _Entrant(Flick(pick, candidate.shot), candidate.limits, candidate.kind == OPEN_TWENTY)
            for candidate in candidates.best(budget // 9)
        ]
        if len(entrants) < 2 or self._step.must or any(it.limits.each for it in entrants):
            entrants.append(
                self._entrant(
                    plain_shot(self._referee, self._position.state, self._step, self._position.physics)
                )
            )
        self._try_each(entrants, 2)
        if not any(self.ruling(it).valid for entrant in entrants for it in entrant.tries):
            wild = [
                _Entrant(Flick(pick, candidate.shot), candidate.limits)
                for candidate in candidates.wild(budget // 6)
            ]
            self._try_each(wild, 2)
            entrants += wild
        values = [it.evaluation.value for entrant in entrants for it in entrant.tries]
        if max(values) - min(values) < _LITTLE and not other_picks:
            return self._race(entrants, (end - self.simulated) // 3, 1)[0].flick
        entrants = self._race(entrants, (end - self.simulated) * 3 // 10, keep=2 + budget // 200)
        varied = [it for entrant in entrants for it in self._variations(entrant, other_picks)]
        varied = varied[: (end - self.simulated) // 10]
        self._try_each(varied, 4)
        return self._race(entrants + varied, end - self.simulated, 1)[0].flick

    def considered(self) -> list[Flick]:
        """Every shot that was tried, the best first. One with few tries gets no benefit of the doubt."""
        return [it.flick for it in sorted(self._entrants.values(), key=lambda it: it.doubt - it.mean)]

    def check(self, flick: Flick, count: int, skip: int = 0) -> list[Try]:
        """Tries of a shot that had no part in choosing it. To `skip` some gives other errors."""
        entrant = self._entrant(flick, _CHECKING + skip)
        self._try_each([entrant], count)
        return entrant.tries

    def ruling(self, tried: Try) -> Ruling:
        return self._referee.judge(self._position.state, tried.outcome)

    def _entrant(self, flick: Flick, first: int = 0) -> _Entrant:
        seat, shot = flick.pick.seat, flick.shot
        limits = self._referee.limits(
            self._position.state, seat, start_point(seat, shot.along, shot.depth, self._position.state.board)
        )
        return _Entrant(flick, limits, first=first)

    def _picks(self) -> list[Pick]:
        """One of each that differ, the cheapest first."""
        state, unlike = self._position.state, dict[object, Pick]()
        for pick in cheapest_first(state, self._step.picks):
            disc = state.discs[pick.disc]
            sunk = self._referee.value(state, disc.moved_to("bowl"))
            unlike.setdefault(
                disc if disc.place == "board" else (disc.place, disc.side, pick.cost, sunk), pick
            )
        return list(unlike.values())[:_MOST_PICKS]

    def _race(self, entrants: list[_Entrant], budget: int, keep: int) -> list[_Entrant]:
        """The best few, after halving the field again and again. All have been tried already."""
        end = self.simulated + budget
        entrants = sorted(entrants, key=lambda it: -it.mean)
        entrants = entrants[: max(keep + 1, math.ceil(len(entrants) * 0.6))]
        while len(entrants) > keep:
            heats = math.ceil(math.log2(len(entrants) / keep))
            pairs = (end - self.simulated) // (2 * heats * len(entrants))
            self._try_each(entrants, min(2 * pairs, _LONGEST_HEAT))
            entrants.sort(key=lambda it: -it.mean)
            entrants = entrants[: max(keep, math.ceil(len(entrants) / 2))]
            entrants = [it for it in entrants if not entrants[0].beats(it)]
        return entrants

    def _variations(self, entrant: _Entrant, picks: list[Pick]) -> Iterator[_Entrant]:
        """The same shot with another disc, moved towards its own better tries, and harder and softer."""
        pick, shot = entrant.flick.pick, entrant.flick.shot
        flicks = [Flick(other, shot) for other in picks]
        if not entrant.exact:
            flicks.append(Flick(pick, _leaning(entrant)))
            flicks += [
                Flick(pick, replace(shot, speed=min(shot.speed * by, MAX_SPEED))) for by in (1.15, 0.9)
            ]
        for flick in flicks:
            if flick != entrant.flick and not self._referee.refusal(
                self._position.state, flick.pick, flick.shot
            ):
                yield _Entrant(flick, entrant.limits, first=_REFINING)

    def _try_each(self, entrants: list[_Entrant], count: int) -> None:
        for entrant in entrants:
            self._entrants[id(entrant)] = entrant
            for _ in range(count):
                entrant.tries.append(self._try(entrant, entrant.first + len(entrant.tries)))

    def _try(self, entrant: _Entrant, number: int) -> Try:
        position, pick = self._position, entrant.flick.pick
        in_aim, in_speed, added = errors(number)
        shot = position.hand.slip(entrant.flick.shot, entrant.limits, in_aim, in_speed)
        error = added * entrant.limits.error(shot.aim)
        play = simulate if entrant.first >= _CHECKING else estimate
        flicked = launch(pick.seat, pick.disc, shot, position.state.board, error)
        motion = play(
            lifted_to((flicked.x, flicked.y), position.state, pick.disc),
            flicked,
            position.physics,
            board=position.state.board,
        )
        self.simulated += 1
        outcome = ShotOutcome(pick.seat, pick.disc, shot, motion, error)
        after = self._referee.imagine(position.state, outcome)
        return Try(
            self._goal(outcome, after) if self._goal else self.evaluator.evaluate(after), outcome, after
        )


def _leaning(entrant: _Entrant) -> Shot:
    """The middle of the tries that did better than its average."""
    mean = entrant.mean
    better = [(it.evaluation.value - mean, it.outcome) for it in entrant.tries if it.evaluation.value > mean]
    if not (total := sum(weight for weight, _ in better)):
        return entrant.flick.shot
    aim = sum(weight * (it.shot.aim + it.aim_error) for weight, it in better) / total
    return replace(
        entrant.flick.shot, aim=aim, speed=sum(weight * it.shot.speed for weight, it in better) / total
    )
