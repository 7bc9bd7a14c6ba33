"""This module plays one shot, from the finger to rest, either exactly or as an estimate."""

import math
from collections.abc import Sequence
from typing import Final

from panda3d.core import TransformState

from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc
from crokinole.motion import Launch, Motion, Physics
from crokinole.physics.event_loop import EventLoop
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.posts import posts_of
from crokinole.physics.rotation import quarter_turned
from crokinole.physics.settling import settle_unstable_pieces
from crokinole.physics.sizes import Sizes, sizes_of
from crokinole.physics.strategy import ESTIMATED, EXACT, Strategy

_QUARTER_TURN: Final = math.pi / 2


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
    # The board has four-fold symmetry but Bullet's solver has not, so every shot is played from the south.
    turns = round((-_QUARTER_TURN - math.atan2(launch.y, launch.x)) / _QUARTER_TURN)
    shot_id, shot_piece = launch.disc, None
    pieces: dict[int, Piece] = {}  # by index in `discs`
    for index, disc in enumerate(discs):
        if disc.id == shot_id:
            shot_piece = pieces[index] = Piece(disc.set_down(launch.x, launch.y), sizes, turns)
        elif disc.place in {"board", "hole"}:
            pieces[index] = Piece(disc, sizes, turns)
    if shot_piece is None:
        raise ValueError(f"there is no disc {launch.disc} to shoot")
    in_gutter = []
    if strategy.avoids_gutter_discs:
        in_gutter = [
            (*quarter_turned(disc.x, disc.y, turns), disc.radius_on(sizes.board))
            for disc in discs
            if disc.place == "gutter" and disc.id != shot_id
        ]
    all_posts = posts_of(sizes.board, tuple(posts), turns)
    plane = Plane(pieces.values(), in_gutter, all_posts, physics, sizes, Log(trace), strategy)
    loop = EventLoop(plane)
    vx, vy = quarter_turned(launch.vx, launch.vy, turns)
    loop.flick(shot_piece, vx, vy, launch.spin)
    loop.run()
    has_stepped = loop.has_stepped
    if has_stepped:
        settle_unstable_pieces(plane, loop)
    # Panda3D keeps every transform that it has made until asked to do this, as only a window otherwise does.
    if has_stepped or strategy.impact_solver.uses_bullet:
        TransformState.garbage_collect()
    rest = list(discs)
    for index, piece in pieces.items():
        if piece.moved:
            rest[index] = piece.to_disc()
    return plane.log.to_motion(tuple(rest))
