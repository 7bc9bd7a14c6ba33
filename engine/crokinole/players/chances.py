"""The chance of winning the round."""

import math
from collections.abc import Iterator
from statistics import NormalDist, fmean
from typing import Final

from crokinole.play.record import Record
from crokinole.players.evaluation import Evaluator
from crokinole.players.position import Position
from crokinole.rules.referee import Referee
from crokinole.state import State

# Two corrections to the evaluation's forecast, fitted to rounds between the levels on seeds below 1,000.
_STEADIER: Final = 2.0  # tally points a disc, for a hand that sinks every open 20 against one that sinks none
_LEAST_VARIANCE: Final = 40.0
_A_WIN: Final = 2.5  # tallies move in fives, and a tie is not a win


class Chances:
    """For the side of one position, in that position's round."""

    def __init__(self, referee: Referee, position: Position) -> None:
        self._evaluator, self._side, seats = Evaluator(referee, position), position.side, position.state.seats
        self.known = (
            position.state.sides == len(set(seats.values())) == 2
            and referee.weigh(position.state, position.side) is None
        )
        """The forecast is of two sides that shoot in turn, and cannot speak for any other game."""
        rates = [
            [position.hands[seat].twenties for seat in seats if (seats[seat] == self._side) == ours]
            for ours in (True, False)
        ]
        self._edge = fmean(rates[0]) - fmean(rates[1]) if self.known else 0.0

    def of(self, state: State) -> float:
        it = self._evaluator.outlook(state)
        if it.end:
            return float(it.lead > 0)
        mean = it.lead + it.gain + _STEADIER * self._edge * len(state.discs_at("hand"))
        return 1 - NormalDist(mean, math.sqrt(it.variance + _LEAST_VARIANCE)).cdf(_A_WIN)


def chances_through(record: Record, referee: Referee, seat: str) -> Iterator[float]:
    """That seat's chance of the round after each shot of a game. Nothing, if it cannot be told."""
    for step, entry in enumerate(record.entries):
        if entry.ruling:
            chances = Chances(
                referee, Position.of(record, record.before(step), entry.asked, seat, measured=True)
            )
            if not chances.known:
                return
            yield chances.of(entry.state)
