"""The colour of each wood under its finish."""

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
    """A dark wood is left unstained for a playing surface, so that its lines and discs still show."""
    return shaded(WOODS[wood], max(1.0, 205 / bytes.fromhex(WOODS[wood][1:])[0]))


def shaded(colour: str, by: float) -> str:
    return "#" + bytes(min(round(part * by), 255) for part in bytes.fromhex(colour[1:])).hex()
