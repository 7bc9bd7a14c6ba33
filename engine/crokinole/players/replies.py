"""The opponent's reply, simulated. The evaluation only estimates it, and sees no disc but its target."""

from statistics import fmean
from typing import Final

from crokinole.play.shooting import Flick
from crokinole.players.candidates import Candidates
from crokinole.players.evaluation import Evaluation
from crokinole.players.novice import cheapest_first
from crokinole.players.trials import Entrant, Trials, Try
from crokinole.state import State
from crokinole.steps import Shoot, ShotOutcome

_OUTCOMES: Final = 4  # of each finalist
_IDEAS: Final = 3
_TRIES: Final = 6  # of the idea that did best
_TRUST: Final = 0.3  # so few shots are a noisy measure, and the estimate keeps the rest of the say


def weigh_replies(trials: Trials, finalists: list[Entrant]) -> None:
    """Mark each finalist up or down, by how much better or worse the replies go than was estimated."""
    for entrant in finalists if len(finalists) > 1 else ():
        tries = sorted(entrant.tries, key=lambda it: it.evaluation.value)
        typical = [tries[len(tries) * (2 * k + 1) // (2 * _OUTCOMES)] for k in range(_OUTCOMES)]
        entrant.bonus += _TRUST * fmean(_surprise(trials, it) for it in typical)


def _surprise(trials: Trials, tried: Try) -> float:
    """Nothing, unless an opponent now has a disc to hit: the estimate knows an open shot well."""
    referee, state, step = trials.referee, tried.after, trials.referee.next_step(tried.after)
    if not (isinstance(step, Shoot) and step.targets):
        return 0.0
    pick = cheapest_first(state, step.picks)[0]
    if state.seats[pick.seat] == trials.position.side or state.sides > 2:
        return 0.0

    def spoil(outcome: ShotOutcome, after: State) -> Evaluation:
        ours = trials.goal(outcome, after)
        return Evaluation(-ours.value, -ours.lead)

    theirs = Trials(referee, trials.position.then(state, step, pick.seat), spoil)
    candidates = Candidates(referee, theirs.position, pick, step.targets).best(_IDEAS, hasty=True)
    if not (ideas := [Entrant(Flick(pick, it.shot), it.limits) for it in candidates]):
        return 0.0
    theirs.try_each(ideas, 2)
    reply = max(ideas, key=lambda it: it.mean)
    theirs.try_each([reply], _TRIES)
    trials.simulated += theirs.simulated
    return -reply.mean - tried.evaluation.value
