"""Whether discs would stay where they are put."""

import math
from collections.abc import Sequence
from typing import Final

from crokinole.discs import Disc
from crokinole.motion import Physics
from crokinole.physics.constants import EDGE, REACH, TIPPING
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.rotation import axis
from crokinole.physics.shot import Play
from crokinole.physics.table import Table

# Bullet finds a resting disc's supports afresh, one in each step, so it shifts a little (mm).
_SHIFT: Final = 1.0


def unsteady(discs: Sequence[Disc], physics: Physics) -> list[int]:
    """The ids of the discs on the board that would fall or slip if let go, in the order given."""
    on_board = [disc for disc in discs if disc.place == "board"]
    falling = {disc.id for disc in on_board if _is_nowhere(disc)}
    playing = [disc for disc in discs if disc.place in ("board", "hole") and disc.id not in falling]
    table = Table(playing, (), physics, Log(trace=False))
    doubtful = [
        piece
        for piece in table.pieces
        if piece.state == "perched" or (piece.state == "flat" and piece.r < TIPPING)
    ]
    play = Play(table)
    for piece in doubtful:
        if piece.state != "loose":
            play.tumble.free(piece, 0.0)
    play.run()
    falling.update(piece.id for piece in doubtful if _shift(Piece(piece.disc), piece) > _SHIFT)
    return [disc.id for disc in on_board if disc.id in falling]


def _is_nowhere(disc: Disc) -> bool:
    """Past the edge, or in a pose that is no place or no rotation at all."""
    if not disc.r <= EDGE:
        return True
    return disc.pose is not None and not (
        abs(disc.pose.z) < EDGE and 1e-6 < math.hypot(*disc.pose.quat) < 1e6
    )


def _shift(before: Piece, after: Piece) -> float:
    slipped = math.dist((before.x, before.y, before.z), (after.x, after.y, after.z))
    return max(slipped, math.dist(axis(before.quat), axis(after.quat)) * REACH)
