"""This module gives the colour of each kind of wood under its finish."""

from typing import Final, NamedTuple

from crokinole.board import Board

WOODS: Final[dict[str, str]] = {
    "maple": "#e9c68e",
    "birch": "#efd3a4",
    "oak": "#bf8d50",
    "cherry": "#a85a34",
    "mahogany": "#7c3524",
    "walnut": "#7d472a",
}


class Finish(NamedTuple):
    """A `Finish` has the colours of the playing surface, the rail and the table top."""

    surface: str
    rail: str
    table: str = "#7a5236"


def finish_of(board: Board) -> Finish:
    """Return the colours that a board's own woods give it."""
    return Finish(surface_colour(board.surface_wood), WOODS[board.rail_wood])


def surface_colour(wood: str) -> str:
    """Return the colour of a playing surface of that wood, or with that "#rrggbb" stain.

    A dark wood is lightened, as if left unstained, so that its lines and discs still show.
    """
    if wood not in WOODS:
        return wood
    return scale_brightness(WOODS[wood], max(1.0, 205 / bytes.fromhex(WOODS[wood][1:])[0]))


def scale_brightness(colour: str, by: float) -> str:
    """Return the colour "#rrggbb" with its red, green and blue each multiplied by the factor `by`."""
    return "#" + bytes(min(round(part * by), 255) for part in bytes.fromhex(colour[1:])).hex()
