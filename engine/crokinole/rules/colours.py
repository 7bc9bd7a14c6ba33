"""This module has the colours that a board's discs can have, and the names that players see for them."""

import math
from typing import Final

from msgspec.structs import replace

from crokinole.board import Board
from crokinole.look import STANDARD_SIDES, Livery, Look
from crokinole.messages import msg

_RED, _BLUE, _GREEN, _BLACK = STANDARD_SIDES
# By the id that a board's `disc_colours` may give, each colour's name and paint.
_NAMED_COLOURS: Final = {
    "red": _RED,
    "blue": _BLUE,
    "green": _GREEN,
    "black": _BLACK,
    "white": Livery(msg("White"), "#f1ece0"),
    "natural": Livery(msg("Natural"), "#d29a52"),
    "yellow": Livery(msg("Yellow"), "#e8c020"),
    "orange": Livery(msg("Orange"), "#e0700f"),
    "purple": Livery(msg("Purple"), "#64308f"),
    "pink": Livery(msg("Pink"), "#e27aa6"),
    "brown": Livery(msg("Brown"), "#5e3418"),
}
COLOURS: Final = {colour_id: livery.colour for colour_id, livery in _NAMED_COLOURS.items()}
COLOUR_NAMES: Final = {colour_id: livery.name for colour_id, livery in _NAMED_COLOURS.items()}
_DARK_EMBLEM: Final = "#3a2410"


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


def nearest_colour_id(colour: str) -> str:
    """Return the id in `COLOURS` of the colour that is most like `colour`, which is "#rrggbb"."""
    return min(COLOURS, key=lambda colour_id: math.dist(_rgb(COLOURS[colour_id]), _rgb(colour)))


def _repaint(livery: Livery, colour: str) -> Livery:
    """Return a side's disc design, `livery`, in a new `colour` and named after that colour.

    A pale colour gets a dark emblem.
    """
    red, green, blue = _rgb(colour)
    emblem = livery.emblem
    if 0.3 * red + 0.6 * green + 0.1 * blue > 150:
        emblem = tuple(replace(stroke, colour=_DARK_EMBLEM) for stroke in emblem)
    return Livery(COLOUR_NAMES[nearest_colour_id(colour)], colour, emblem)


def _rgb(colour: str) -> bytes:
    """Return the red, green and blue of a "#rrggbb" colour, each from 0 to 255."""
    return bytes.fromhex(colour[1:])
