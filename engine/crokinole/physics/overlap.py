"""How far a disc that is not flat lies inside another, or inside a post."""

import cmath
import math
from collections.abc import Iterator
from typing import Final

from crokinole.board import Board
from crokinole.discs import Disc
from crokinole.physics.rotation import UPRIGHT, Vector, axis, unit

_RIM: Final = tuple(cmath.rect(1, math.tau * k / 64) for k in range(64))


def depth(one: Disc, other: Disc, board: Board) -> float:
    """Below zero if they are apart. It is at most twice the rounding of their edges."""
    if math.dist((one.x, one.y), (other.x, other.y)) > 2 * board.disc_radius + board.disc_height:
        return -math.inf
    base, core, nearest = (
        board.disc_radius - board.disc_edge,
        board.disc_height / 2 - board.disc_edge,
        math.inf,
    )
    for a, b in ((one, other), (other, one)):
        (cx, cy, cz), (ux, uy, uz) = _lie(b, board)
        for x, y, z in _side(a, board):
            up = (x - cx) * ux + (y - cy) * uy + (z - cz) * uz
            out = math.sqrt(max((x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2 - up * up, 0.0))
            nearest = min(nearest, math.hypot(max(out - base, 0.0), max(abs(up) - core, 0.0)))
    return 2 * board.disc_edge - nearest


def depth_in_posts(disc: Disc, board: Board) -> float:
    top, reach = (
        board.post_height - board.post_radius,
        board.post_radius + board.disc_radius + board.disc_height,
    )
    posts = [it for it in board.posts if math.dist(it, (disc.x, disc.y)) < reach]
    apart = (
        math.hypot(x - px, y - py, max(z - top, 0.0)) for px, py in posts for x, y, z in _side(disc, board)
    )
    return board.post_radius + board.disc_edge - min(apart, default=math.inf)


def _lie(disc: Disc, board: Board) -> tuple[Vector, Vector]:
    """Its centre, and its own vertical."""
    flat = board.disc_height / 2 - board.hole_depth * (disc.place == "hole")
    return (disc.x, disc.y, disc.pose.z if disc.pose else flat), axis(
        unit(disc.pose.quat) if disc.pose else UPRIGHT
    )


def _side(disc: Disc, board: Board) -> Iterator[Vector]:
    """Points round the side of the sharp cylinder that, grown by the rounded edge, is the disc."""
    (x, y, z), (ux, uy, uz) = _lie(disc, board)
    base, core, lean = (
        board.disc_radius - board.disc_edge,
        board.disc_height / 2 - board.disc_edge,
        math.hypot(ux, uy),
    )
    ax, ay = (-uy / lean, ux / lean) if lean else (1.0, 0.0)
    bx, by, bz = -uz * ay, uz * ax, ux * ay - uy * ax
    for up in (-core, 0.0, core):
        for it in _RIM:
            a, b = base * it.real, base * it.imag
            yield x + a * ax + b * bx + up * ux, y + a * ay + b * by + up * uy, z + b * bz + up * uz
