"""This module plays one shot, from the finger to rest, either exactly or as an estimate."""

import math
from collections.abc import Sequence

from panda3d.core import TransformState

from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc
from crokinole.motion import Launch, Motion, Physics
from crokinole.physics.event_loop import EventLoop
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.posts import Posts
from crokinole.physics.rotation import quarter_turned
from crokinole.physics.settling import settle_unstable_pieces
from crokinole.physics.sizes import Sizes, sizes_of
from crokinole.physics.strategy import ESTIMATED, EXACT, Strategy


def simulate(
    discs: Sequence[Disc],
    launch: Launch,
    physics: Physics,
    trace: bool = False,
    board: Board = BOARD,
    posts: Sequence[Point] = (),
) -> Motion:
    """Play a shot to rest and return its `Motion`. A position and a shot always give the same result.

    `discs` holds every disc, and `ValueError` is raised if the one that `launch` names is not among them.
    `trace` adds the tracks and knocks that playback needs, and changes nothing else. `posts` has the
    centres of any extra posts.
    """
    return _play_shot(discs, posts, launch, physics, sizes_of(board), EXACT, trace)


def estimate(
    discs: Sequence[Disc], launch: Launch, physics: Physics, board: Board = BOARD, posts: Sequence[Point] = ()
) -> Motion:
    """Simulate a shot quickly and approximately until every disc is at rest, and return its `Motion`.

    Where a disc crosses the hole or the edge, the result is only right on average.
    """
    return _play_shot(discs, posts, launch, physics, sizes_of(board), ESTIMATED, trace=False)


def _play_shot(
    discs: Sequence[Disc],
    posts: Sequence[Point],
    launch: Launch,
    physics: Physics,
    sizes: Sizes,
    strategy: Strategy,
    trace: bool,
) -> Motion:
    """Play a shot to rest by the exact or the estimating `strategy`, and return its `Motion`."""
    shot_disc = next((disc for disc in discs if disc.id == launch.disc), None)
    if shot_disc is None:
        raise ValueError(f"there is no disc {launch.disc} to shoot")
    others = [disc for disc in discs if disc is not shot_disc]
    # The board has four-fold symmetry but Bullet's solver has not, so every shot is played from the south.
    turns = round((-math.pi / 2 - math.atan2(launch.y, launch.x)) / (math.pi / 2))
    pieces = {disc.id: Piece(disc, sizes, turns) for disc in others if disc.place in ("board", "hole")}
    pieces[shot_disc.id] = Piece(shot_disc.set_down(launch.x, launch.y), sizes, turns)
    in_gutter = []
    if strategy.avoids_gutter_discs:
        in_gutter = [
            (*quarter_turned(disc.x, disc.y, turns), disc.radius_on(sizes.board))
            for disc in others
            if disc.place == "gutter"
        ]
    plane = Plane(
        pieces.values(), in_gutter, Posts(sizes.board, posts, turns), physics, sizes, Log(trace), strategy
    )
    loop = EventLoop(plane)
    loop.flick(pieces[shot_disc.id], *quarter_turned(launch.vx, launch.vy, turns), launch.spin)
    loop.run()
    if loop.has_stepped:
        settle_unstable_pieces(plane, loop)
    # Panda3D keeps every transform that it has made until asked to do this, as only a window otherwise does.
    if loop.has_stepped or strategy.impact_solver.uses_bullet:
        TransformState.garbage_collect()
    moved = {piece.id: piece.to_disc() for piece in plane.pieces if piece.moved}
    return plane.log.to_motion(tuple([moved.get(disc.id, disc) for disc in discs]))
