"""The colours that a board's discs can have, and what players call them."""

import math
from typing import Final

from msgspec.structs import replace

from crokinole.board import Board
from crokinole.look import STANDARD_SIDES, Livery, Look

COLOURS: Final = {
    **{livery.name.lower(): livery.colour for livery in STANDARD_SIDES},
    "white": "#f1ece0",
    "natural": "#d29a52",
    "yellow": "#e8c020",
    "orange": "#e0700f",
    "purple": "#64308f",
    "pink": "#e27aa6",
    "brown": "#5e3418",
}


def disc_liveries(board: Board) -> tuple[Livery, ...]:
    """For four sides: the board's colours, and then standard ones that it has not used."""
    paints = [COLOURS.get(it, it) for it in board.disc_colours]
    paints += [it.colour for it in STANDARD_SIDES if _name(it.colour) not in map(_name, paints)]
    return tuple(_painted(*pair) for pair in zip(STANDARD_SIDES, paints, strict=False))


def on_this_board(look: Look, board: Board) -> Look:
    """The look with the board's discs, unless the game has its own."""
    return replace(look, sides=disc_liveries(board)) if look.sides == STANDARD_SIDES else look


def _painted(livery: Livery, colour: str) -> Livery:
    red, green, blue = bytes.fromhex(colour[1:])
    pale = 0.3 * red + 0.6 * green + 0.1 * blue > 150
    emblem = tuple(replace(it, colour="#3a2410") if pale else it for it in livery.emblem)
    return Livery(_name(colour).capitalize(), colour, emblem)


def _name(colour: str) -> str:
    return min(COLOURS, key=lambda it: math.dist(bytes.fromhex(COLOURS[it][1:]), bytes.fromhex(colour[1:])))
