"""This module has the colours that a board's discs can have, and the names that players see for them."""

import math
from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from crokinole.board import Board
from crokinole.look import STANDARD_SIDES, Livery, Look
from crokinole.messages import msg
from crokinole.state import State

_RED, _BLUE, _GREEN, _BLACK = STANDARD_SIDES
# By the id that a board's `disc_colours` may give, each colour's name and paint.
_NAMED_COLOURS: Final = {
    "red": _RED,
    "blue": _BLUE,
    "green": _GREEN,
    "black": _BLACK,
    "white": Livery(msg("White"), "#f1ece0"),
    "natural": Livery(msg("Natural"), "#dfae6a"),
    "yellow": Livery(msg("Yellow"), "#e8c020"),
    "orange": Livery(msg("Orange"), "#e0700f"),
    "purple": Livery(msg("Purple"), "#64308f"),
    "pink": Livery(msg("Pink"), "#e27aa6"),
    "brown": Livery(msg("Brown"), "#5e3418"),
}
COLOURS: Final = {colour_id: livery.colour for colour_id, livery in _NAMED_COLOURS.items()}
COLOUR_NAMES: Final = {colour_id: livery.name for colour_id, livery in _NAMED_COLOURS.items()}
# The shades that other paints are named after. Stored boards were checked against these, so they are fixed.
_TYPICAL_SHADES: Final = COLOURS | {"green": "#23743c", "natural": "#d29a52"}
_DARK_EMBLEM: Final = "#3a2410"
_PALE_EMBLEM: Final = "#f6ecd8"


def disc_liveries(board: Board) -> tuple[Livery, ...]:
    """Return the name, colour and emblem of the discs of each of four sides.

    The board's own disc colours come first, and then standard colours that are not yet used.
    """
    paints = [COLOURS.get(colour, colour) for colour in board.disc_colours]
    used = set(map(nearest_colour_id, paints))
    paints += [livery.colour for livery in STANDARD_SIDES if nearest_colour_id(livery.colour) not in used]
    return tuple(_repaint(livery, paint) for livery, paint in zip(STANDARD_SIDES, paints, strict=False))


def with_board_colours(look: Look, board: Board) -> Look:
    """Return the game's `look` with each side's discs in the board's disc colours.

    If the game has chosen its own disc designs, return `look` unchanged.
    """
    return replace(look, sides=disc_liveries(board)) if look.sides == STANDARD_SIDES else look


def with_chosen_colours(look: Look, state: State, chosen: Mapping[str, str]) -> Look:
    """Return the game's `look` with the discs of each seat in `chosen` in the colour whose id is given there.

    No two kinds of disc end up with one colour. A colour that an unseated side has, or that an earlier seat
    chose, is not given. A seat that chose nothing gives way, and takes a colour that is free.
    """
    if not any(chosen.values()):
        return look
    usual = {
        seats: nearest_colour_id(look.livery(state.seats[seats[0]], seats[0]).colour)
        for seats in dict.fromkeys(_seats_with_same_discs(look, state, seat) for seat in state.seats)
    }
    taken, given = reserved_colours(look, state), dict[tuple[str, ...], str]()
    for seats in usual:
        wishes = (chosen.get(seat, "") for seat in seats)
        if wish := next((wish for wish in wishes if wish in COLOURS and wish not in taken), ""):
            given[seats] = wish
            taken.add(wish)
    displaced = [seats for seats in usual if seats not in given and usual[seats] in given.values()]
    taken |= {usual[seats] for seats in usual if seats not in given}
    for seats in displaced:
        given[seats] = next(colour for colour in (*usual.values(), *COLOURS) if colour not in taken)
        taken.add(given[seats])
    for (seat, *_), colour in given.items():
        look = _with_discs_in(look, state.seats[seat], seat, colour)
    return look


def with_colour_chosen(
    chosen: Mapping[str, str], look: Look, state: State, seat: str, colour: str
) -> dict[str, str]:
    """Return the seats' `chosen` colours once `seat` has picked `colour`, which any other seat gives up.

    Picking the colour that the game's `look` gives the seat anyway undoes its choice.
    """
    is_usual = colour == nearest_colour_id(look.livery(state.seats[seat], seat).colour)
    others = {other: "" if wish == colour else wish for other, wish in chosen.items()}
    return others | dict.fromkeys(_seats_with_same_discs(look, state, seat), "" if is_usual else colour)


def _seats_with_same_discs(look: Look, state: State, seat: str) -> tuple[str, ...]:
    """Return the seats whose discs look like those of `seat`: itself, and any partner with the side's."""
    if seat in look.owners:
        return (seat,)
    side = state.seats[seat]
    return tuple(other for other in state.seats if state.seats[other] == side and other not in look.owners)


def reserved_colours(look: Look, state: State) -> set[str]:
    """Return the ids of the colours that no player can have, since a side with no seat has them."""
    unseated = set(range(state.sides)) - set(state.seats.values())
    return {nearest_colour_id(look.sides[side].colour) for side in unseated}


def _with_discs_in(look: Look, side: int, seat: str, colour_id: str) -> Look:
    """Return `look` with the discs of `seat` in that colour. A side with a name of its own keeps the name."""
    usual = look.livery(side, seat)
    livery = _repaint(usual, COLOURS[colour_id])
    if seat in look.owners:
        return replace(look, owners=look.owners | {seat: livery})
    if usual.name not in COLOUR_NAMES.values():
        livery = replace(livery, name=usual.name)
    return replace(look, sides=(*look.sides[:side], livery, *look.sides[side + 1 :]))


def nearest_colour_id(colour: str) -> str:
    """Return the id in `COLOURS` of the colour that is most like `colour`, which is "#rrggbb"."""
    return min(COLOURS, key=lambda colour_id: math.dist(_rgb(_TYPICAL_SHADES[colour_id]), _rgb(colour)))


def _repaint(livery: Livery, colour: str) -> Livery:
    """Return a side's disc design, `livery`, in a new `colour` and named after that colour.

    An emblem of one ink is made dark on a pale colour, and pale on a dark one.
    """
    red, green, blue = _rgb(colour)
    emblem = livery.emblem
    if len({stroke.colour for stroke in emblem}) == 1:
        ink = _DARK_EMBLEM if 0.3 * red + 0.6 * green + 0.1 * blue > 150 else _PALE_EMBLEM
        emblem = tuple(replace(stroke, colour=ink) for stroke in emblem)
    return Livery(COLOUR_NAMES[nearest_colour_id(colour)], colour, emblem, livery.gait)


def _rgb(colour: str) -> bytes:
    """Return the red, green and blue of a "#rrggbb" colour, each from 0 to 255."""
    return bytes.fromhex(colour[1:])
