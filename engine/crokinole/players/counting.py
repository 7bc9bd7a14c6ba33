"""This module finds out how a game counts, and gives its leads on the scale of ordinary crokinole.

The forecast and the search are made for discs that count about 10 each. So a game that counts another way is
shown made-up boards, from which the computer learns what a lead is, and what a disc and a 20 add to it.
"""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, pairwise
from statistics import fmean, median_low
from typing import Final

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.errors import PluginError
from crokinole.players.forecast import USUAL_WORTH, Worth
from crokinole.players.made_up_boards import (
    Ending,
    Spot,
    at_spot,
    board_with,
    board_with_values,
    scattered_boards,
    score_boards,
    spots_by_ring,
)
from crokinole.players.round_value import RoundValue, lead_over_others, points_gained
from crokinole.rules.referee import Referee
from crokinole.rules.rings import HOLE, STANDARD_VALUES, ring_at
from crokinole.shots import polar_point
from crokinole.state import State

_TRIAL_LEADS: Final = (5, 10, 20, 30, 45, 70, 120)
# These are the standard values of two sides' discs, where the side with the nearest disc, the most
# 20s, the most discs or the farthest disc counts less.
_TELLING_BOARDS: Final = (((15,), (10, 10)), ((15, 10, 5), (20,)), ((5, 5), (15,)))
_EXTRA_SHARE: Final = 0.6  # of what a disc in hand counts above the usual one, which it can expect to keep
_ORDERLY_SHARE: Final = 0.95  # of pairs of boards that the tally must rank as the points do
# These are two sides' discs yet to come, as a share of the 15 line's radius and an angle in degrees.
_LATER_DISCS: Final = ((0.45, 20.0), (0.95, 250.0))


def has_own_count(referee: Referee, state: State) -> bool:
    """Return whether the game says, by a hook or by its `ring_values`, that it counts in its own way."""
    return state.rules.ring_values != STANDARD_VALUES or referee.has_hook("value_disc", "count_board")


def count_for(referee: Referee, state: State, side: int) -> "Count":
    """Return the way to count the round of `state` for `side`: the standard one, or one that is learned."""
    return _count_for(referee, _SameState(state), side)


class _SameState:
    """A `_SameState` is a cache's key for one very state, which cannot be hashed itself."""

    def __init__(self, state: State) -> None:
        self.state = state

    def __hash__(self) -> int:
        return id(self.state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameState) and other.state is self.state


@lru_cache(maxsize=4)
def _count_for(referee: Referee, key: _SameState, side: int) -> "Count":
    """Find out the count. It is kept, since the search and each part of a hint's tries all ask for it."""
    state = key.state
    try:
        if has_own_count(referee, state) or not _scores_as_usual(referee, state, side):
            return LearnedCount(referee, state, side)
    except PluginError:
        pass  # no game could reach these boards, so that is no fault of the plugin's
    return Count(referee, state, side)


def adds_up_discs(referee: Referee, state: State, side: int) -> bool:
    """Return whether a side's tally is the sum of its discs' values, and a higher tally earns more."""
    try:
        return not referee.has_hook("count_board") and _scores_as_usual(referee, state, side)
    except PluginError:
        return True  # made-up boards show nothing about this game


def counts_twenties(referee: Referee, state: State, side: int) -> bool:
    """Return whether a disc of `side` in its bowl changes the tally, or what the game says a board weighs."""
    boards = (board_with_values(state, side, ours, ()) for ours in ((), (20,)))
    try:
        without, with_one = ((referee.count(board), referee.weigh(board, side)) for board in boards)
    except PluginError:
        return True  # made-up boards show nothing about this game
    return with_one != without


def _scores_as_usual(referee: Referee, state: State, side: int) -> bool:
    """Return whether made-up rounds are recorded as the referee counts, and won by the higher tally."""
    cleared = board_with(state, {})
    boards = (board_with_values(cleared, side, *values) for values in _TELLING_BOARDS)
    return all(
        ending.tally == referee.count(ending.board)
        and lead_over_others(ending.tally, side) * points_gained(state, ending.after, side) >= 0
        for ending in score_boards(referee, boards)
    )


class Count:
    """A `Count` gives one side's lead in one round of a game that counts by the standard rings."""

    is_learned = False
    worth = USUAL_WORTH
    unit = 1.0  # what one point of the game's own lead is on the standard scale
    least_lead = 5.0  # that wins a round

    def __init__(self, referee: Referee, state: State, side: int) -> None:
        self._referee, self._before, self._side = referee, state, side
        self._goes_by_rings = not self.is_learned and not referee.has_hook("value_disc", "count_board")

    def lead(self, state: State) -> float:
        """Return the side's lead in `state`, while the round goes on."""
        return lead_over_others(self._referee.count(state), self._side)

    def survey(self, state: State) -> tuple[float, list[tuple[Disc, float]], list[int]]:
        """Return the side's `lead`, each disc on the board with its `cost_of_losing`, and each side's hand.

        A hand is a number of discs. Neutral discs are left out.
        """
        rules, board, goes_by_rings = state.rules, state.board, self._goes_by_rings
        on_board: list[tuple[Disc, float]] = []
        in_hand, tally = [0] * state.sides, [0] * state.sides
        for disc in state.discs:
            place = disc.place
            if place == "gutter" or disc.neutral:
                continue
            if place == "hand":
                in_hand[disc.side] += 1
            elif place != "board":
                tally[disc.side] += rules.ring_values[HOLE]
            elif goes_by_rings:
                ring = ring_at(math.hypot(disc.x, disc.y), rules, board, disc.radius)
                value = 0 if ring is None else rules.ring_values[ring]
                tally[disc.side] += value
                on_board.append((disc, value))
            else:
                on_board.append((disc, self.cost_of_losing(state, disc)))
        return lead_over_others(tally, self._side) if goes_by_rings else self.lead(state), on_board, in_hand

    def final_lead(self, after: State) -> float:
        """Return the lead with which the side finished the round, given a state `after` that."""
        return lead_over_others(after.rounds[len(self._before.rounds)].tally, self._side)

    def cost_of_losing(self, state: State, disc: Disc) -> float:
        """Return what the side that owns `disc` would lose if it left the board."""
        return self._referee.value(state, disc)

    def extra_in_hand(self, state: State) -> float:
        """Return what the lead should gain from discs in hand that count more or less than the usual one."""
        return 0.0

    def good_spots(self, disc: Disc) -> list[Point]:
        """Return a few spots where `disc` would count most, if the usual shots do not already aim there."""
        return []

    @cached_property
    def round_value(self) -> RoundValue:
        """Return what ending the round with each lead is worth. It is worked out when first needed."""
        leads = (0, *_TRIAL_LEADS, *(-lead for lead in _TRIAL_LEADS))
        cleared = board_with(self._before, {})
        boards = (
            board_with_values(cleared, self._side, _discs_worth(lead), _discs_worth(-lead)) for lead in leads
        )
        try:
            endings = {self.lead(ending.board): ending for ending in score_boards(self._referee, boards)}
        except PluginError:
            endings = {}  # no game could reach this board, so that is no fault of the plugin's
        return RoundValue(self._before, self._side, list(endings.items()))


def _discs_worth(total: int) -> list[int]:
    """Return the standard values of the fewest discs that count `total`, or none if it is below 0."""
    return [min(left, 20) for left in range(total, 0, -20)]


class LearnedCount(Count):
    """A `LearnedCount` gives one side's lead in one round of a game that counts in its own way.

    The lead is in the tally if a higher tally, or always a lower one, earns more. Otherwise it is in the
    points that the round would earn. Either is scaled so that a typical disc adds 10.
    """

    is_learned = True

    def __init__(self, referee: Referee, state: State, side: int) -> None:
        super().__init__(referee, state, side)
        self._known_leads: dict[Hashable, float] = {}
        self._endings = score_boards(referee, scattered_boards(state, side))
        self._direction = _direction_of_tally(self._endings, state, side)
        self._must_end_round = not self._direction or any(
            ending.tally != referee.count(ending.board) for ending in self._endings
        )
        self._later_discs: list[dict[int, Point]] = []
        self._empty, self._rings = board_with(state, {}), spots_by_ring(state.board)
        self._known_gains: dict[tuple[int, float | None, float], float] = {}
        # Where a side's discs count unequally, the middle one stands for those that are yet to be shot.
        self._usual_discs = {
            owner: sorted(discs, key=self._typical_gain)[len(discs) // 2 :]
            for owner in range(state.sides)
            if (discs := [disc for disc in state.discs if disc.side == owner])
        }
        rings = self._rings
        spots: list[Spot] = [None, *(spot for ring in rings for spot in ring)]
        alone = [self._gain_from_disc(spot, {}) for spot in spots]
        company = self._company_to_come()
        beside = [[self._gain_from_disc(spot, others) for spot in spots] for others in company]
        if any(gains != alone for gains in beside):
            self._later_discs = company
        twenty, *on_board = map(fmean, zip(alone, *beside, strict=True))
        self._learn_worth(twenty, on_board, inner=on_board[: len(rings[0])])
        leads = sorted({self.final_lead(ending.after) for ending in self._endings})
        self.least_lead = min((high - low for low, high in pairwise(leads)), default=self.unit)

    def lead(self, state: State) -> float:
        """Return the side's lead in `state`.

        Where a disc's worth depends on the others, the lead is averaged over boards to which later discs
        have been added. So a disc that will be hard to beat is worth more than one that only leads for now.
        """
        leads = [self._own_lead(state)]
        for spots in self._later_discs:
            in_hand = {disc.side: disc for disc in state.discs_at("hand") if disc.side in spots}
            later = state.with_discs(disc.set_down(*spots[side]) for side, disc in in_hand.items())
            leads.append(self._own_lead(later) - self._lead_of_discs({side: spots[side] for side in in_hand}))
        return self.unit * fmean(leads)

    def final_lead(self, after: State) -> float:
        """Return the lead with which the side finished the round, given a state `after` that."""
        return self.unit * self._own_final_lead(after)

    def cost_of_losing(self, state: State, disc: Disc) -> float:
        """Return what the side that owns `disc` would lose if it left the board."""
        change = self.lead(state) - self.lead(state.with_discs([disc.moved_to("gutter")]))
        # It is rounded, since the forecast caches its work for each value.
        return round(change if disc.side == self._side else -change * max(state.sides - 1, 1))

    @cached_property
    def round_value(self) -> RoundValue:
        """Return what ending the round with each lead is worth."""
        by_lead = [(self.final_lead(ending.after), ending) for ending in self._endings]
        return RoundValue(self._before, self._side, by_lead, self.unit)

    def extra_in_hand(self, state: State) -> float:
        """Return what the lead should gain from discs in hand that count more or less than the usual one."""
        extra = sum(
            self._typical_gain(disc) - self._typical_gain(self._usual_discs[disc.side][0])
            if disc.side == self._side
            else self._typical_gain(self._usual_discs[disc.side][0]) - self._typical_gain(disc)
            for disc in state.discs_at("hand")
            if disc.side in self._usual_discs
        )
        return _EXTRA_SHARE * self.unit * extra

    def good_spots(self, disc: Disc) -> list[Point]:
        """Return a few spots where `disc` would count most, if the usual shots do not already aim there."""
        spots = [spot for ring in self._rings for spot in ring]
        leads = {spot: self.lead(self._before.with_discs([disc.set_down(*spot)])) for spot in spots}
        usual = median_low(leads.values())
        return sorted((spot for spot in spots if leads[spot] > usual), key=lambda spot: -leads[spot])[:4]

    def _typical_gain(self, disc: Disc) -> float:
        """Return what `disc` adds to its own side's lead, alone in the inner or the middle ring."""
        if (key := (disc.id, disc.radius, disc.mass)) not in self._known_gains:
            boards = (self._empty.with_discs([disc.set_down(*ring[3])]) for ring in self._rings[:2])
            gain = fmean(map(self._own_lead, boards)) - self._own_lead(self._empty)
            self._known_gains[key] = gain if disc.side == self._side else -gain
        return self._known_gains[key]

    def _learn_worth(self, twenty: float, on_board: list[float], inner: list[float]) -> None:
        """Set `unit` and `worth` from what a disc adds to the game's own lead in each place."""
        usual = fmean(max(gain, 0.0) for gain in on_board)
        spread = max(twenty, *on_board, 0.0) - min(twenty, *on_board, 0.0)
        self.unit = USUAL_WORTH.usual / (max(usual, spread / 3) or 1.0)
        lay_up = fmean(inner)
        if self._before.rules.centre_rule != "finish" or self._referee.has_hook("judge_shot"):
            lay_up = max(lay_up, fmean(sorted(on_board)[len(on_board) // 2 :]))
        self.worth = Worth(*(round(self.unit * max(gain, 0.0)) for gain in (twenty, usual, lay_up)))

    def _company_to_come(self) -> list[dict[int, Point]]:
        """Return two ways in which the side and a rival may each leave one more disc near the centre."""
        sides = [self._side, *(side for side in range(self._before.sides) if side != self._side)][:2]
        spots = [polar_point(share * self._before.board.fifteen_line, angle) for share, angle in _LATER_DISCS]
        return [dict(zip(sides, order, strict=False)) for order in (spots, spots[::-1])]

    def _gain_from_disc(self, spot: Spot, others: dict[int, Point]) -> float:
        """Return what the side's disc at `spot` adds to its lead, where sides have one disc at `others`."""
        without = self._with_discs_at(others)
        if self._side not in self._usual_discs:
            return 0.0
        added = without.with_discs([at_spot(self._usual_discs[self._side][0], spot)])
        return self._own_lead(added) - self._own_lead(without)

    def _lead_of_discs(self, spots: dict[int, Point]) -> float:
        """Return what one disc for each of these sides, at its spot, adds to the lead on an empty board."""
        if (key := tuple(spots.items())) not in self._known_leads:
            self._known_leads[key] = self._own_lead(self._with_discs_at(spots)) - self._own_lead(self._empty)
        return self._known_leads[key]

    def _with_discs_at(self, spots: dict[int, Point]) -> State:
        """Return a board that is empty but for one disc of each of these sides, at its spot."""
        spare = {side: discs[1] for side, discs in self._usual_discs.items() if len(discs) > 1}
        return self._empty.with_discs(spare[side].set_down(*spots[side]) for side in spots if side in spare)

    def _own_lead(self, state: State) -> float:
        """Return the side's lead on the game's own scale, if the round were to end as `state` stands."""
        places = tuple([disc.place if disc.place in ("hand", "gutter") else disc for disc in state.discs])
        if (key := (places, repr(state.posts), repr(state.notes))) not in self._known_leads:
            endings = []
            if self._must_end_round:
                unshot = (disc.moved_to("gutter") for disc in state.discs_at("hand"))
                endings = score_boards(self._referee, [state.with_discs(unshot)])
            self._known_leads[key] = (
                self._own_final_lead(endings[0].after) if endings else self._direction * super().lead(state)
            )
        return self._known_leads[key]

    def _own_final_lead(self, after: State) -> float:
        """Return the lead, on the game's own scale, with which the side finished the round."""
        if self._direction:
            return self._direction * super().final_lead(after)
        return points_gained(self._before, after, self._side)


def _direction_of_tally(endings: Sequence[Ending], before: State, side: int) -> int:
    """Return 1 if a higher tally earns more points, -1 if a lower one does, and 0 if neither holds."""
    results = [
        (lead_over_others(ending.tally, side), points_gained(before, ending.after, side))
        for ending in endings
    ]
    slopes = [
        (lead - other_lead) * (points - other_points)
        for (lead, points), (other_lead, other_points) in combinations(results, 2)
        if points != other_points
    ]
    for direction in (1, -1):
        if sum(direction * slope > 0 for slope in slopes) >= _ORDERLY_SHARE * len(slopes):
            return direction
    return 0
