"""This module finds a free spot on the board for a disc that is to be set down."""

import math
from collections.abc import Iterable
from typing import Final

from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc

# A disc that is set down beside another leaves this gap (mm), so that the two do not quite touch.
_GAP: Final = 0.005

# The centre of a post or a disc, and how near to it another disc's centre comes before they touch.
_Obstacle = tuple[Point, float]


def free_spot(
    wanted: Point,
    discs: Iterable[Disc],
    board: Board = BOARD,
    radius: float | None = None,
    posts: Iterable[Point] = (),
) -> Point:
    """Return the nearest place to `wanted` where a disc clears every post and all `discs` on the `board`.

    The place is on the same circle, clockwise on a tie, so the disc's value is unchanged. If that circle has
    no room, it is the nearest place farther out on the line from the centre. `radius` is that of the disc,
    if it has its own, and `posts` are any extra ones.
    """
    radius = radius or board.disc_radius
    obstacles = [(post, radius + board.post_radius) for post in (*board.posts, *posts)]
    obstacles += [
        ((disc.x, disc.y), radius + disc.radius_on(board)) for disc in discs if disc.place == "board"
    ]

    def is_free(point: Point) -> bool:
        return all(math.dist(point, centre) >= reach for centre, reach in obstacles)

    if is_free(wanted):
        return wanted
    r, angle = math.hypot(*wanted), math.atan2(wanted[1], wanted[0])
    turns = sorted(_turns_beside_obstacles(r, angle, obstacles), key=lambda turn: (round(abs(turn), 9), turn))
    around = [(r * math.cos(angle + turn), r * math.sin(angle + turn)) for turn in turns]
    outward = [
        (farther * math.cos(angle), farther * math.sin(angle))
        for farther in sorted(_radii_past_obstacles(angle, obstacles))
        if farther > r
    ]
    return next(point for point in around + outward if is_free(point))


def _turns_beside_obstacles(r: float, angle: float, obstacles: list[_Obstacle]) -> Iterable[float]:
    """Yield each angle by which a disc could go round the board's centre to lie just beside an obstacle.

    The disc starts at the bearing `angle`, and stays `r` mm from the centre.
    """
    for (x, y), reach in obstacles:
        obstacle_r = math.hypot(x, y)
        if r * obstacle_r > 0:
            cosine = (r**2 + obstacle_r**2 - (reach + _GAP) ** 2) / (2 * r * obstacle_r)
            if abs(cosine) <= 1:
                for sign in (-1, 1):
                    yield math.remainder(math.atan2(y, x) + sign * math.acos(cosine) - angle, math.tau)


def _radii_past_obstacles(angle: float, obstacles: list[_Obstacle]) -> Iterable[float]:
    """Yield each distance from the centre, along `angle`, that puts a disc just past an obstacle."""
    for (x, y), reach in obstacles:
        aside = y * math.cos(angle) - x * math.sin(angle)
        if abs(aside) < reach + _GAP:
            yield x * math.cos(angle) + y * math.sin(angle) + math.sqrt((reach + _GAP) ** 2 - aside**2)
