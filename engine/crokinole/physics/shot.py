"""One shot, from the finger to rest."""

import math
from collections.abc import Sequence
from typing import Final

from panda3d.core import TransformState

from crokinole.board import BOARD, Board
from crokinole.discs import Disc
from crokinole.motion import Launch, Motion, Physics
from crokinole.physics.by_hand import lay_by_hand
from crokinole.physics.event_loop import EventLoop
from crokinole.physics.log import Log
from crokinole.physics.overlap import depth, depth_in_posts
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.rotation import quartered
from crokinole.physics.sizes import Sizes, sizes_of
from crokinole.physics.stability import may_fall, would_fall

# How deep a disc may rest in another, in mm. Depth is known less exactly for one that leans.
_SEEN: Final = 0.09
_SEEN_FLAT: Final = 0.05


def simulate(
    discs: Sequence[Disc], launch: Launch, physics: Physics, trace: bool = False, board: Board = BOARD
) -> Motion:
    """Play a shot to rest. The same position and shot always give the same result, traced or not.

    `discs` holds every disc, the one that `launch` names too. `trace` adds the tracks and knocks that
    playback needs.
    """
    return _shoot(discs, launch, physics, sizes_of(board), trace, rough=False)


def estimate(discs: Sequence[Disc], launch: Launch, physics: Physics, board: Board = BOARD) -> Motion:
    """Like `simulate`, but quicker, and only right on average where a disc crosses the hole or the edge."""
    return _shoot(discs, launch, physics, sizes_of(board), trace=False, rough=True)


def _shoot(
    discs: Sequence[Disc], launch: Launch, physics: Physics, sizes: Sizes, trace: bool, rough: bool
) -> Motion:
    shot = next((disc for disc in discs if disc.id == launch.disc), None)
    if shot is None:
        raise ValueError(f"there is no disc {launch.disc} to shoot")
    others = [disc for disc in discs if disc is not shot]
    # The board has four-fold symmetry but Bullet's solver has not, so every shot is played from the south.
    turns = round((-math.pi / 2 - math.atan2(launch.y, launch.x)) / (math.pi / 2))
    pieces = {disc.id: Piece(disc, sizes, turns) for disc in others if disc.place in ("board", "hole")}
    pieces[shot.id] = Piece(shot.set_down(launch.x, launch.y), sizes, turns)
    # An estimate lets dead discs lie in each other.
    lying = [] if rough else [quartered(it.x, it.y, turns) for it in others if it.place == "gutter"]
    log = Log(trace)
    plane = Plane(pieces.values(), lying, physics, sizes, log, rough)
    loop = EventLoop(plane)
    loop.flick(pieces[shot.id], *quartered(launch.vx, launch.vy, turns), launch.spin)
    loop.run()
    # A disc can pause on a knife edge.
    return _finish(discs, plane, loop)


def _finish(discs: Sequence[Disc], plane: Plane, loop: EventLoop) -> Motion:
    """Let fall whatever would not stay up by the test of `unsteady`, and report."""
    while falling := _next_to_fall(plane, loop):
        if loop.effort_left <= 0 or _is_wedged(falling, plane):
            lay_by_hand(plane, [falling], plane.log.seconds)
        else:
            loop.let_go(falling)
            loop.run()
    # Panda3D keeps every transform that it has made until asked to do this, as only a window otherwise does.
    if loop.stepped or not plane.rough:
        TransformState.garbage_collect()
    ends = {piece.id: piece.at_rest() for piece in plane.pieces if piece.moved}
    return plane.log.motion(tuple([ends.get(disc.id, disc) for disc in discs]))


def _next_to_fall(plane: Plane, loop: EventLoop) -> Piece | None:
    """A disc that may not stay as it lies."""
    for piece in plane.pieces if loop.stepped else ():
        if piece.moved and piece.mode == "flat" and _is_wedged(piece, plane):
            return piece
        if not (may_fall(piece) and (cause := piece if piece.moved else _neighbour_moved(piece, plane))):
            continue
        falls = loop.effort_left <= 0 or _is_wedged(piece, plane)
        if not falls:
            rest = [it.at_rest() for it in plane.pieces if it.mode != "gone"]
            falls, effort = would_fall(piece.id, rest, plane.physics, plane.sizes, loop.effort_left)
            plane.effort += effort
        if falls and not piece.moved:
            plane.log.contact(plane.log.seconds, cause.id, piece.id, 0.0)
            plane.log.stirred(piece, plane.log.seconds)
        if falls:
            return piece
    return None


def _neighbour_moved(piece: Piece, plane: Plane) -> Piece | None:
    """A disc that has moved to or from its side, and so may have held it up without quite touching."""
    for other in () if plane.rough else plane.pieces:
        if other.moved:
            was = quartered(other.disc.x, other.disc.y, other.turns)
            if min(math.dist((piece.x, piece.y), it) for it in (was, (other.x, other.y))) < plane.sizes.near:
                return other
    return None


def _is_wedged(piece: Piece, plane: Plane) -> bool:
    """Whether Bullet has left it visibly inside something, as it can when the disc is held on both sides."""
    if plane.rough or not piece.moved:
        return False
    sizes, at = plane.sizes, (piece.x, piece.y)
    near = [it for it in plane.pieces if math.dist(at, (it.x, it.y)) < sizes.near and it is not piece]
    if piece.mode == "flat":
        if any(
            it.mode == "flat" and math.dist(at, (it.x, it.y)) < sizes.diameter - _SEEN_FLAT for it in near
        ):
            return True
        near = [
            it for it in near if it.mode != "flat" and not it.moved
        ]  # those that moved are asked themselves
    disc, board = piece.at_rest(), sizes.board
    others = (it.at_rest() for it in near if it.mode != "gone")
    return depth_in_posts(disc, board) > _SEEN or any(depth(disc, it, board) > _SEEN for it in others)
