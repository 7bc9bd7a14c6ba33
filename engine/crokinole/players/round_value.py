"""This module finds what a lead at the end of a round is worth, from the rules' scores for made-up boards."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from statistics import fmean
from typing import Final, NamedTuple

from crokinole.players.made_up_boards import Ending
from crokinole.state import State
from crokinole.steps import Over, Step

_USUAL_LEAD: Final = 30  # values are scaled so that a lead of this many points has about this value
_GAME_BONUS: Final = 30.0  # what winning the game is worth, beyond any round that does not win it
_DEFAULT_GAME_VALUE: Final = 200.0  # where the made-up boards show nothing about the scoring
_ROOT_TWO: Final = math.sqrt(2)
_ROOT_TAU: Final = math.sqrt(math.tau)


def lead_over_others(counts: Sequence[float], side: int) -> float:
    """Return one side's count less the mean of the other sides' counts."""
    return counts[side] - (sum(counts) - counts[side]) / (len(counts) - 1 or 1)


def points_gained(before: State, after: State, side: int) -> float:
    """Return how much the lead of `side` in the game's score has grown from one state to a later one."""
    return lead_over_others(after.score, side) - lead_over_others(before.score, side)


class _Curve(NamedTuple):
    """A `_Curve` is a piecewise linear function of the final lead. The default is the lead itself."""

    intercept: float = 0.0  # of the leftmost piece
    slope: float = 1.0
    bends: Sequence[tuple[float, float]] = ()  # each is a lead, and the change of slope there

    @classmethod
    def through(cls, leads: Iterable[float], values: Iterable[float]) -> "_Curve":
        """Return the rising curve that joins `leads` to `values`, the lowest to the lowest and so on up.

        A lead that comes more than once gets the mean of its values.
        """
        pairs = zip(sorted(round(lead, 6) for lead in leads), sorted(values), strict=True)
        ordered = [
            (lead, fmean(value for _, value in alike)) for lead, alike in groupby(pairs, key=itemgetter(0))
        ]
        slopes = [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairwise(ordered)]
        joints = zip(ordered[1:], pairwise(slopes), strict=False)
        bends = [(lead, right - left) for (lead, _), (left, right) in joints if abs(right - left) > 1e-9]
        first_lead, first_value = ordered[0]
        return cls(first_value - slopes[0] * first_lead, slopes[0], bends)

    def expected(self, mean: float, variance: float) -> float:
        """Return the expected value of this function of the round's final lead, if that lead is normal.

        `mean` and `variance` are those of the lead.
        """
        deviation = math.sqrt(variance) + 1e-6
        value = self.intercept + self.slope * mean
        for lead, slope_change in self.bends:
            z = (mean - lead) / deviation
            # This is the mean amount by which the final lead passes the bend, in standard deviations.
            excess = z * (1 + math.erf(z / _ROOT_TWO)) / 2 + math.exp(-z * z / 2) / _ROOT_TAU
            value += slope_change * deviation * excess
        return value


class RoundValue:
    """A `RoundValue` says what each final lead in one round is worth to one side.

    `value_by_lead` is on the scale of tally points. It rises steadily where the margin counts, and in one
    step where only the win does. `points_by_lead` is in the game's own points, with no bonus for winning it.
    """

    def __init__(
        self, state: State, side: int, endings: Sequence[tuple[float, Ending]], unit: float = 1.0
    ) -> None:
        """Learn from made-up `endings` of the round of `state`, each of which comes with its lead.

        Where they show nothing, a point of the game's score is taken to be worth `unit`.
        """
        self._side, self._before = side, state
        self._scale, self._win_value, self._loss_value = unit, _DEFAULT_GAME_VALUE, -_DEFAULT_GAME_VALUE
        self.value_by_lead, self.points_by_lead = _Curve(), _Curve(slope=1 / unit)
        leads = [lead for lead, _ in endings]
        points = [self.points_gained(ending.after) for _, ending in endings]
        usual_points = [
            gained for lead, gained in zip(leads, points, strict=True) if abs(lead) <= _USUAL_LEAD
        ]
        if len(set(usual_points)) < 2:
            usual_points = points
        if len(set(usual_points)) < 2 or len(set(leads)) < 2:
            return
        self._scale = 2 * _USUAL_LEAD / (max(usual_points) - min(usual_points))
        values_if_game_goes_on = [0.0] + [
            self.final_value(ending.after, ending.step)
            for _, ending in endings
            if not isinstance(ending.step, Over)
        ]
        self._win_value = max(values_if_game_goes_on) + _GAME_BONUS
        self._loss_value = min(values_if_game_goes_on) - _GAME_BONUS
        self.value_by_lead = _Curve.through(
            leads, [self.final_value(ending.after, ending.step) for _, ending in endings]
        )
        self.points_by_lead = _Curve.through(leads, points)

    def final_value(self, state: State, step: Step) -> float:
        """Return the value of a state in which the round or the game is over. `step` is its next step."""
        if not isinstance(step, Over):
            return self.points_gained(state) * self._scale
        if step.winner is None:
            return 0.0
        return self._win_value if step.winner == self._side else self._loss_value

    def points_gained(self, after: State) -> float:
        """Return how much the side's lead in the game's score has grown by the state `after`."""
        return points_gained(self._before, after, self._side)
