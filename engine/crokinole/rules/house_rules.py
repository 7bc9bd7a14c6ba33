"""This module adds house rules to rounds: handicaps, two against one, and partners who choose a starter."""

from random import Random
from typing import Annotated, Final

from msgspec import Meta
from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.messages import join_text, msg, plural
from crokinole.rules.checks import MAX_DISCS
from crokinole.rules.hooks import hookimpl
from crokinole.rules.referee import Referee
from crokinole.rules.round_play import RoundPlay
from crokinole.rules.turns import in_hand
from crokinole.state import State, deal
from crokinole.steps import Choice, Choose, Chosen, Outcome, Shoot, ShotOutcome, Step

# One player between two partners takes every other turn.
_TWO_AGAINST_ONE: Final = ("south", "west", "north", "west")
_WHO_STARTS: Final = msg("Who shoots first?")
_STARTS: Final = msg("starts")


class HouseRules(RoundPlay, frozen=True, kw_only=True):
    """`HouseRules` is `RoundPlay` with more options: `discs_by_side`, `head_start` and `partners_choose`.

    With `teams`, it also takes three seats: south and north against west.
    """

    discs_by_side: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=24)], ...],
        Meta(
            title="Handicap in discs",
            max_length=4,
            description="Each side's discs, starting with south's, if they are not the same.",
        ),
    ] = ()
    head_start: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=1000)], ...],
        Meta(
            title="Head start in points",
            max_length=4,
            description="The points that each side begins with, starting with south's.",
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
        """Return the first state, with each side's discs dealt among its players and a random starter."""
        sides = 2 if self.teams else len(seats)
        counts = self._disc_counts(len(seats), sides)
        state = deal({seat: place % sides for place, seat in enumerate(seats)}, counts, self)
        for side in range(sides):
            own, partners = state.discs_at("hand", side), seats[side::sides]
            if len(partners) > 1:
                state = state.with_discs(
                    replace(disc, owner=partners[2 * index // len(own)]) for index, disc in enumerate(own)
                )
        order = _turn_order(state)
        return self._start_round(replace(state, head_start=self.head_start), int(lot.random() * len(order)))

    def _disc_counts(self, players: int, sides: int) -> list[int]:
        """Return each side's number of discs. Raise BadInput if the options do not suit the seats."""
        for key, given in (("discs_by_side", self.discs_by_side), ("head_start", self.head_start)):
            if len(given) not in (0, sides):
                raise BadInput(
                    plural(
                        "{key} needs a number for {count} side, and has {given}",
                        "{key} needs a number for each of {count} sides, and has {given}",
                        sides,
                        key=key,
                        given=len(given),
                    )
                )
        if sum(self.discs_by_side) > MAX_DISCS:
            raise BadInput(
                msg(
                    "{key} adds up to {total}; the most is {most}",
                    key="discs_by_side",
                    total=sum(self.discs_by_side),
                    most=MAX_DISCS,
                )
            )
        if self.discs_by_side and players >= (2 if self.teams else 3):
            return list(self.discs_by_side)
        seated = 4 if self.teams and players == 3 else players  # the lone player stands for a pair
        return [self._discs_per_player(seated) * seated // sides] * sides

    @hookimpl
    def next_step(self, state: State) -> Step:
        """Return the next shot, the round's count or the game's end, as `RoundPlay` does.

        If partners must first choose which of them starts the round, return that choice instead.
        """
        step = RoundPlay.next_step(self, state)
        if not (state.notes.get("choosing") and isinstance(step, Shoot)):
            return step
        pair = tuple(_partners_with_discs(state))
        return Choose("starter", pair, _WHO_STARTS, tuple(Choice(_STARTS, seat=seat) for seat in pair))

    @hookimpl
    def apply_outcome(self, state: State, outcome: Outcome, referee: Referee) -> State:
        """Return the state after a shot, a round's count, or partners' choice of who starts.

        When two play against one, the turns still alternate between the sides.
        """
        if isinstance(outcome, ShotOutcome) and len(state.seats) != 3:
            return RoundPlay.apply_outcome(self, state, outcome, referee)
        order = _turn_order(state)
        if isinstance(outcome, Chosen) and outcome.label == "starter" and outcome.choice.seat:
            return _with_turn_at(state, order.index(outcome.choice.seat)).with_notes(choosing=False)
        after = RoundPlay.apply_outcome(self, state, outcome, referee)
        if not isinstance(outcome, ShotOutcome):
            last_start = state.note("first", order.index(state.note("starter", state.turn)))
            return self._start_round(after, last_start + 1)
        if order != _TWO_AGAINST_ONE:
            return after
        # A partner with nothing left hands their turns to the other, so that the sides still alternate.
        places = [state.note("place", 0) + ahead for ahead in (1, 3, 2, 4)]
        with_discs = (place for place in places if in_hand(after, order[place % 4]))
        return _with_turn_at(after, next(with_discs, places[0]))

    @hookimpl
    def overridden_options(self, seats: tuple[str, ...]) -> dict[str, str]:
        """Return the options on discs and partners that have no effect with these seats, with the reasons."""
        has_pair, no_pair = self.teams and len(seats) > 2, msg("there is no pair")
        reasons: dict[str, str] = {}
        if self.discs_by_side:
            reasons["discs_per_side"] = reasons["discs_per_pair"] = msg("{key} is set", key="discs_by_side")
        elif not has_pair:
            reasons["discs_per_pair"] = no_pair
        elif self.discs_per_pair:
            reasons["discs_per_side"] = msg("{key} is set, and there is a pair", key="discs_per_pair")
        if not has_pair:
            reasons["partners_choose"] = no_pair
        return reasons

    def explain_turns(self) -> str:
        """Return a paragraph on who plays whom and who starts, for a game's `explain_rules`."""
        if not self.teams:
            sides = msg("Three or four play for themselves, and every other colour opposes.")
        else:
            sides = msg(
                "Partners sit opposite each other. With three players, south and north play together against "
                "west, who takes every other turn."
            )
        if self.teams and self.partners_choose:
            start = msg("The sides then start by turns, and a pair chooses which of them shoots first.")
        else:
            start = msg("The start then moves on one place each round.")
        return join_text(" ", [sides, msg("Play goes to the left. Who starts is drawn by lot."), start])

    def _start_round(self, state: State, place: int) -> State:
        """Return `state` ready for a round that starts at `place` in the order of turns."""
        state = _with_turn_at(state, place)
        state = state.with_notes(starter=state.turn)
        if "place" in state.notes:
            state = state.with_notes(first=state.note("place", 0))
        if not in_hand(state, state.turn):
            state = _with_turn_at(state, place + 2)
        return (
            state.with_notes(choosing=len(_partners_with_discs(state)) > 1) if self.partners_choose else state
        )


def _turn_order(state: State) -> tuple[str, ...]:
    """Return the seats in the order of their turns.

    When one plays against a pair, that player's seat is listed twice.
    """
    return _TWO_AGAINST_ONE if state.seats == {"south": 0, "west": 1, "north": 0} else tuple(state.seats)


def _with_turn_at(state: State, place: int) -> State:
    """Return `state` with the turn given to the seat at `place` in the order of turns, which wraps round."""
    order = _turn_order(state)
    state = state.with_turn(order[place % len(order)])
    return state.with_notes(place=place % len(order)) if order == _TWO_AGAINST_ONE else state


def _partners_with_discs(state: State) -> list[str]:
    """Return the seats of the side whose turn it is that still have a disc in hand.

    The seat whose turn it is comes first.
    """
    side = state.seats[state.turn]
    seats = [seat for seat in state.seats if state.seats[seat] == side and in_hand(state, seat)]
    return sorted(seats, key=lambda seat: seat != state.turn)
