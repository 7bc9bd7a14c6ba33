"""This module tests whether discs would stay where they are put."""

import math
from collections.abc import Sequence
from typing import Final

from panda3d.core import TransformState

from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc
from crokinole.motion import Physics
from crokinole.physics.event_loop import EFFORT_BUDGET, EventLoop
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.posts import Posts
from crokinole.physics.rotation import disc_axis
from crokinole.physics.sizes import Sizes, sizes_of
from crokinole.physics.strategy import EXACT

# Bullet finds a resting disc's supports afresh, one in each step, so even a steady disc shifts a little (mm).
_MAX_SHIFT: Final = 1.0


def unsteady(
    discs: Sequence[Disc], physics: Physics, board: Board = BOARD, posts: Sequence[Point] = ()
) -> list[int]:
    """Return the ids of the discs on the board that would fall or slip if let go, in the order given.

    `posts` has the centres of any extra posts.
    """
    sizes = sizes_of(board)
    on_board = [disc for disc in discs if disc.place == "board"]
    falling = {disc.id for disc in on_board if _has_impossible_position(disc, sizes)}
    in_play = [disc for disc in discs if disc.place in ("board", "hole") and disc.id not in falling]
    # A position that was saved earlier must not be refused only for being slow to test.
    budget = 10 * EFFORT_BUDGET
    for disc in in_play:
        if may_fall(Piece(disc, sizes)) and would_fall(disc.id, in_play, posts, physics, sizes, budget)[0]:
            falling.add(disc.id)
    TransformState.garbage_collect()
    return [disc.id for disc in on_board if disc.id in falling]


def may_fall(piece: Piece) -> bool:
    """Return whether a resting disc might fall: it is propped on something, or hangs far over the hole."""
    return piece.mode == "perched" or (piece.mode == "flat" and piece.r < piece.sizes.tipping_radius)


def would_fall(
    disc_id: int, discs: Sequence[Disc], posts: Sequence[Point], physics: Physics, sizes: Sizes, budget: int
) -> tuple[bool, int]:
    """Release one of `discs` in a simulation, and return whether it falls or slips, and the work done.

    `posts` are the extra ones. The work is a count of computation, in the same units as `budget`.

    A disc that has not settled within `budget` counts as falling.
    """
    pieces = [Piece(disc, sizes) for disc in discs]
    plane = Plane(pieces, (), Posts(sizes.board, posts), physics, sizes, Log(trace=False), EXACT)
    piece = next(piece for piece in plane.pieces if piece.id == disc_id)
    loop = EventLoop(plane, budget)
    loop.release(piece)
    loop.run()
    falls = loop.used_fallback or _distance_moved(Piece(piece.disc, sizes), piece) > _MAX_SHIFT
    return falls, plane.effort


def _has_impossible_position(disc: Disc, sizes: Sizes) -> bool:
    """Return whether `disc` is past the edge, or has numbers that make no sense as a place or a rotation."""
    if not disc.r <= sizes.edge:  # written so that NaN fails too
        return True
    return disc.pose is not None and not (
        abs(disc.pose.z) < sizes.edge and 1e-6 < math.hypot(*disc.pose.quat) < 1e6
    )


def _distance_moved(before: Piece, after: Piece) -> float:
    """Return how far a disc's centre has moved, or how far tilting has moved its rim if that is more."""
    centre_moved = math.dist((before.x, before.y, before.z), (after.x, after.y, after.z))
    rim_moved = math.dist(disc_axis(before.quat), disc_axis(after.quat)) * after.sizes.bounding_radius
    return max(centre_moved, rim_moved)
