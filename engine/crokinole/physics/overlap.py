"""This module measures how far a disc that may be tilted lies inside another disc, or inside a post.

A disc's core is the sharp cylinder that, grown all round by the rounded edge, makes the disc.
"""

import cmath
import math
from collections.abc import Iterable, Iterator
from typing import Final

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.physics.rotation import UPRIGHT, Vector, disc_axis, normalised

_UNIT_CIRCLE: Final = tuple(cmath.rect(1, math.tau * k / 64) for k in range(64))


def overlap_depth(one: Disc, other: Disc, board: Board) -> float:
    """Return how many mm two discs overlap, which is below zero if they are apart.

    The answer is never more than twice the radius of a disc's rounded edge.
    """
    reach = one.radius_on(board) + other.radius_on(board) + board.disc_height
    if math.dist((one.x, one.y), (other.x, other.y)) > reach:
        return -math.inf
    core_gap = math.inf
    for a, b in ((one, other), (other, one)):
        (cx, cy, cz), (ux, uy, uz) = _centre_and_axis(b, board)
        core_radius, core_half_height = _core_size(b, board)
        for x, y, z in _core_side_points(a, board):
            up = (x - cx) * ux + (y - cy) * uy + (z - cz) * uz
            out = math.sqrt(max((x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2 - up * up, 0.0))
            gap = math.hypot(max(out - core_radius, 0.0), max(abs(up) - core_half_height, 0.0))
            core_gap = min(core_gap, gap)
    return 2 * board.disc_edge - core_gap


def depth_in_posts(disc: Disc, board: Board, posts: Iterable[Point] = ()) -> float:
    """Return how many mm `disc` lies inside one of the board's posts or the extra `posts`.

    The answer is below zero if it is clear of them all.
    """
    top = board.post_height - board.post_radius
    reach = board.post_radius + disc.radius_on(board) + board.disc_height
    near_posts = [post for post in (*board.posts, *posts) if math.dist(post, (disc.x, disc.y)) < reach]
    distances = (
        math.hypot(x - px, y - py, max(z - top, 0.0))
        for px, py in near_posts
        for x, y, z in _core_side_points(disc, board)
    )
    return board.post_radius + board.disc_edge - min(distances, default=math.inf)


def _core_size(disc: Disc, board: Board) -> tuple[float, float]:
    """Return the radius and half the height of a disc's core, which is the disc less its rounded edge."""
    return disc.radius_on(board) - board.disc_edge, board.disc_height / 2 - board.disc_edge


def _centre_and_axis(disc: Disc, board: Board) -> tuple[Vector, Vector]:
    """Return the centre of `disc` in three dimensions, and the unit vector out of its top face."""
    if disc.pose:
        return (disc.x, disc.y, disc.pose.z), disc_axis(normalised(disc.pose.quat))
    z = board.disc_height / 2
    if disc.place == "hole":
        z -= board.hole_depth
    return (disc.x, disc.y, z), disc_axis(UPRIGHT)


def _core_side_points(disc: Disc, board: Board) -> Iterator[Vector]:
    """Yield three rings of points round the side of the core of `disc`: the disc less its rounded edge."""
    (x, y, z), (ux, uy, uz) = _centre_and_axis(disc, board)
    core_radius, core_half_height = _core_size(disc, board)
    lean = math.hypot(ux, uy)
    # The unit vectors a and b lie in the disc's own plane.
    ax, ay = (-uy / lean, ux / lean) if lean else (1.0, 0.0)
    bx, by, bz = -uz * ay, uz * ax, ux * ay - uy * ax
    for up in (-core_half_height, 0.0, core_half_height):
        for point in _UNIT_CIRCLE:
            a, b = core_radius * point.real, core_radius * point.imag
            yield x + a * ax + b * bx + up * ux, y + a * ay + b * by + up * uy, z + b * bz + up * uz
