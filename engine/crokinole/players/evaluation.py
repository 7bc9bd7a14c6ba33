"""This module says how good a state is for one side."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, Final

import msgspec

from crokinole.discs import Disc
from crokinole.players.counting import Count, count_for
from crokinole.players.forecast import (
    USUAL_WORTH,
    Gain,
    Odds,
    against_heavier_disc,
    forecast_for,
    odds_against_disc,
)
from crokinole.players.made_up_boards import apply_automatic_steps
from crokinole.players.position import Position
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Over, Shoot, Step

_LEAD_WEIGHT: Final = 0.03  # what a point of the lead is worth where it can no longer change the result
_SURVIVAL_CHANCE: Final = 0.45  # that a disc lasts the round, when the opponent has a shot to spare for it

# All that a forecast depends on: the shooter's seat, the shots left to that side and to the waiting one, the
# values of the shooter's discs on the board, and each target's value and odds.
_Summary = tuple[str, int, int, tuple[float, ...], tuple[tuple[float, Odds], ...]]


class Evaluation(msgspec.Struct, frozen=True):
    """An `Evaluation` says how good a state is for one side."""

    value: float  # by what the game rewards
    lead: float  # expected at the end of the round, in standard points


class Outlook(msgspec.Struct, frozen=True):
    """An `Outlook` is a side's lead in the tally, with the mean and variance of its gain to come."""

    lead: float
    gain: float
    variance: float
    end: tuple[State, Step] | None = None  # the state and the step that follow, if the round is over


class Evaluator:
    """An `Evaluator` values the states that one position can lead to, for the side that must move in it.

    A variant that answers `weigh_position` gives the values itself.
    """

    def __init__(self, referee: Referee, position: Position) -> None:
        self._referee, self._side = referee, position.side
        self._board = _first_equal(position.state.board)
        self._levels = {seat: _first_equal(level) for seat, level in position.levels.items()}
        self._rounds = len(position.state.rounds)
        self._before, self._seat = position.state, position.seat
        self._has_unlike_masses = len({disc.mass for disc in position.state.discs}) > 1
        self._rivals = [seat for seat, side in position.state.seats.items() if side != position.side]
        # The samples of a search differ by millimetres, so most come to figures that have been met before.
        self._known_gains: dict[_Summary, Gain] = {}
        self._known_evaluations: dict[tuple[float, float], Evaluation] = {}

    @cached_property
    def count(self) -> Count:
        """Return the way in which this round is counted. It is found out when first needed."""
        return count_for(self._referee, self._before, self._side)

    def evaluate(self, state: State) -> Evaluation:
        """Return the value of `state` for the side, and the lead that it can expect when the round ends."""
        if (weight := self._referee.weigh(state, self._side)) is not None:
            return Evaluation(weight, weight)
        outlook = self.outlook(state)
        final_lead = outlook.lead + outlook.gain
        if outlook.end:
            value = self.count.round_value.final_value(*outlook.end)
            return Evaluation(value + _LEAD_WEIGHT * final_lead, final_lead)
        key = final_lead, outlook.variance
        if (known := self._known_evaluations.get(key)) is None:
            value = self.count.round_value.value_by_lead.expected(*key)
            known = self._known_evaluations[key] = Evaluation(value + _LEAD_WEIGHT * final_lead, final_lead)
        return known

    def expected_points(self, state: State) -> float:
        """Return how many points the round is expected to add to the side's lead in the game's score.

        If the variant has its own way to value `state`, return that value instead.
        """
        if (weight := self._referee.weigh(state, self._side)) is not None:
            return weight
        outlook = self.outlook(state)
        if outlook.end:
            return self.count.round_value.points_gained(outlook.end[0])
        return self.count.round_value.points_by_lead.expected(outlook.lead + outlook.gain, outlook.variance)

    def outlook(self, state: State) -> Outlook:
        """Return the side's lead in the tally in `state`, with a forecast of the rest of the round."""
        state, step = apply_automatic_steps(self._referee, state, self._rounds)
        count = self.count
        if len(state.rounds) > self._rounds:
            return Outlook(count.final_lead(state), 0.0, 0.0, (state, step))
        if isinstance(step, Over):
            return Outlook(count.lead(state), 0.0, 0.0, (state, step))
        lead, on_board, in_hand = count.survey(state)
        if self._rivals:
            shooter_seat = step.picks[0].seat if isinstance(step, Shoot) else state.turn
            gain, variance = self._gain_to_come(state, shooter_seat, on_board, in_hand)
        else:
            gain, variance = 0.0, USUAL_WORTH.usual**2 * in_hand[self._side]
        return Outlook(lead, gain + count.extra_in_hand(state), variance)

    def _gain_to_come(
        self, state: State, shooter_seat: str, on_board: list[tuple[Disc, float]], in_hand: list[int]
    ) -> Gain:
        """Return what the side's lead will gain with `shooter_seat` to shoot, given a `Count.survey`."""
        shooters_side, side = state.seats[shooter_seat], self._side
        we_shoot = shooters_side == side
        shooters_values: tuple[float, ...] = ()
        targets: tuple[tuple[float, Odds], ...] = ()
        for disc, value in on_board:
            if (disc.side == side) == we_shoot:
                shooters_values += (value,)
            else:
                targets += ((value, self._odds_against(disc, state, shooter_seat)),)
        waiting_shots = in_hand[state.seats[self._rivals[0]] if we_shoot else side]
        summary = shooter_seat, in_hand[shooters_side] or 1, waiting_shots, shooters_values, targets
        if (known := self._known_gains.get(summary)) is None:
            known = self._known_gains[summary] = self._forecast(summary, we_shoot)
        return known

    def _forecast(self, summary: _Summary, we_shoot: bool) -> Gain:
        """Return what the side's lead will gain from a position with this `summary`."""
        shooter_seat, shooters_shots, waiting_shots, shooters_values, targets = summary
        worth, waiting = self.count.worth, self._levels[self._rivals[0] if we_shoot else self._seat]
        forecast = forecast_for(self._levels[shooter_seat], waiting, self._board, worth)
        standing = shooters_shots, len(shooters_values), waiting_shots, len(targets)
        (gain, variance), chosen = forecast.gain(standing, targets)
        theirs = ours = 0.0
        if len(targets) > 1:
            later_targets = [value for index, (value, _) in enumerate(targets) if index != chosen]
            theirs = _extra_loss(later_targets, shooters_shots - 1, worth.usual)
        if shooters_values:
            ours = _extra_loss(shooters_values, waiting_shots, worth.usual)
        gain += theirs - ours
        if not any(worth):  # the points come in some way that made-up boards do not show
            variance = USUAL_WORTH.usual**2 * (shooters_shots + waiting_shots)
        # With more than two sides, the others spend much of their play on each other.
        return (gain if we_shoot else -gain) / (self._before.sides - 1 or 1), variance

    def _odds_against(self, disc: Disc, state: State, seat: str) -> Odds:
        """Return the odds of a shot at `disc` by the player at `seat`, with their side's heaviest disc."""
        odds = odds_against_disc(
            disc.x, disc.y, seat, self._levels[seat], self._board, disc.radius, state.posts
        )
        if not self._has_unlike_masses:
            return odds
        heaviest = max((held.mass for held in state.discs_at("hand", state.seats[seat])), default=disc.mass)
        return against_heavier_disc(odds, disc.mass / heaviest) if disc.mass > heaviest else odds


@lru_cache(maxsize=64)
def _first_equal(key: Any) -> Any:
    """Return the first board or level that was equal to `key`, so that caches know it at a glance."""
    return key


def _extra_loss(disc_values: Sequence[float], shots: int, usual: float) -> float:
    """Return the further points that a side should lose to `shots` enemy shots, given its `disc_values`.

    It is negative if the discs at risk are worth less than usual.

    The forecast takes every disc to have the `usual` value, so this corrects it for the discs' real values.
    """
    most_valuable = sorted(disc_values, reverse=True)[:shots]
    return (1 - _SURVIVAL_CHANCE) * (sum(most_valuable) - usual * len(most_valuable))
