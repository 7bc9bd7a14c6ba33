"""This module checks how Bullet has left the discs after a shot, and moves any that may not stay so.

A disc can pause on a knife edge for long enough to count as at rest, or be wedged inside its neighbours.
"""

import math
from typing import Final

from crokinole.physics.event_loop import EventLoop
from crokinole.physics.fallback import settle_by_fallback
from crokinole.physics.overlap import depth_in_posts, overlap_depth
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.rotation import quarter_turned
from crokinole.physics.stability import may_fall, would_fall

# How deep a disc may rest in another, in mm. Depth is known less exactly for a disc that leans.
_MAX_OVERLAP: Final = 0.09
_MAX_FLAT_OVERLAP: Final = 0.05


def settle_unstable_pieces(plane: Plane, loop: EventLoop) -> None:
    """Let each disc fall that would not stay up after a shot, and lay flat each that is wedged.

    A wedged disc is one that the simulation has left overlapping another disc or a post.
    """
    while piece := _next_unstable_piece(plane, loop):
        if _needs_fallback(piece, plane, loop):
            settle_by_fallback(plane, [piece], plane.log.seconds)
        else:
            loop.release(piece)
            loop.run()


def _next_unstable_piece(plane: Plane, loop: EventLoop) -> Piece | None:
    """Return a disc that the shot has left overlapping something or ready to fall, or else None.

    If nothing has touched that piece yet, a contact is logged from the neighbour whose move unsettled it.
    """
    for piece in plane.pieces:
        if piece.moved and piece.mode == "flat" and _is_wedged(piece, plane):
            return piece
        if not may_fall(piece):
            continue
        cause = piece if piece.moved else _moved_neighbour(piece, plane)
        if cause and (_needs_fallback(piece, plane, loop) or _falls_in_trial(piece, plane, loop)):
            if not piece.moved:
                plane.log.record_contact(plane.log.seconds, cause.id, piece.id, 0.0)
                plane.log.record_start(piece, plane.log.seconds)
            return piece
    return None


def _needs_fallback(piece: Piece, plane: Plane, loop: EventLoop) -> bool:
    """Return whether `piece` must be laid flat directly, because Bullet cannot be left to settle it.

    That is so if it overlaps a disc or a post, or if the shot's budget of computation is used up.
    """
    return loop.effort_left <= 0 or _is_wedged(piece, plane)


def _falls_in_trial(piece: Piece, plane: Plane, loop: EventLoop) -> bool:
    """Return whether `piece` falls or slips when released in a simulated copy of the position.

    The computation that this takes is charged to the shot's budget.
    """
    discs = [other.to_disc() for other in plane.pieces if other.mode != "gutter"]
    falls, effort = would_fall(
        piece.id, discs, plane.posts.extra, plane.physics, plane.sizes, loop.effort_left
    )
    plane.effort += effort
    return falls


def _moved_neighbour(piece: Piece, plane: Plane) -> Piece | None:
    """Return a disc that has moved and that began or ended the shot next to `piece`, or else None.

    It is always None if the simulation's strategy turns this check off.

    Such a neighbour may have held `piece` up without quite touching it.
    """
    if not plane.strategy.retests_neighbours:
        return None
    centre = (piece.x, piece.y)
    for other in plane.pieces:
        if other.moved:
            start = quarter_turned(other.disc.x, other.disc.y, other.quarter_turns)
            if (
                min(math.dist(centre, start), math.dist(centre, (other.x, other.y)))
                < piece.sizes.reach + other.sizes.reach
            ):
                return other
    return None


def _is_wedged(piece: Piece, plane: Plane) -> bool:
    """Return whether `piece` has moved and ended up visibly overlapping another disc or a post.

    It is always False if the simulation's strategy turns this check off.

    Bullet can leave a disc so when it is held on both sides.
    """
    if not (plane.strategy.finds_wedged_discs and piece.moved):
        return False
    sizes, centre = piece.sizes, (piece.x, piece.y)
    neighbours = [
        other
        for other in plane.pieces
        if math.dist(centre, (other.x, other.y)) < sizes.reach + other.sizes.reach and other is not piece
    ]
    if piece.mode == "flat":
        for other in neighbours:
            if (
                other.mode == "flat"
                and math.dist(centre, (other.x, other.y))
                < sizes.radius + other.sizes.radius - _MAX_FLAT_OVERLAP
            ):
                return True
        # A tilted neighbour that has moved is checked in its own turn.
        neighbours = [other for other in neighbours if other.mode != "flat" and not other.moved]
    disc, board = piece.to_disc(), sizes.board
    return depth_in_posts(disc, board, plane.posts.extra) > _MAX_OVERLAP or any(
        overlap_depth(disc, other.to_disc(), board) > _MAX_OVERLAP
        for other in neighbours
        if other.mode != "gutter"
    )
