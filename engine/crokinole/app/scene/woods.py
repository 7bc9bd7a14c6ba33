"""This module gives the colour of each kind of wood under its finish."""

from typing import Final

from crokinole.board import Wood

WOODS: Final[dict[Wood, str]] = {
    "maple": "#e9c68e",
    "birch": "#efd3a4",
    "oak": "#bf8d50",
    "cherry": "#a85a34",
    "mahogany": "#7c3524",
    "walnut": "#7d472a",
}


def surface_colour(wood: Wood) -> str:
    """Return the colour of a playing surface of that wood.

    A dark wood is lightened, as if left unstained, so that its lines and discs still show.
    """
    return scale_brightness(WOODS[wood], max(1.0, 205 / bytes.fromhex(WOODS[wood][1:])[0]))


def scale_brightness(colour: str, by: float) -> str:
    """Return the colour "#rrggbb" with its red, green and blue each multiplied by the factor `by`."""
    return "#" + bytes(min(round(part * by), 255) for part in bytes.fromhex(colour[1:])).hex()
