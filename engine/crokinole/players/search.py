"""The search: try each candidate under the hand's error, drop the worse half, and refine what is left."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from crokinole.play.shooting import Flick
from crokinole.players.candidates import OPEN_TWENTY, Candidates
from crokinole.players.evaluation import Evaluation, Evaluator
from crokinole.players.exploring import Explorer
from crokinole.players.novice import cheapest_first, plain_shot
from crokinole.players.position import Position
from crokinole.players.replies import weigh_replies
from crokinole.players.resting_spots import RestingSpots, has_own_goals
from crokinole.players.styles import taste
from crokinole.players.trials import CHECKING, REFINING, Entrant, Goal, Trials, Try
from crokinole.rules.referee import Referee
from crokinole.shots import Shot
from crokinole.state import State
from crokinole.steps import Pick, Ruling, Shoot, ShotOutcome

_MOST_PICKS: Final = 4
_LITTLE: Final = 2.0  # with no more than this between the best try and the worst, a short look will do
_FINALISTS: Final = 3
_SPIN: Final = 70.0  # rad/s
_FUSS: Final = 0.02  # of the spread of all the tries: what a spin must gain to be worth the bother
_EXPLORING: Final = 4  # times the budget, when the usual ideas are no use
_LEAST_EXPLORING: Final = 600


class Search:
    """For one position. It draws nothing from the game's seed, and counts shots and not seconds."""

    def __init__(self, referee: Referee, position: Position, goal: Goal | None = None) -> None:
        """`goal` takes the place of what the game rewards."""
        assert isinstance(position.step, Shoot)
        self._referee, self._position, self._step = referee, position, position.step
        self.evaluator = Evaluator(referee, position)
        self._trials = Trials(referee, position, goal or self._to_its_taste)
        self._replies = position.hand.replies and goal is None

    @property
    def simulated(self) -> int:
        return self._trials.simulated

    def best(self, budget: int) -> Flick:
        """The shot with the best average that so many simulated shots can find.

        More are spent on the replies, and where the usual ideas do not get what the game rewards.
        """
        trials, began = self._trials, self.simulated
        pick, *other_picks = self._picks()
        candidates = Candidates(self._referee, self._position, pick, self._step.targets)
        entrants = [
            Entrant(Flick(pick, candidate.shot), candidate.limits, candidate.kind == OPEN_TWENTY)
            for candidate in candidates.best(budget // 9)
        ]
        if len(entrants) < 2 or self._step.must or any(it.limits.each for it in entrants):
            plain = plain_shot(self._referee, self._position.state, self._step, self._position.physics)
            entrants.append(trials.entrant(plain))
        trials.try_each(entrants, 2)
        left = budget - (self.simulated - began)
        if unusual := self._unusual(entrants, candidates, pick, budget):
            entrants, left = entrants + unusual, 2 * max(budget, 6 * len(unusual))
        end, values = self.simulated + left, _values(entrants)
        spread = max(values) - min(values)
        if spread < _LITTLE and not other_picks and not unusual:
            return trials.race(entrants, left // 3, 1)[0].flick
        entrants = trials.race(entrants, left * 3 // 10, keep=2 + budget // 200)
        varied = [it for entrant in entrants for it in self._variations(entrant, other_picks)]
        varied = [*varied, *self._spun(entrants[0])][: (end - self.simulated) // 10]
        trials.try_each(varied, 4)
        for entrant in entrants + varied:
            entrant.bonus = -_FUSS * spread * bool(entrant.flick.shot.spin)
        if not self._replies:
            return trials.race(entrants + varied, end - self.simulated, 1)[0].flick
        finalists = trials.race(entrants + varied, (end - self.simulated) * 2 // 3, _FINALISTS)
        before = self.simulated
        weigh_replies(trials, finalists)
        return trials.race(finalists, end - before, 1)[0].flick

    def considered(self) -> list[Flick]:
        """Every shot that was tried, the best first. One with few tries gets no benefit of the doubt."""
        return [it.flick for it in sorted(self._trials.entrants, key=lambda it: it.doubt - it.merit)]

    def check(self, flick: Flick, count: int, skip: int = 0) -> list[Try]:
        """Tries of a shot that had no part in choosing it. To `skip` some gives other errors."""
        entrant = self._trials.entrant(flick, CHECKING + skip)
        self._trials.try_each([entrant], count)
        return entrant.tries

    def ruling(self, tried: Try) -> Ruling:
        return self._referee.judge(self._position.state, tried.outcome)

    def _to_its_taste(self, outcome: ShotOutcome, after: State) -> Evaluation:
        value, lead = self.evaluator.evaluate(after)
        likes = self._position.hand.likes
        return Evaluation(value + (taste(likes, self._position.state, outcome, after) if likes else 0), lead)

    def _unusual(
        self, ideas: list[Entrant], candidates: Candidates, pick: Pick, budget: int
    ) -> list[Entrant]:
        """Shots that no crokinole player would think of, if the game may want one. They have been tried."""
        trials, best = self._trials, max(_values(ideas))
        spots, explorer = RestingSpots(trials, pick), Explorer(trials, pick)
        useless = best <= spots.thrown_away() or not any(
            self.ruling(it).valid for entrant in ideas for it in entrant.tries
        )
        if not (useless or has_own_goals(self._referee, self._position)):
            return []
        found = []
        if useless or not self._step.targets:
            lay_ups = [it for spot in spots.better_than(best) for it in candidates.stopping_at(spot)]
            found = [Entrant(Flick(pick, it.shot), it.limits) for it in lay_ups]
            trials.try_each(found, 2)
        if explorer.scout(budget // 3) >= max(it.mean for it in ideas + found) or (useless and not found):
            explored = explorer.explore(max(_EXPLORING * budget, _LEAST_EXPLORING), ideas + found)
            trials.try_each(explored, 4)
            found += explored
        return found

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

    def _variations(self, entrant: Entrant, picks: list[Pick]) -> Iterator[Entrant]:
        """The same shot with another disc, moved towards its own better tries, and harder and softer."""
        pick, shot = entrant.flick.pick, entrant.flick.shot
        flicks = [Flick(other, shot) for other in picks]
        if not entrant.exact:
            flicks.append(Flick(pick, _leaning(entrant)))
            flicks += [Flick(pick, replace(shot, speed=shot.speed * by)) for by in (1.15, 0.9)]
        return self._allowed(entrant, flicks)

    def _spun(self, entrant: Entrant) -> Iterator[Entrant]:
        """The same shot with spin either way, if it strikes anything: a free slide stays straight."""
        pick, shot = entrant.flick.pick, entrant.flick.shot
        strikes = not entrant.exact and all(it.outcome.motion.contacts for it in entrant.tries[:2])
        spins = (shot.spin - _SPIN, shot.spin + _SPIN) if strikes else ()
        return self._allowed(entrant, [Flick(pick, replace(shot, spin=it)) for it in spins])

    def _allowed(self, like: Entrant, flicks: list[Flick]) -> Iterator[Entrant]:
        for flick in flicks:
            if flick != like.flick and not self._referee.refusal(
                self._position.state, flick.pick, flick.shot
            ):
                yield Entrant(flick, like.limits, first=REFINING)


def _values(entrants: list[Entrant]) -> list[float]:
    return [it.evaluation.value for entrant in entrants for it in entrant.tries]


def _leaning(entrant: Entrant) -> Shot:
    """The middle of the tries that did better than its average."""
    mean = entrant.mean
    better = [(it.evaluation.value - mean, it.outcome) for it in entrant.tries if it.evaluation.value > mean]
    if not (total := sum(weight for weight, _ in better)):
        return entrant.flick.shot
    aim = sum(weight * (it.shot.aim + it.aim_error) for weight, it in better) / total
    return replace(
        entrant.flick.shot, aim=aim, speed=sum(weight * it.shot.speed for weight, it in better) / total
    )
