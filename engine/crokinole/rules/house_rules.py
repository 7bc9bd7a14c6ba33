"""Rounds with the usual house rules: handicaps, two against one, and partners who choose their starter."""

from random import Random
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.rules.checks import MAX_DISCS
from crokinole.rules.hooks import hookimpl
from crokinole.rules.referee import Referee
from crokinole.rules.round_play import RoundPlay
from crokinole.rules.turns import in_hand
from crokinole.state import State, deal
from crokinole.steps import Choice, Choose, Chosen, Outcome, Shoot, ShotOutcome, Step

# One player between two partners takes every other turn.
_TWO_AGAINST_ONE: Final = ("south", "west", "north", "west")


class HouseRules(RoundPlay, frozen=True, kw_only=True):
    """`RoundPlay` with more options: `discs_by_side`, `head_start` and `partners_choose`.

    With `teams`, it also takes three seats: south and north against west.
    """

    discs_by_side: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=24)], ...],
        Meta(
            title="Handicap in discs",
            max_length=4,
            description="Each side's discs, from south's, if they are not the same: 6, 9.",
        ),
    ] = ()
    head_start: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=1000)], ...],
        Meta(
            title="Head start in points",
            max_length=4,
            description="The points that each side begins with, from south's: 40, 0.",
        ),
    ] = ()
    partners_choose: Annotated[
        bool,
        Meta(
            title="Partners choose who starts",
            description="The sides start by turns, and a pair chooses which of them shoots first.",
        ),
    ] = False

    @hookimpl
    def new_game(self, seats: tuple[str, ...], lot: Random) -> State:
        """Deal each side's discs among its players, and draw who starts."""
        sides = 2 if self.teams else len(seats)
        counts = self._discs_of_sides(len(seats), sides)
        state = deal({seat: place % sides for place, seat in enumerate(seats)}, counts, self)
        for side in range(sides):
            own, partners = state.discs_at("hand", side), seats[side::sides]
            if len(partners) > 1:
                state = state.with_discs(
                    replace(disc, owner=partners[2 * at // len(own)]) for at, disc in enumerate(own)
                )
        order = _order(state)
        return self._starting(replace(state, head_start=self.head_start), int(lot.random() * len(order)))

    def _discs_of_sides(self, players: int, sides: int) -> list[int]:
        for key, given in (("discs_by_side", self.discs_by_side), ("head_start", self.head_start)):
            if len(given) not in (0, sides):
                raise BadInput(f"{key} needs a number for each of {sides} sides, and has {len(given)}")
        if sum(self.discs_by_side) > MAX_DISCS:
            raise BadInput(f"discs_by_side adds up to {sum(self.discs_by_side)}; the most is {MAX_DISCS}")
        if self.discs_by_side and players >= (2 if self.teams else 3):
            return list(self.discs_by_side)
        seated = 4 if self.teams and players == 3 else players  # the lone player stands for a pair
        return [self._discs_each(seated) * seated // sides] * sides

    @hookimpl
    def next_step(self, state: State) -> Step:
        """As in `RoundPlay`, after any question of who starts."""
        step = RoundPlay.next_step(self, state)
        if not (isinstance(step, Shoot) and state.note("choosing", False)):
            return step
        pair = tuple(_partners(state))
        return Choose("starter", pair, "Who shoots first?", tuple(Choice("starts", seat=it) for it in pair))

    @hookimpl
    def apply_outcome(self, state: State, outcome: Outcome, referee: Referee) -> State:
        """As in `RoundPlay`, with the turns of two against one and the choice of a starter."""
        order = _order(state)
        if isinstance(outcome, Chosen) and outcome.label == "starter" and outcome.choice.seat:
            return _to_shoot(state, order.index(outcome.choice.seat)).with_notes(choosing=False)
        after = RoundPlay.apply_outcome(self, state, outcome, referee)
        if not isinstance(outcome, ShotOutcome):
            return self._starting(
                after, state.note("first", order.index(state.note("starter", state.turn))) + 1
            )
        if order != _TWO_AGAINST_ONE:
            return after
        # A partner with nothing left hands their turns to the other, so that the sides still alternate.
        places = [state.note("place", 0) + ahead for ahead in (1, 3, 2, 4)]
        return _to_shoot(after, next((it for it in places if in_hand(after, order[it % 4])), places[0]))

    @hookimpl
    def overridden_options(self, seats: tuple[str, ...]) -> dict[str, str]:
        """Of the three ways to give the number of discs, one holds."""
        paired, found = self.teams and len(seats) > 2, {}
        if self.discs_by_side:
            found = dict.fromkeys(("discs_per_side", "discs_per_pair"), "discs_by_side is set")
        elif paired and self.discs_per_pair:
            found = {"discs_per_side": "discs_per_pair is set, and there is a pair"}
        elif not paired:
            found = {"discs_per_pair": "there is no pair"}
        return found if paired else found | {"partners_choose": "there is no pair"}

    def explain_turns(self) -> str:
        """Return a paragraph on who plays whom and who starts, for a game's `explain_rules`."""
        if not self.teams:
            sides = "Three or four play for themselves, and every other colour opposes."
        else:
            sides = (
                "Partners sit opposite each other. With three players, south and north play together against "
                "west, who takes every other turn."
            )
        if self.teams and self.partners_choose:
            start = "The sides then start by turns, and a pair chooses which of them shoots first."
        else:
            start = "The start then moves on one place each round."
        return f"{sides} Play goes to the left. Who starts is drawn by lot. {start}"

    def _starting(self, state: State, place: int) -> State:
        """The start of a round, at that place in the order of turns."""
        state = _to_shoot(state, place)
        state = state.with_notes(starter=state.turn)
        if "place" in state.notes:
            state = state.with_notes(first=state.note("place", 0))
        if not in_hand(state, state.turn):
            state = _to_shoot(state, place + 2)
        return state.with_notes(choosing=len(_partners(state)) > 1) if self.partners_choose else state


def _order(state: State) -> tuple[str, ...]:
    return _TWO_AGAINST_ONE if state.seats == {"south": 0, "west": 1, "north": 0} else tuple(state.seats)


def _to_shoot(state: State, place: int) -> State:
    order = _order(state)
    state = state.with_turn(order[place % len(order)])
    return state.with_notes(place=place % len(order)) if order == _TWO_AGAINST_ONE else state


def _partners(state: State) -> list[str]:
    """Those of the side to shoot who have a disc, the one whose turn it is first."""
    seats = [it for it in state.seats if state.seats[it] == state.seats[state.turn] and in_hand(state, it)]
    return sorted(seats, key=lambda seat: seat != state.turn)
