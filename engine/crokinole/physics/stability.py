"""Whether discs would stay where they are put."""

import math
from collections.abc import Sequence
from typing import Final

from panda3d.core import TransformState

from crokinole.board import BOARD, Board
from crokinole.discs import Disc
from crokinole.motion import Physics
from crokinole.physics.event_loop import EFFORT, EventLoop
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.rotation import axis
from crokinole.physics.sizes import Sizes, sizes_of

# Bullet finds a resting disc's supports afresh, one in each step, so it shifts a little (mm).
_SHIFT: Final = 1.0


def unsteady(discs: Sequence[Disc], physics: Physics, board: Board = BOARD) -> list[int]:
    """The ids of the discs on the board that would fall or slip if let go, in the order given."""
    sizes = sizes_of(board)
    on_board = [disc for disc in discs if disc.place == "board"]
    falling = {disc.id for disc in on_board if _is_nowhere(disc, sizes)}
    playing = [disc for disc in discs if disc.place in ("board", "hole") and disc.id not in falling]
    for disc in playing:
        # A position that was saved earlier must not be refused only for being slow to test.
        if may_fall(Piece(disc, sizes)) and would_fall(disc.id, playing, physics, sizes, 10 * EFFORT)[0]:
            falling.add(disc.id)
    TransformState.garbage_collect()
    return [disc.id for disc in on_board if disc.id in falling]


def may_fall(piece: Piece) -> bool:
    """Whether it rests in any way but squarely on the surface or in the hole."""
    return piece.mode == "perched" or (piece.mode == "flat" and piece.r < piece.sizes.tipping)


def would_fall(
    disc: int, discs: Sequence[Disc], physics: Physics, sizes: Sizes, effort: int = EFFORT
) -> tuple[bool, int]:
    """Let that one go, among these others, and see. With the answer comes the effort that it took."""
    plane = Plane((Piece(it, sizes) for it in discs), (), physics, sizes, Log(trace=False))
    piece = next(piece for piece in plane.pieces if piece.id == disc)
    loop = EventLoop(plane, effort)
    loop.let_go(piece)
    loop.run()
    return loop.gave_up or _shift(Piece(piece.disc, sizes), piece) > _SHIFT, plane.effort


def _is_nowhere(disc: Disc, sizes: Sizes) -> bool:
    """Past the edge, or in a pose that is no place or no rotation at all."""
    if not disc.r <= sizes.edge:
        return True
    return disc.pose is not None and not (
        abs(disc.pose.z) < sizes.edge and 1e-6 < math.hypot(*disc.pose.quat) < 1e6
    )


def _shift(before: Piece, after: Piece) -> float:
    slipped = math.dist((before.x, before.y, before.z), (after.x, after.y, after.z))
    return max(slipped, math.dist(axis(before.quat), axis(after.quat)) * after.sizes.reach)
