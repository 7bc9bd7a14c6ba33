"""This module gives the usual order of play: the turn passes to the left, and each disc is shot once."""

from crokinole.discs import Disc
from crokinole.rules.judging import lay_flat
from crokinole.state import State
from crokinole.steps import Pick, Shoot


def in_hand(state: State, seat: str) -> tuple[Disc, ...]:
    """Return the discs that `seat` has yet to shoot."""
    side = state.seats[seat]
    return tuple(
        [
            disc
            for disc in state.discs
            if disc.place == "hand" and disc.side == side and disc.owner in (None, seat)
        ]
    )


def to_the_left(state: State, seat: str) -> tuple[str, ...]:
    """Return every seat in playing order, from the one after `seat` round to `seat` itself.

    >>> to_the_left(deal({"south": 0, "west": 1, "north": 2}, [1, 1, 1]), "west")
    ('north', 'south', 'west')
    """
    seats = tuple(state.seats)
    after = seats.index(seat) + 1
    return seats[after:] + seats[:after]


def pass_turn(state: State) -> State:
    """Return `state` with the turn passed to the next player who has a disc, if any has."""
    for seat in to_the_left(state, state.turn):
        side = state.seats[seat]
        for disc in reversed(state.discs):  # the last discs are shot last
            if disc.side == side and disc.place == "hand" and disc.owner in (None, seat):
                return state.with_turn(seat)
    return state


def shot_from_hand(state: State) -> Shoot:
    """Return the ordinary `Shoot` step, in which the player whose turn it is shoots a disc from hand."""
    # This is `in_hand` and `opposing` in one pass, since a search asks for it after every shot.
    seat, picks, targets = state.turn, [], []
    side = state.seats[seat]
    for disc in state.discs:
        if disc.side == side:
            if disc.place == "hand" and (disc.owner is None or disc.owner == seat):
                picks.append(Pick(seat, disc.id))
        elif disc.place == "board" and not disc.neutral:
            targets.append(disc.id)
    return Shoot(tuple(picks), tuple(targets))


def gather(state: State) -> State:
    """Return `state` with every disc back in hand, except that neutral ones stay where they are."""
    lifted = [disc for disc in state.discs_at("board") if not disc.neutral]
    gathered = [
        Disc(disc.id, disc.side, "hand", 0.0, 0.0, None, disc.owner, disc.radius, disc.mass)
        for disc in state.discs
        if not disc.neutral
    ]
    return lay_flat(state.with_discs(gathered), lifted)
