"""This module forecasts a side's chance of winning the round."""

import math
from collections.abc import Iterable, Iterator
from statistics import NormalDist, fmean
from typing import Final

import msgspec

from crokinole.play.record import Record
from crokinole.players.evaluation import Evaluator
from crokinole.players.position import Position
from crokinole.rules.referee import Referee
from crokinole.state import State

# Two corrections to the evaluation's forecast, fitted to rounds between the levels on seeds below 1,000.
_POINTS_PER_DISC: Final = 2.0  # gained by a player who sinks every open 20 against one who sinks none
_EXTRA_VARIANCE: Final = 40.0


class RoundChances(msgspec.Struct, frozen=True):
    """A `RoundChances` holds one side's chances, from 0 to 1, that it wins, ties and loses a round."""

    win: float
    tie: float
    loss: float

    @classmethod
    def mean_of(cls, chances: Iterable["RoundChances"]) -> "RoundChances":
        """Return the chances of a shot, from those after each of its tries."""
        return cls(*map(fmean, zip(*((one.win, one.tie, one.loss) for one in chances), strict=True)))

    @property
    def worth(self) -> float:
        """Return one number to compare chances by: a tie is worth half of a win, as on the score card."""
        return self.win + self.tie / 2

    def for_other_side(self) -> "RoundChances":
        """Return the same chances as the opponent sees them."""
        return RoundChances(self.loss, self.tie, self.win)

    def percentages(self) -> tuple[int, int, int]:
        """Return whole percentages that add up to 100, with none at 0 or 100 unless it is certain."""
        exact = [100 * chance for chance in (self.win, self.tie, self.loss)]
        whole = [max(1, round(share)) if share > 0 else 0 for share in exact]
        while excess := sum(whole) - 100:
            change = -1 if excess > 0 else 1
            movable = [index for index in range(3) if whole[index] and whole[index] + change]
            whole[min(movable, key=lambda index: abs(whole[index] + change - exact[index]))] += change
        return whole[0], whole[1], whole[2]


class WinChances:
    """A `WinChances` gives the chance that the side to move in one position wins that position's round.

    The forecast is of two sides that shoot in turn, so `can_forecast` is false in any other game.
    """

    def __init__(self, referee: Referee, position: Position) -> None:
        self._evaluator, side, seats = Evaluator(referee, position), position.side, position.state.seats
        has_two_sides = position.state.sides == len(set(seats.values())) == 2
        self.can_forecast = has_two_sides and referee.weigh(position.state, side) is None
        self._twenty_rate_advantage = 0.0
        if self.can_forecast:
            ours = fmean(position.levels[seat].twenties for seat in seats if seats[seat] == side)
            theirs = fmean(position.levels[seat].twenties for seat in seats if seats[seat] != side)
            self._twenty_rate_advantage = ours - theirs

    def chance_in(self, state: State) -> float:
        """Return the side's chance, from 0 to 1, of winning the round from `state`."""
        return self.chances_in(state).win

    def chances_of_shot(self, tries: Iterable[RoundChances]) -> RoundChances:
        """Return the chances of a shot in the position, given those after each of its tries."""
        return RoundChances.mean_of(tries)

    def chances_in(self, state: State) -> RoundChances:
        """Return the side's chances of winning, tying and losing the round from `state`."""
        outlook = self._evaluator.outlook(state)
        if outlook.end:
            return RoundChances(float(outlook.lead > 0), float(outlook.lead == 0), float(outlook.lead < 0))
        skill_gain = _POINTS_PER_DISC * self._twenty_rate_advantage * len(state.discs_at("hand"))
        deviation = math.sqrt(outlook.variance + _EXTRA_VARIANCE)
        final_lead = NormalDist(outlook.lead + outlook.gain + skill_gain, deviation)
        margin = self._evaluator.count.least_lead / 2
        win, loss = 1 - final_lead.cdf(margin), final_lead.cdf(-margin)
        return RoundChances(win, max(0.0, 1 - win - loss), loss)


def win_chances_by_shot(record: Record, referee: Referee, seat: str) -> Iterator[float]:
    """Yield the chance that `seat` wins the round after each shot of a game, if that can be forecast."""
    for step, entry in enumerate(record.entries):
        if entry.ruling:
            position = Position.from_record(record, record.before(step), entry.asked, seat, use_form=True)
            chances = WinChances(referee, position)
            if not chances.can_forecast:
                return
            yield chances.chance_in(entry.state)
