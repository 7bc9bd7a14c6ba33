"""This module moves a game's fixed stock of discs among its hands, its gutter, its bowls and its board."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from crokinole.discs import Disc
from crokinole.errors import BadInput
from crokinole.exercises.dealer import Dealer, Holder, Turn, count_at
from crokinole.exercises.pieces import ListedDisc
from crokinole.files.toml import error_context
from crokinole.messages import msg, plural
from crokinole.rules.checks import MAX_DISCS
from crokinole.state import State

PLACES: Final = ("hand", "board", "bowl", "gutter")


def has_room(state: State, turn: Turn) -> bool:
    """Return whether each side has enough discs off the board and out of its bowl to be at `turn`."""
    return all(
        left <= spare for left, spare in zip(turn.left, count_at(state, "hand", "gutter"), strict=True)
    )


def at_turn(state: State, turn: Turn) -> State:
    """Return `state` at `turn`, with discs moved between the hands and the gutter. There must be room."""
    discs = list(state.discs)

    def held(holder: Holder, *places: str) -> list[Disc]:
        return [disc for disc in discs if (disc.side, disc.owner) == holder and disc.place in places]

    holders = dict.fromkeys((disc.side, disc.owner) for disc in discs if not disc.neutral)
    for holder in holders:
        hand = held(holder, "hand")
        for disc in hand[: max(len(hand) - turn.hands[holder], 0)]:
            discs[disc.id] = disc.moved_to("gutter")
    for holder in holders:
        for _ in range(turn.hands[holder] - len(held(holder, "hand"))):
            side, owner = holder
            lost = held(holder, "gutter") or [d for d in discs if d.side == side and d.place == "gutter"]
            if lost[-1].owner != owner:
                # The partner has a disc to spare, so one of those in play must have been the partner's.
                in_play = held(holder, "board", "bowl")[0]
                discs[in_play.id] = replace(in_play, owner=lost[-1].owner)
            discs[lost[-1].id] = replace(lost[-1], place="hand", x=0.0, y=0.0, owner=owner)
    return replace(state, discs=tuple(discs), turn=turn.seat).with_notes(**turn.notes)


def with_disc_in_play(state: State, wanted: Disc) -> State | None:
    """Return `state` with one of its spare discs put where `wanted` is, or None if its side has none.

    A disc of the same size and mass is taken if there is one, and one from the gutter before one in hand.
    """
    spare = [disc for disc in state.discs if disc.side == wanted.side and disc.place in ("gutter", "hand")]
    if not spare:
        if not wanted.neutral or len(state.discs) == MAX_DISCS:
            return None
        return replace(state, discs=(*state.discs, replace(wanted, id=len(state.discs))))
    kind = (wanted.radius, wanted.mass)
    taken = min(spare, key=lambda disc: ((disc.radius, disc.mass) != kind, disc.place == "hand"))
    return state.with_discs([replace(wanted, id=taken.id, owner=taken.owner)])


def with_twenty(state: State, side: int) -> State | None:
    """Return `state` with one more disc in a side's bowl, or None if it has none left that fits the hole."""
    spare = [*state.discs_at("gutter", side), *state.discs_at("hand", side)]
    fitting = [disc for disc in spare if state.board.fits_hole(disc.radius_on(state.board))]
    return state.with_discs([fitting[0].moved_to("bowl")]) if fitting else None


def renumbered(state: State, order: list[int]) -> State:
    """Return `state` with its discs numbered afresh. `order` has their present ids in the new order."""
    return replace(state, discs=tuple(replace(state.discs[old], id=new) for new, old in enumerate(order)))


def with_listed_discs(dealt: State, listed: Sequence[ListedDisc]) -> tuple[State, list[int]]:
    """Return a freshly `dealt` state with the listed discs in their places, and the id that each has there.

    One that names no id takes the first free disc of its side, of its own kind if there is one.
    """
    cleared = dealt.with_discs(disc.moved_to("gutter") for disc in dealt.discs_at("board"))
    discs, ids = list(cleared.discs), dict[int, int]()
    spare_neutrals = sum(disc.neutral for disc in discs)
    for number in range(
        min(sum(row.disc.neutral for row in listed) - spare_neutrals, MAX_DISCS - len(discs))
    ):
        discs.append(Disc(len(dealt.discs) + number, 0, "gutter", neutral=True))
    for number, (wanted, named) in sorted(enumerate(listed), key=lambda row: row[1].id is None):
        free = [disc for disc in discs if disc.side == wanted.side and disc.id not in ids.values()]
        with error_context(f"[[discs]] {number}"):
            if wanted.place == "hand":
                raise BadInput(msg("discs_left counts the discs in hand, so they are not listed"))
            if named is not None and not (free := [disc for disc in free if disc.id == named]):
                raise BadInput(
                    msg("{id} is not the id of a free disc of that side; id may be left out", id=named)
                )
            if not free:
                raise too_many_error(cleared, wanted.side)
        taken = min(free, key=lambda disc: (disc.radius, disc.mass) != (wanted.radius, wanted.mass))
        discs[taken.id], ids[number] = replace(wanted, id=taken.id, owner=taken.owner), taken.id
    return replace(cleared, discs=tuple(discs)), [ids[number] for number in range(len(listed))]


def too_many_error(state: State, side: int) -> BadInput:
    """Return the error for a side that is given more discs than it has."""
    if side < 0:
        return BadInput(msg("a game has at most {most} discs, neutral ones included", most=MAX_DISCS))
    return BadInput(
        plural(
            "side {side} has only {count} disc in this game, for the board, its 20s and those left",
            "side {side} has only {count} discs in this game, for the board, its 20s and those left",
            count_at(state, *PLACES)[side],
            side=side,
        )
    )


def put_away(disc: Disc, dealer: Dealer) -> Disc:
    """Return a disc in the gutter, with the size and mass that it was dealt with."""
    dealt = dealer.opening.discs[disc.id : disc.id + 1]
    like = dealt[0] if dealt and dealt[0].side == disc.side else disc
    return replace(disc.moved_to("gutter"), radius=like.radius, mass=like.mass)


def without_spare_neutrals(state: State, dealer: Dealer) -> State:
    """Return `state` without the neutral discs that were added to its game and have been taken away again."""
    spare = [disc.id for disc in state.discs_at("gutter") if disc.neutral]
    gone = spare[::-1][: max(len(state.discs) - len(dealer.opening.discs), 0)]
    return renumbered(state, [disc.id for disc in state.discs if disc.id not in gone])


def in_dealt_order(state: State, opening: State) -> State:
    """Return `state` with its discs numbered as its game deals them, which a file may not have done."""
    if all(map(_is_held_alike, state.discs, opening.discs)):
        return state
    waiting, order = list(state.discs), []
    for dealt in opening.discs:
        same = next((disc for disc in waiting if _is_held_alike(disc, dealt)), None)
        if not same:
            return state
        waiting.remove(same)
        order.append(same.id)
    return renumbered(state, order + [disc.id for disc in waiting])


def _is_held_alike(disc: Disc, other: Disc) -> bool:
    """Return whether two discs belong to the same side, and to the same partner if to any."""
    return (disc.side, disc.owner) == (other.side, other.owner)


def with_hands_last(state: State) -> State:
    """Return `state` with the discs in hand numbered after their likes in the gutter, as in a game."""
    likes = defaultdict[object, list[Disc]](list)
    for disc in state.discs:
        if disc.place in ("gutter", "hand"):
            likes[disc.side, disc.owner, disc.radius, disc.mass].append(disc)
    return state.with_discs(
        replace(disc, id=numbered.id)
        for discs in likes.values()
        for numbered, disc in zip(discs, sorted(discs, key=lambda disc: disc.place == "hand"), strict=True)
    )
