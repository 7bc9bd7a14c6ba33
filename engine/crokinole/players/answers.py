"""A computer's answer to a question: the one after which the next shot goes best."""

from statistics import fmean
from typing import Final

from crokinole.players.evaluation import Evaluation, Evaluator
from crokinole.players.position import Position
from crokinole.players.round_value import run_on
from crokinole.players.search import Search
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Shoot, ShotOutcome

_QUESTIONS: Final = 2  # in a row, that are looked through
_LEAST_BUDGET: Final = 40
_MOST_SEARCHED: Final = 8  # answers; of more, those that look best as they stand
_CHECKS: Final = 24


def best_answer(referee: Referee, position: Position, step: Choose) -> int:
    """Of equals, the first."""
    values = _Answers(referee, position).values(position.state, step, position.hand.budget, _QUESTIONS)
    return max(sorted(values), key=values.__getitem__)


class _Answers:
    def __init__(self, referee: Referee, position: Position) -> None:
        self._referee, self._position, self._evaluator = referee, position, Evaluator(referee, position)

    def values(self, state: State, step: Choose, budget: int, questions: int) -> dict[int, float]:
        """By index, for the side that is thinking."""
        afters = [
            self._referee.imagine(state, Chosen(step.label, index, it))
            for index, it in enumerate(step.choices)
        ]
        sign = self._sign(step.seats[0])
        likely = sorted(range(len(afters)), key=lambda it: -sign * self._evaluator.evaluate(afters[it]).value)
        likely = likely[:_MOST_SEARCHED]
        return {it: self._value(afters[it], budget // len(likely), questions - 1) for it in likely}

    def _value(self, answered: State, budget: int, questions: int) -> float:
        rounds = len(self._position.state.rounds)
        state, step = run_on(self._referee, answered, rounds)
        if len(state.rounds) == rounds and isinstance(step, Choose) and questions:
            values = self.values(state, step, budget, questions).values()
            return max(values) if self._sign(step.seats[0]) > 0 else min(values)
        if len(state.rounds) > rounds or not isinstance(step, Shoot):
            return self._evaluator.evaluate(answered).value
        seat = step.picks[0].seat

        def goal(_: ShotOutcome, after: State) -> Evaluation:
            return Evaluation(*(self._sign(seat) * it for it in self._evaluator.evaluate(after)))

        search = Search(self._referee, self._position.then(state, step, seat), goal)
        tries = search.check(search.best(max(budget, _LEAST_BUDGET)), _CHECKS)
        return self._sign(seat) * fmean(it.evaluation.value for it in tries)

    def _sign(self, seat: str) -> int:
        return 1 if self._position.state.seats[seat] == self._position.side else -1
