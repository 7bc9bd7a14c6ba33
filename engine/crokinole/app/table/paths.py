"""This module draws the paths of a shot as lines on the board."""

from crokinole.app.scene import Guide, Line, Ring
from crokinole.board import Board, Point
from crokinole.look import Look
from crokinole.motion import Motion

ADVISED = "#109c48"  # the colour of a shot that the coach or a lesson advises
_PALE_EDGE = "#e8ffe8"


def path_guides(
    motion: Motion, look: Look, board: Board, colour: str = "", dashed: bool = False
) -> list[Guide]:
    """Return a line along each moved disc's path, ending in a ring, or in an arrow if it leaves the board.

    With no `colour`, each line has the colour of its disc.
    """
    guides: list[Guide] = []
    for disc in motion.rest:
        points = _path_on_surface(motion, disc.id)
        if len(points) < 2:
            continue
        paint = colour or look.livery(disc.side, disc.owner).colour
        if colour == ADVISED:  # a pale edge shows the green on a board of any colour
            guides.append(Line(points, 5.0, _PALE_EDGE, 0.7, dashed))
        guides.append(Line(points, 2.6, paint, 0.85, dashed, arrow=disc.id in motion.left_at))
        if disc.id not in motion.left_at:
            radius = disc.radius_on(board) + (3 if disc.place == "hole" else 0)
            guides.append(Ring((disc.x, disc.y), radius, 2, paint, 0.9))
    return guides


def _path_on_surface(motion: Motion, disc: int) -> list[Point]:
    """Return points a few millimetres apart along a disc's track, until it leaves the playing surface."""
    left_at = motion.left_at.get(disc, motion.seconds + 1)
    points: list[Point] = []
    for time, x, y, *_ in motion.tracks.get(disc, ()):
        # Frames are dense, and a line through points that almost coincide has no direction.
        if time <= left_at and (not points or abs(x - points[-1][0]) + abs(y - points[-1][1]) > 3):
            points.append((x, y))
    return points
