"""Evaluation: how good a position is for one side."""

from functools import cached_property
from typing import Final, NamedTuple

from crokinole.players.forecast import USUAL_DISC, Shooter, forecast, odds_on
from crokinole.players.position import Position
from crokinole.players.round_value import RoundValue, lead, run_on
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Over, Shoot, Step

_LEAD_WEIGHT: Final = 0.03  # what a point of the lead is worth where it can no longer change the result
_SURVIVAL_CHANCE: Final = (
    0.45  # the chance that a disc is still there at the end, with shots to spare against it
)


class Evaluation(NamedTuple):
    value: float  # by what the game rewards
    lead: float  # expected at the end of the round, in tally points


class Outlook(NamedTuple):
    """The side's lead in the tally, and the mean and variance of what it will gain by the round's end."""

    lead: float
    gain: float
    variance: float
    end: tuple[State, Step] | None = None  # once the round is over


class Evaluator:
    """Values the states that one position can lead to: by the variant's own word, if it has one."""

    def __init__(self, referee: Referee, position: Position) -> None:
        self._referee, self._side, self._hands = referee, position.side, position.hands
        self._rounds = len(position.state.rounds)
        self._before, self._seat = position.state, position.seat
        self._rivals = [seat for seat, side in position.state.seats.items() if side != position.side]

    @cached_property
    def _round_value(self) -> RoundValue:
        return RoundValue(self._referee, self._before, self._side)

    def evaluate(self, state: State) -> Evaluation:
        if (weight := self._referee.weigh(state, self._side)) is not None:
            return Evaluation(weight, weight)
        it = self.outlook(state)
        final = it.lead + it.gain
        worth = (
            self._round_value.settled(*it.end)
            if it.end
            else self._round_value.worth.expected(final, it.variance)
        )
        return Evaluation(worth + _LEAD_WEIGHT * final, final)

    def points(self, state: State) -> float:
        """What the round will add to the side's lead in the score, or else the variant's own weight."""
        if (weight := self._referee.weigh(state, self._side)) is not None:
            return weight
        it = self.outlook(state)
        return (
            self._round_value.gain(it.end[0])
            if it.end
            else self._round_value.points.expected(it.lead + it.gain, it.variance)
        )

    def outlook(self, state: State) -> Outlook:
        state, step = run_on(self._referee, state, self._rounds)
        counted = len(state.rounds) > self._rounds
        ahead = lead(state.rounds[self._rounds].tally if counted else self._referee.count(state), self._side)
        if counted or isinstance(step, Over):
            return Outlook(ahead, 0.0, 0.0, (state, step))
        return Outlook(
            ahead, *self._to_come(state, step.picks[0].seat if isinstance(step, Shoot) else state.turn)
        )

    def _to_come(self, state: State, mover: str) -> tuple[float, float]:
        """The mean and variance of what the lead will gain, with `mover` to shoot."""
        ours = state.seats[mover] == self._side
        if not self._rivals:
            return 0.0, USUAL_DISC**2 * len(state.discs_at("hand", self._side))
        other = self._rivals[0] if ours else self._seat
        side = state.seats[mover]
        own, theirs = [], []
        for disc in state.discs_at("board"):
            value = self._referee.value(state, disc)
            if (disc.side == self._side) == ours:
                own.append(value)
            else:
                theirs.append((value, odds_on(disc.x, disc.y, mover, self._hands[mover], state.board)))
        shooter = Shooter(
            self._hands[mover], max(len(state.discs_at("hand", side)), 1), len(own), state.board
        )
        waiting = Shooter(
            self._hands[other], len(state.discs_at("hand", state.seats[other])), len(theirs), state.board
        )
        (gain, variance), target = forecast(shooter, waiting, theirs)
        later = [value for index, (value, _) in enumerate(theirs) if index != target]
        gain += _at_risk(later, shooter.shots - 1) - _at_risk(own, waiting.shots)
        # With more than two sides, the others spend much of their play on each other.
        return (gain if ours else -gain) / max(state.sides - 1, 1), variance


def _at_risk(values: list[int], shots: int) -> float:
    """What the discs that so many shots may take are worth above the usual, which the odds allow for."""
    return (1 - _SURVIVAL_CHANCE) * sum(value - USUAL_DISC for value in sorted(values, reverse=True)[:shots])
