"""This module defines the seats and a shot's five numbers, and converts them to the board's coordinates."""

import math
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Final

import msgspec

from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc
from crokinole.messages import msg
from crokinole.motion import Launch

SEATS: Final = ("south", "west", "north", "east")
SEAT_NAMES: Final[dict[str, str]] = {
    "south": msg("South"),
    "west": msg("West"),
    "north": msg("North"),
    "east": msg("East"),
}
SEATING: Final = {1: ("south",), 2: ("south", "north"), 3: SEATS[:3], 4: SEATS}

MAX_ALONG: Final = 48.0
MAX_SPEED: Final = 6.0
MAX_SPIN: Final = 200.0


class Shot(msgspec.Struct, frozen=True, kw_only=True):
    """A `Shot` is the five numbers of a shot, as the shooter sees them.

    The disc starts `along` degrees to the right of the middle of the quadrant (±48), and `depth` mm inside
    the outer line (±16 for a standard disc). It goes `aim` degrees to the right of the line to the centre,
    at `speed` m/s (up to 6) whatever its mass, with `spin` rad/s anticlockwise from above (±200).
    """

    along: float = 0.0
    depth: float = 0.0
    aim: float = 0.0
    speed: float
    spin: float = 0.0


def seat_bearing(seat: str) -> float:
    """Return the direction of `seat` from the centre, in degrees anticlockwise from east."""
    return (270.0 - 90.0 * SEATS.index(seat)) % 360


def normalise_angle(degrees: float) -> float:
    """Return the same direction as `degrees`, as an angle from -180 to 180."""
    return math.remainder(degrees, 360)


def polar_point(r: float, degrees: float) -> Point:
    """Return the point that is `r` from the centre, and `degrees` anticlockwise from east."""
    return r * math.cos(math.radians(degrees)), r * math.sin(math.radians(degrees))


def seat_point(seat: str, right: float, ahead: float) -> Point:
    """Return the point that `seat` sees so many mm to the `right` of the centre, and `ahead` of it.

    >>> seat_point("north", 10, 20)
    (-10, -20)
    """
    if seat == "south":
        return right, ahead
    turns = SEATS.index(seat)
    return (ahead, -right) if turns == 1 else (-right, -ahead) if turns == 2 else (-ahead, right)


def start_point(seat: str, along: float, depth: float = 0.0, board: Board = BOARD) -> Point:
    """Return the (x, y) point on `board` from which `seat` shoots a disc.

    It is `along` degrees to the right of the middle of the seat's quadrant, and `depth` mm inside the outer
    line.

    >>> start_point("south", 0)
    (0.0, -304.8)
    """
    r, angle = board.outer_line - depth, math.radians(along)
    return seat_point(seat, r * math.sin(angle), -r * math.cos(angle))


def shot_heading(start: Point, aim: float) -> float:
    """Return the direction of a shot from `start`, in degrees anticlockwise from east.

    `aim` is in degrees to the right of the line from `start` to the centre.
    """
    return math.degrees(math.atan2(-start[1], -start[0])) - aim


def aim_at(start: Point, target: Point) -> float:
    """Return the `Shot.aim`, in degrees, that sends a disc from `start` straight at `target`.

    >>> aim_at((0, -300), (300, 0))
    45.0
    """
    wanted = math.degrees(math.atan2(target[1] - start[1], target[0] - start[0]))
    return normalise_angle(shot_heading(start, 0) - wanted)


def shot_launch(seat: str, disc: int, shot: Shot, board: Board, aim_error: float = 0.0) -> Launch:
    """Return the position, velocity and spin with which `shot` starts `disc`, in the board's coordinates."""
    direction = math.radians(shot.aim + aim_error - shot.along)
    speed = shot.speed * 1000
    vx, vy = seat_point(seat, speed * math.sin(direction), speed * math.cos(direction))
    x, y = start_point(seat, shot.along, shot.depth, board)
    return Launch(disc, x, y, vx, vy, shot.spin)


def range_refusal(shot: Shot, board: Board, radius: float | None = None) -> str:
    """Return a sentence on why the position, aim, speed or spin of `shot` is out of range, or else "".

    `radius` is that of the shot disc, if it has its own.
    """
    max_depth = board.depth_limit(radius) if radius else board.max_depth
    # Each test is written so that nan fails it.
    if not abs(shot.along) <= MAX_ALONG:
        return msg(
            "The disc must start in your own quadrant: along is at most {most:g}° either way.", most=MAX_ALONG
        )
    if not abs(shot.depth) <= max_depth:
        return msg(
            "The disc must touch the outer line: depth is at most {most:g} mm either way.",
            most=max_depth,
        )
    if not math.isfinite(shot.aim):
        return msg("The aim must be a number of degrees.")
    if not 0 < shot.speed <= MAX_SPEED:
        return msg("The speed must be above 0 and at most {most:g} m/s.", most=MAX_SPEED)
    if not abs(shot.spin) <= MAX_SPIN:
        return msg("The spin must be at most {most:g} rad/s either way.", most=MAX_SPIN)
    return ""


def disc_in_the_way(start: Point, disc: int, discs: Sequence[Disc], board: Board) -> Disc | None:
    """Return a disc on the board that `disc` would overlap if it stood at `start`, or None.

    `discs` are all of a state's, in order of id.
    """
    radius = discs[disc].radius_on(board)
    for other in discs:
        if (
            other.place == "board"
            and other.id != disc
            and math.dist(start, (other.x, other.y)) < radius + other.radius_on(board) - 1e-9
        ):
            return other
    return None


def post_in_the_way(start: Point, radius: float, posts: Iterable[Point], board: Board) -> bool:
    """Return whether a disc of `radius` would overlap one of `posts` if it stood at `start`."""
    nearest = min(map(math.dist, repeat(start), posts), default=math.inf)
    return nearest < radius + board.post_radius - 1e-9
