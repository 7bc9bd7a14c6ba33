"""This module chooses a computer's answer to a question from the rules, by how well the next shot goes."""

from statistics import fmean
from typing import Final

from crokinole.players.evaluation import Evaluation, Evaluator
from crokinole.players.made_up_boards import apply_automatic_steps
from crokinole.players.position import Position
from crokinole.players.search import Search
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Shoot, ShotOutcome

_MAX_QUESTIONS: Final = 2  # how many questions in a row are looked through
_MAX_ANSWERS: Final = 8  # if there are more, only those that look best without a search are searched
_MIN_BUDGET: Final = 40
_SAMPLES: Final = 24  # of the best shot after each answer


def best_answer(referee: Referee, position: Position, step: Choose) -> int:
    """Return the index of the choice that is best for the player to move. Of equal ones, return the first."""
    search = _AnswerSearch(referee, position)
    values = search.answer_values(position.state, step, position.level.budget, _MAX_QUESTIONS)
    return max(sorted(values), key=values.__getitem__)


class _AnswerSearch:
    """An `_AnswerSearch` values the answers to a question, for the side of the player in one position."""

    def __init__(self, referee: Referee, position: Position) -> None:
        self._referee, self._position, self._evaluator = referee, position, Evaluator(referee, position)

    def answer_values(self, state: State, step: Choose, budget: int, questions_left: int) -> dict[int, float]:
        """Return the value to the searching side of a question's most promising answers, by their index.

        The searches that value them share `budget` simulated shots.
        """
        answered = [
            self._referee.apply_unchecked(state, Chosen(step.label, index, choice))
            for index, choice in enumerate(step.choices)
        ]
        sign = self._sign_for(step.seats[0])
        likeliest = sorted(
            range(len(answered)), key=lambda index: -sign * self._evaluator.evaluate(answered[index]).value
        )[:_MAX_ANSWERS]
        return {
            index: self._value_after_answer(answered[index], budget // len(likeliest), questions_left - 1)
            for index in likeliest
        }

    def _value_after_answer(self, answered: State, budget: int, questions_left: int) -> float:
        """Return the value of the state after an answer, looking on to the next question or shot."""
        rounds = len(self._position.state.rounds)
        state, step = apply_automatic_steps(self._referee, answered, rounds, checked=True)
        if len(state.rounds) == rounds and isinstance(step, Choose) and questions_left:
            values = self.answer_values(state, step, budget, questions_left).values()
            return max(values) if self._sign_for(step.seats[0]) > 0 else min(values)
        if len(state.rounds) > rounds or not isinstance(step, Shoot):
            return self._evaluator.evaluate(answered).value
        return self._value_of_best_shot(state, step, budget)

    def _value_of_best_shot(self, state: State, step: Shoot, budget: int) -> float:
        """Return the mean value, for this side, of the shot that is best for whoever shoots at `step`."""
        shooter = step.picks[0].seat
        sign = self._sign_for(shooter)

        def shooters_objective(_: ShotOutcome, after: State) -> Evaluation:
            ours = self._evaluator.evaluate(after)
            return Evaluation(sign * ours.value, sign * ours.lead)

        search = Search(self._referee, self._position.at_step(state, step, shooter), shooters_objective)
        samples = search.fresh_samples(search.best(max(budget, _MIN_BUDGET)), _SAMPLES)
        return sign * fmean(sample.evaluation.value for sample in samples)

    def _sign_for(self, seat: str) -> int:
        """Return 1 if `seat` is on the side that is searching, and -1 if it is an opponent's."""
        return 1 if self._position.state.seats[seat] == self._position.side else -1
