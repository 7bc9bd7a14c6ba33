"""Where a disc can be set down by hand."""

import math
from collections.abc import Iterable

from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc

# A disc that is set down beside another does not quite touch it.
_GAP = 0.005

_Obstacle = tuple[Point, float]


def free_spot(wanted: Point, discs: Iterable[Disc], board: Board = BOARD) -> Point:
    """The nearest place to `wanted` that clears every post and every one of `discs` on that `board`.

    It is on the same circle, clockwise on a tie, so the disc's value is unchanged. If that circle has no
    room, it is the nearest place farther out on the line from the centre.
    """
    obstacles = [(post, board.disc_radius + board.post_radius) for post in board.posts]
    obstacles += [((disc.x, disc.y), 2 * board.disc_radius) for disc in discs if disc.place == "board"]

    def is_free(point: Point) -> bool:
        return all(math.dist(point, centre) >= reach for centre, reach in obstacles)

    if is_free(wanted):
        return wanted
    r, angle = math.hypot(*wanted), math.atan2(wanted[1], wanted[0])
    turns = sorted(_turns_clear(r, angle, obstacles), key=lambda turn: (round(abs(turn), 9), turn))
    around = [(r * math.cos(angle + turn), r * math.sin(angle + turn)) for turn in turns]
    outward = [
        (out * math.cos(angle), out * math.sin(angle))
        for out in sorted(_radii_clear(angle, obstacles))
        if out > r
    ]
    return next(point for point in around + outward if is_free(point))


def _turns_clear(r: float, angle: float, obstacles: list[_Obstacle]) -> Iterable[float]:
    """The turns along the circle that end just beside an obstacle."""
    for (x, y), reach in obstacles:
        away = math.hypot(x, y)
        if r * away > 0 and abs(cosine := (r**2 + away**2 - (reach + _GAP) ** 2) / (2 * r * away)) <= 1:
            for sign in (-1, 1):
                yield math.remainder(math.atan2(y, x) + sign * math.acos(cosine) - angle, math.tau)


def _radii_clear(angle: float, obstacles: list[_Obstacle]) -> Iterable[float]:
    """The distances along the line from the centre that end just past an obstacle."""
    for (x, y), reach in obstacles:
        aside = y * math.cos(angle) - x * math.sin(angle)
        if abs(aside) < reach + _GAP:
            yield x * math.cos(angle) + y * math.sin(angle) + math.sqrt((reach + _GAP) ** 2 - aside**2)
