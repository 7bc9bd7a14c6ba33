"""This module shows the table behind the menus: a round in progress, to the right of the panel."""

from dataclasses import replace
from itertools import cycle
from typing import Final

from msgspec import structs

from crokinole.app.scene import View, sizes
from crokinole.app.table.context import AppContext
from crokinole.board import BOARD, Board
from crokinole.discs import Disc
from crokinole.look import Look
from crokinole.physics.spots import free_spot
from crokinole.play.characters import character

_SPOTS: Final = (
    (38, -44), (-52, 30), (-128, -96), (150, -62), (64, 158), (-160, 84), (96, -226), (-30, -168),
    (228, 96),
)  # fmt: skip
_HOSTS: Final = {"north": "novice"}  # the level of the character in each chair
_VIEW: Final = View((-520.0, -1010.0, 700.0), (-225.0, 45.0, 0.0), 75.0, 0.98)


class Showcase:
    """A `Showcase` puts a made-up position on the 3D table, as the background of a menu."""

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self._shown: tuple[Look, dict[str, int], int, Board] | None = None

    def show(self, look: Look, seats: dict[str, int], sides: int, board: Board) -> bool:
        """Set out a made-up round on the 3D table behind a menu, and return whether anything changed."""
        context = self._context
        if context.table_owner is self and self._shown == (look, seats, sides, board):
            return False
        context.table.dress(look, seats, _sample_discs(seats, sides, board), board)
        context.table.highlight({})
        hosts = {seat: character(level).figure for seat, level in _HOSTS.items() if seat in seats}
        context.table.seat_figures(hosts, {seat: look.livery(seats[seat], seat).colour for seat in hosts})
        context.table.set_view(replace(_VIEW, zoom=_VIEW.zoom / max(sizes.relative_size(board), 1)))
        context.table_owner, self._shown = self, (look, seats, sides, board)
        return True

    def show_default(self) -> None:
        """Show the main menu's table: a game for two, with the default look and the standard board."""
        self.show(Look(), {"south": 0, "north": 1}, 2, BOARD)


def _sample_discs(seats: dict[str, int], sides: int, board: Board) -> list[Disc]:
    """Return the discs of a made-up round: some on the board, and some in each bowl, gutter and hand."""
    discs: list[Disc] = []
    scale = board.outer_line / BOARD.outer_line  # the spots are those for the standard board
    for number, (x, y) in enumerate(_SPOTS):
        discs.append(Disc(number, number % sides).set_down(*free_spot((x * scale, y * scale), discs, board)))
    for side in range(sides):
        discs.append(Disc(len(discs), side, "bowl"))
        discs.append(Disc(len(discs), side, "gutter"))
    for side in sorted(set(seats.values())) * 4:
        discs.append(Disc(len(discs), side))
    for side in set(seats.values()):
        # Partners may have discs of their own look, so they own the side's by turns.
        owners = cycle(seat for seat in seats if seats[seat] == side)
        discs = [structs.replace(disc, owner=next(owners)) if disc.side == side else disc for disc in discs]
    return discs
