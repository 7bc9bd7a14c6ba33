"""This module forecasts a side's chances of winning, tying and losing the round."""

import math
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from statistics import NormalDist, fmean
from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.players.counting import Count
from crokinole.players.evaluation import Evaluator, Outlook
from crokinole.players.forecast import odds_against_disc
from crokinole.players.last_shots import Lie, Target, last_shots_for, lie_of, side_with
from crokinole.players.levels import LEVELS, Level, level_for_form
from crokinole.players.made_up_boards import apply_automatic_steps, at_spot
from crokinole.players.position import Position
from crokinole.players.round_value import lead_over_others
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Over, Shoot, Step

_LAST_SHOTS: Final = 4  # with no more than these left in a round, they are played out one by one
# These correct the evaluation's forecast. They are fitted to rounds between the levels on seeds below 1,000.
_POINTS_PER_DISC: Final = 2.5  # gained by a player who sinks every open 20 against one who sinks none
_VARIANCE_FACTOR: Final = 1.45
_EXTRA_VARIANCE: Final = 25.0
_TIE_WIDTH: Final = 0.8  # ties are rarer, by this factor, than a smooth curve would make them
_SURPRISE: Final = 0.08  # the weight of that forecast for each of the last shots, for what `LastShots` omits
_OFF_CHANCE: Final = 1e-4  # the least that is given to a result that can still happen
_TRIAL_LEADS: Final = range(-60, 61, 5)
# Form measures timing, and not aim or judgement. So a person may play on no better than each of these levels,
# or as well as their form; each comes with its weight.
_CEILINGS: Final = ((0.3, LEVELS["novice"]), (0.4, LEVELS["club"]), (0.3, LEVELS["champion"]))


class RoundChances(msgspec.Struct, frozen=True):
    """A `RoundChances` holds one side's chances, from 0 to 1, that it wins, ties and loses a round."""

    win: float
    tie: float
    loss: float

    @classmethod
    def mixture_of(cls, parts: Iterable[tuple[float, "RoundChances"]]) -> "RoundChances":
        """Return the mean of chances that each come after a weight. The weights add up to 1."""
        win = tie = loss = 0.0
        for weight, part in parts:
            win, tie, loss = win + weight * part.win, tie + weight * part.tie, loss + weight * part.loss
        return cls(win, tie, loss)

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
    """A `WinChances` gives the chances in one position's round of the side that must move in it.

    The forecast is of two sides that shoot in turn, so `can_forecast` is false in any other game.
    """

    def __init__(self, referee: Referee, position: Position) -> None:
        self._referee, self._position, seats = referee, position, position.state.seats
        has_two_sides = position.state.sides == len(set(seats.values())) == 2
        self.can_forecast = has_two_sides and referee.weigh(position.state, position.side) is None

    def chances_of_shot(self, tries: Iterable[RoundChances]) -> RoundChances:
        """Return the chances of a shot in the position, given those after each of its tries.

        A result that no try led to keeps a small chance, unless it is impossible or all ended the round.
        """
        rows = [(one.win, one.tie, one.loss) for one in tries]
        if all(1.0 in row for row in rows):  # nothing is left to forecast
            return RoundChances(*map(fmean, zip(*rows, strict=True)))
        # The rules have the last word: a result with which a try ended the round is possible.
        shares = [
            max(fmean(column), _OFF_CHANCE) if can_happen or 1.0 in column else 0.0
            for column, can_happen in zip(zip(*rows, strict=True), self._possible_results(), strict=True)
        ]
        return RoundChances(*(share / sum(shares) for share in shares))

    def chances_in(self, state: State) -> RoundChances:
        """Return the side's chances from `state`, which the position has led to, with no search.

        This is what one try of a shot is worth. The figures that a player sees are those of shots.
        """
        before = self._position.state
        state, step = apply_automatic_steps(self._referee, state, len(before.rounds))
        if result := _round_result(before, state, step, self._position.side):
            return result
        seat = step.picks[0].seat if isinstance(step, Shoot) else state.turn
        return RoundChances.mixture_of(
            (weight, forecast.chances_in(state, seat)) for weight, forecast in self._forecasts
        )

    @cached_property
    def _count(self) -> Count:
        """Return the way in which this round is counted."""
        return Evaluator(self._referee, self._position).count

    @cached_property
    def _forecasts(self) -> list[tuple[float, "_Forecast"]]:
        """Return a weight and a forecast for each way in which the people may play on."""
        position, weights = self._position, dict[tuple[Level, ...], float]()
        for (weight, ours), (_, theirs) in zip(_CEILINGS, reversed(_CEILINGS), strict=True):
            levels = tuple(
                min(level, ours if position.state.seats[seat] == position.side else theirs, key=_twenties)
                if seat in position.by_form
                else level
                for seat, level in position.levels.items()
            )
            weights[levels] = weights.get(levels, 0.0) + weight
        by_seat = ((weights[levels], dict(zip(position.levels, levels, strict=True))) for levels in weights)
        return [
            (weight, _Forecast(self._referee, replace(position, levels=levels), self._count))
            for weight, levels in by_seat
        ]

    def _possible_results(self) -> tuple[bool, bool, bool]:
        """Return whether the discs that are in play in the position allow a win, a tie and a loss."""
        lowest, highest = -math.inf, math.inf
        if not self._count.is_learned:
            state, side = self._position.state, self._position.side
            lowest, highest = (self._count.lead(_at_best(state, best)) for best in (1 - side, side))
        to_win, to_lose = _deciding_leads(self._count)
        can_tie = lowest < to_win and highest > to_lose and to_win - to_lose > self._count.least_lead
        return highest >= to_win, can_tie, lowest <= to_lose


def _round_result(before: State, after: State, step: Step, side: int) -> RoundChances | None:
    """Return how the round of `before` ended for `side`, or None if it goes on in `after`.

    The side that the rules gave more points has won it. `step` is the one that follows `after`.
    """
    if len(after.rounds) > len(before.rounds):
        lead = lead_over_others(after.rounds[len(before.rounds)].points, side)
    elif isinstance(step, Over):
        lead = 0 if step.winner is None else 1 if step.winner == side else -1
    else:
        return None
    return RoundChances(float(lead > 0), float(lead == 0), float(lead < 0))


class _Forecast:
    """A `_Forecast` gives one side's chances in a round that goes on, where each player's level is known."""

    def __init__(self, referee: Referee, position: Position, count: Count) -> None:
        self._referee, self._side, self._levels, self._count = referee, position.side, position.levels, count
        self._evaluator = Evaluator(referee, position)
        self._evaluator.count = count
        self._to_win, self._to_lose = _deciding_leads(count)
        seats = position.state.seats
        ours, theirs = (_side_level(self._levels, seats, side) for side in (self._side, 1 - self._side))
        self._advantage = ours.twenties - theirs.twenties
        self._last_shots = last_shots_for(ours, theirs, position.state.board, self._to_win, self._to_lose)
        self._known: dict[Hashable, tuple[float, float]] = {}  # many tries of a shot end alike

    def chances_in(self, state: State, seat: str) -> RoundChances:
        """Return the side's chances in `state`, where `seat` shoots next."""
        shots = len(state.discs_at("hand"))
        smooth = self._by_normal_lead(self._evaluator.outlook(state), shots)
        if self._count.is_learned or not 0 < shots <= _LAST_SHOTS:
            return smooth
        surprise = _SURPRISE * shots
        return RoundChances.mixture_of([(surprise, smooth), (1 - surprise, self._shot_by_shot(state, seat))])

    def _by_normal_lead(self, outlook: Outlook, shots: int) -> RoundChances:
        """Return the chances if the final lead is normally distributed, with so many `shots` to come."""
        mean = outlook.lead + outlook.gain + _POINTS_PER_DISC * self._advantage * shots
        final_lead = NormalDist(mean, math.sqrt(_VARIANCE_FACTOR * outlook.variance + _EXTRA_VARIANCE))
        middle = (self._to_win + self._to_lose) / 2
        reach = _TIE_WIDTH * max(self._to_win - self._to_lose - self._count.least_lead, 0) / 2
        win, loss = 1 - final_lead.cdf(middle + reach), final_lead.cdf(middle - reach)
        return RoundChances(win, max(1 - win - loss, 0.0), loss)

    def _shot_by_shot(self, state: State, seat: str) -> RoundChances:
        """Return the chances from playing out the last shots, the first at the discs as they really lie."""
        side, level, board = state.seats[seat], self._levels[seat], state.board
        own: list[Lie] = []
        targets = []
        for disc in state.discs_at("board"):
            if disc.neutral or (value := self._referee.value(state, disc)) not in (5, 10, 15):
                continue
            lie = lie_of(disc.x, disc.y, value, board)
            if disc.side == side:
                own.append(lie)
            else:
                odds = odds_against_disc(disc.x, disc.y, seat, level, board, disc.radius, state.posts)
                targets.append(Target(lie, odds))
        shooter = side_with(max(len(state.discs_at("hand", side)), 1), own)
        waiting = side_with(len(state.discs_at("hand", 1 - side)), [target.lie for target in targets])
        targets = [target for target in targets if target.lie in waiting.lies]
        lead = self._count.lead(state)
        if (key := (lead, side == self._side, shooter, waiting, tuple(targets))) not in self._known:
            self._known[key] = self._last_shots.before_shot(*key)
        win, loss = self._known[key]
        return RoundChances(win, max(1 - win - loss, 0.0), loss)


def _twenties(level: Level) -> float:
    """Return the share of open 20s that a level sinks."""
    return level.twenties


def _side_level(levels: Mapping[str, Level], seats: Mapping[str, int], side: int) -> Level:
    """Return the level of a side: that of its one player, or one between those of its partners."""
    members = [levels[seat] for seat in seats if seats[seat] == side]
    return members[0] if len(set(members)) == 1 else level_for_form(fmean(map(_twenties, members)))


def _deciding_leads(count: Count) -> tuple[float, float]:
    """Return the least lead that wins the round by the game's rules, and the greatest that loses it."""
    if count.is_learned:
        return count.least_lead, -count.least_lead
    points = {lead: round(count.round_value.points_by_lead.expected(lead, 0.0), 3) for lead in _TRIAL_LEADS}
    return (
        min((lead for lead in points if points[lead] > 0), default=count.least_lead),
        max((lead for lead in points if points[lead] < 0), default=-count.least_lead),
    )


def _at_best(state: State, side: int) -> State:
    """Return `state` with every disc in play sunk if it belongs to `side`, and out if it does not."""
    in_play = (disc for disc in state.discs if disc.place in ("hand", "board") and not disc.neutral)
    return state.with_discs(
        at_spot(disc, None) if disc.side == side else disc.moved_to("gutter") for disc in in_play
    )
