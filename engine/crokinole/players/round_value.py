"""This module finds what a lead at the end of a round is worth, by having the rules count made-up boards."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from crokinole.errors import PluginError
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Over, Proceed, Proceeded, Step

_TRIAL_LEADS: Final = (5, 10, 20, 30, 45, 70, 120)
_USUAL_LEAD: Final = 30  # values are scaled so that a lead of this many points has about this value
_GAME_BONUS: Final = 30.0  # what winning the game is worth, beyond any round that does not win it
_DEFAULT_GAME_VALUE: Final = 200.0  # where the made-up boards show nothing about the scoring
_MAX_AUTOMATIC_STEPS: Final = 4


def lead_over_others(counts: Sequence[float], side: int) -> float:
    """Return one side's count less the mean of the other sides' counts."""
    return counts[side] - (sum(counts) - counts[side]) / max(len(counts) - 1, 1)


def apply_automatic_steps(referee: Referee, state: State, rounds: int) -> tuple[State, Step]:
    """Apply the next few steps that need no move and no dice, and return the new state and its next step.

    `rounds` is how many rounds were finished at the start. No step is applied once another has finished.
    """
    step = referee.next_step(state)
    for _ in range(_MAX_AUTOMATIC_STEPS):
        if not isinstance(step, Proceed) or len(state.rounds) > rounds:
            break
        state = referee.apply_unchecked(state, Proceeded(step.label))
        step = referee.next_step(state)
    return state, step


class _Curve(NamedTuple):
    """A `_Curve` is a piecewise linear function of the final lead. The default is the lead itself."""

    intercept: float = 0.0  # of the leftmost piece
    slope: float = 1.0
    bends: Sequence[tuple[float, float]] = ()  # each is a lead, and the change of slope there

    @classmethod
    def from_points(cls, points: Iterable[tuple[float, float]]) -> "_Curve":
        """Return the curve that joins these pairs of a lead and a value with straight lines."""
        ordered = sorted(points)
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
            excess = z * (1 + math.erf(z / math.sqrt(2))) / 2 + math.exp(-z * z / 2) / math.sqrt(math.tau)
            value += slope_change * deviation * excess
        return value


class RoundValue:
    """A `RoundValue` says what each final lead in one round is worth to one side.

    `value_by_lead` is on the scale of tally points. It rises steadily where the margin counts, and in one
    step where only the win does. `points_by_lead` is in the game's own points, with no bonus for winning it.
    """

    def __init__(self, referee: Referee, state: State, side: int) -> None:
        self._side, self._before = side, state
        self._scale, self._win_value, self._loss_value = 1.0, _DEFAULT_GAME_VALUE, -_DEFAULT_GAME_VALUE
        self.value_by_lead = self.points_by_lead = _Curve()
        endings = self._endings_by_lead(referee)
        points = {lead: self.points_gained(after) for lead, (after, _) in endings.items()}
        usual_points = [gained for lead, gained in points.items() if abs(lead) <= _USUAL_LEAD]
        if not usual_points or max(usual_points) == min(usual_points):
            return
        self._scale = 2 * _USUAL_LEAD / (max(usual_points) - min(usual_points))
        values_if_game_goes_on = [0.0] + [
            points[lead] * self._scale for lead, (_, step) in endings.items() if not isinstance(step, Over)
        ]
        self._win_value = max(values_if_game_goes_on) + _GAME_BONUS
        self._loss_value = min(values_if_game_goes_on) - _GAME_BONUS
        self.value_by_lead = _Curve.from_points(
            (lead, self.final_value(*ending)) for lead, ending in endings.items()
        )
        self.points_by_lead = _Curve.from_points(points.items())

    def final_value(self, state: State, step: Step) -> float:
        """Return the value of a state in which the round or the game is over. `step` is its next step."""
        if not isinstance(step, Over):
            return self.points_gained(state) * self._scale
        if step.winner is None:
            return 0.0
        return self._win_value if step.winner == self._side else self._loss_value

    def points_gained(self, after: State) -> float:
        """Return how much the side's lead in the game's score has grown by the state `after`."""
        return lead_over_others(after.score, self._side) - lead_over_others(self._before.score, self._side)

    def _endings_by_lead(self, referee: Referee) -> dict[float, tuple[State, Step]]:
        """Return the state and step that follow the round's last shot, for each of a range of final leads.

        The result is empty if this game's rounds do not end when the last disc has been shot.
        """
        endings, rounds = {}, len(self._before.rounds)
        try:
            for wanted_lead in (0, *_TRIAL_LEADS, *(-lead for lead in _TRIAL_LEADS)):
                made_up = self._state_with_lead(wanted_lead)
                after, step = apply_automatic_steps(referee, made_up, rounds)
                if len(after.rounds) == rounds:
                    return {}
                endings[lead_over_others(referee.count(made_up), self._side)] = after, step
        except PluginError:
            return {}  # no game could reach this board, so that is no fault of the plugin's
        return endings

    def _state_with_lead(self, lead: int) -> State:
        """Return a made-up state with every disc shot, in which the side leads each rival by `lead`."""
        to_place = [max(lead if side == self._side else -lead, 0) for side in range(self._before.sides)]
        board, discs = self._before.board, []
        lines = (board.hole_radius, board.fifteen_line, board.ten_line, board.outer_line)
        ring_radii = {value: sum(pair) / 2 for value, pair in zip((15, 10, 5), pairwise(lines), strict=True)}
        for disc in self._before.discs:
            value = min(to_place[disc.side], 20)
            to_place[disc.side] -= value
            if value in ring_radii:
                radius, angle = ring_radii[value], disc.side * math.pi / 2
                discs.append(disc.set_down(radius * math.cos(angle), radius * math.sin(angle)))
            else:
                discs.append(disc.moved_to("bowl" if value else "gutter"))
        return self._before.with_discs(discs)
