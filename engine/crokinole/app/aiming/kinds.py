"""This module sorts the discs that a person may shoot into kinds, by their size, mass and name."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from crokinole.board import Board
from crokinole.discs import Disc
from crokinole.messages import msg
from crokinole.state import State
from crokinole.steps import Pick

# By whether a disc is bigger (1) or smaller (-1) than the board's own, and then heavier or lighter.
_NAMES: Final = {
    (0, 0): msg("Ordinary"),
    (0, 1): msg("Heavy"),
    (0, -1): msg("Light"),
    (1, 0): msg("Big"),
    (1, 1): msg("Big, heavy"),
    (1, -1): msg("Big, light"),
    (-1, 0): msg("Small"),
    (-1, 1): msg("Small, heavy"),
    (-1, -1): msg("Small, light"),
}


class Kind(NamedTuple):
    """A `Kind` is the `picks` whose discs play alike, with the `name` that players call them by."""

    name: str
    picks: Sequence[Pick]


def kinds_of(picks: Sequence[Pick], state: State) -> list[Kind]:
    """Return the kinds of disc among `picks`, in the order of their first picks. No two have one name."""
    groups: dict[tuple[float, float, str], list[Pick]] = {}
    for pick in picks:
        disc = state.discs[pick.disc]
        groups.setdefault((disc.radius_on(state.board), disc.mass, pick.name), []).append(pick)
    names = {
        key: group[0].name or _usual_name(state.discs[group[0].disc], state.board)
        for key, group in groups.items()
    }
    kinds = []
    for key, group in groups.items():
        (radius, mass, _), name = key, names[key]
        namesakes = [other for other in names if names[other] == name]
        if any(other[1] != mass for other in namesakes):
            name = msg("{kind}, weight {mass:g}", kind=name, mass=round(mass, 2))
        if any(other[0] != radius for other in namesakes):
            name = msg("{kind}, {width:g} mm", kind=name, width=round(2 * radius, 1))
        kinds.append(Kind(name, group))
    return kinds


def _usual_name(disc: Disc, board: Board) -> str:
    """Return what a disc is called for its size and its mass, beside the board's own discs."""
    radius, usual = disc.radius_on(board), board.disc_radius
    return _NAMES[(radius > usual) - (radius < usual), (disc.mass > 1) - (disc.mass < 1)]
