"""This module plans shots by geometry alone: which lanes are open, and how two discs part.

Its answers are only suggestions. The simulator decides what a shot does.
"""

import math
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.motion import Physics
from crokinole.physics.constants import DISC_FRICTION, GRAVITY, POST_FRICTION
from crokinole.shots import MAX_ALONG, start_point

CENTRE: Final[Point] = (0.0, 0.0)
DROP_SPEED: Final = 0.32  # m/s at the hole: the middle of the speeds that fall in
# An obstacle: x, y, and how near a sliding disc's centre comes before they touch.
Obstacle = tuple[float, float, float]

# Cuts in degrees, closer together near a full hit, where the shot disc's new heading changes fastest.
_CUTS: Final = tuple(map(math.radians, (-78, -60, -42, -29, -19, -9, -3, 3, 9, 19, 29, 42, 60, 78)))
_NEAR_MISS: Final = 0.25  # radians by which a disc may miss its goal and the cut still be offered


def post_obstacles(board: Board, radius: float | None = None, posts: Iterable[Point] = ()) -> list[Obstacle]:
    """Return the posts of `board`, then the extra `posts`, as obstacles to a sliding disc.

    `radius` is that of the disc, if it has its own.
    """
    reach = (radius or board.disc_radius) + board.post_radius
    return [(x, y, reach) for x, y in (*board.posts, *posts)]


def slide_speed(distance: float, arriving: float, physics: Physics) -> float:
    """Return the starting speed that leaves a disc with the speed `arriving` after sliding `distance` mm.

    Both speeds are in m/s.
    """
    return math.sqrt(arriving**2 + 2 * physics.friction * GRAVITY * max(distance, 0) / 1e6)


def direction(start: Point, goal: Point) -> float:
    """Return the direction from `start` to `goal`, in radians anticlockwise from east."""
    return math.atan2(goal[1] - start[1], goal[0] - start[0])


def clearance(start: Point, heading: float, travel: float, obstacles: Iterable[Obstacle]) -> float:
    """Return the least gap, in mm, between `obstacles` and a disc that slides `travel` mm along `heading`.

    The gap is below zero if the disc would hit one.
    """
    (sx, sy), ux, uy, least = start, math.cos(heading), math.sin(heading), math.inf
    for x, y, reach in obstacles:
        ahead = (x - sx) * ux + (y - sy) * uy
        ahead = 0.0 if ahead < 0 else travel if ahead > travel else ahead
        gap = math.hypot(x - sx - ux * ahead, y - sy - uy * ahead) - reach
        if gap < least:
            least = gap
    return least


def open_lane(start: Point, goal: Obstacle, obstacles: Iterable[Obstacle]) -> tuple[float, float]:
    """Return the widest range of headings on which a disc from `start` strikes `goal` before any obstacle.

    If every heading is blocked, its low end is above its high end.

    The range is (low, high), in radians from the straight line to `goal`.
    """
    (sx, sy), (gx, gy, reach) = start, goal
    distance = math.hypot(gx - sx, gy - sy) or 1e-9
    ux, uy = (gx - sx) / distance, (gy - sy) / distance
    high = math.asin(min(reach / distance, 1.0))
    low = -high
    for x, y, obstacle_reach in obstacles:
        ahead, aside = (x - sx) * ux + (y - sy) * uy, (y - sy) * ux - (x - sx) * uy
        if 0 < ahead < distance - reach / 2 and abs(aside) < obstacle_reach + reach:
            # The obstacle blocks `half` either side of `middle`. Keep the wider of the two sides.
            middle = math.atan2(aside, ahead)
            half = math.asin(min(obstacle_reach / math.hypot(ahead, aside), 1.0))
            if middle - half - low > high - middle - half:
                high = min(high, middle - half)
            else:
                low = max(low, middle + half)
    return low, high


def normal_chance(low: float, high: float, spread: float) -> float:
    """Return the chance that a normal error with standard deviation `spread` is between `low` and `high`."""
    scale = max(spread, 1e-9) * math.sqrt(2)
    return max(math.erf(high / scale) - math.erf(low / scale), 0.0) / 2


class Parting(NamedTuple):
    """A `Parting` says where a disc leaves an impact, in which direction, and how fast."""

    start: Point
    heading: float
    speed_share: float  # of the speed that the shot disc came in with


class Impact(NamedTuple):
    """An `Impact` is one way for the shot disc to strike a disc or a post, and how the two then part."""

    offset: float  # radians between the shot's heading and the straight line to the target
    travel: float  # mm that the shot disc slides before the impact
    shooter: Parting
    struck: Parting


class Approach:
    """An `Approach` works out the ways in which a shot from `start` can strike one disc, or one `post`."""

    def __init__(
        self, start: Point, target: Obstacle, physics: Physics, post: bool = False, mass_ratio: float = 1.0
    ) -> None:
        """Prepare the ways. `mass_ratio` is the struck disc's mass divided by the shot disc's."""
        self._mass_ratio = mass_ratio
        self.start, self.target_centre, self._reach = start, target[:2], target[2]
        self.distance = max(math.dist(start, self.target_centre), self._reach + 1e-6)
        self.heading = direction(start, self.target_centre)
        # The shot disc loses `_push_share` of the closing speed, and at most `_max_throw` of the slip.
        if post:
            self._push_share = 1 + physics.post_restitution
            self._friction, self._max_throw = POST_FRICTION, 1 / 3
        else:
            share = mass_ratio / (1 + mass_ratio)
            self._push_share = (1 + physics.disc_restitution) * share
            self._friction, self._max_throw = DISC_FRICTION, share / 3
        self._sampled: list[Impact] = []

    def impact_at_cut(self, angle: float) -> Impact:
        """Return where and how both discs part after a hit that is `angle` radians from head-on.

        A positive angle sends the shot disc to the left of its target.
        """
        sine, cosine = math.sin(angle), math.cos(angle)
        offset = math.asin(self._reach * sine / self.distance)
        normal = self.heading + offset - angle
        push = self._push_share * cosine
        throw = math.copysign(min(self._friction * push, self._max_throw * abs(sine)), sine)
        touch = (
            self.target_centre[0] - self._reach * math.cos(normal),
            self.target_centre[1] - self._reach * math.sin(normal),
        )
        onward, aside = cosine - push, sine - throw
        return Impact(
            offset,
            self.distance * math.cos(offset) - self._reach * cosine,
            Parting(touch, normal + math.atan2(aside, onward), math.hypot(onward, aside)),
            Parting(
                self.target_centre,
                normal + math.atan2(throw, push),
                math.hypot(push, throw) / self._mass_ratio,
            ),
        )

    def impact_at_offset(self, offset: float) -> Impact:
        """Return where and how both discs part when the aim is `offset` radians off the target's centre."""
        return self.impact_at_cut(
            math.asin(max(-0.99, min(math.sin(offset) * self.distance / self._reach, 0.99)))
        )

    def impacts_towards(self, goal: Point, struck: bool = False) -> Iterator[tuple[Impact, Parting, float]]:
        """Yield the impacts that send the shot disc towards `goal`, or the struck disc if `struck` is true.

        With each come how that disc leaves, and the factor by which an error in aim turns its heading.
        """

        def parting_of(impact: Impact) -> Parting:
            return impact.struck if struck else impact.shooter

        def miss(impact: Impact) -> float:
            """Return the angle by which the disc leaves `impact` wide of the goal."""
            parting = parting_of(impact)
            return math.remainder(parting.heading - direction(parting.start, goal), math.tau)

        self._sampled = self._sampled or [self.impact_at_cut(angle) for angle in _CUTS]
        misses = [miss(impact) for impact in self._sampled]
        for index in range(len(_CUTS) - 1):
            before, after = misses[index], misses[index + 1]
            if before * after <= 0 < abs(before - after) and abs(before - after) < math.pi / 2:
                # The miss changes sign between these two cuts, so one between them is on target.
                low, high = _CUTS[index], _CUTS[index + 1]
                slope = (after - before) / (high - low)
                angle = low - before / slope
                impact = self.impact_at_cut(
                    min(max(angle - miss(self.impact_at_cut(angle)) / slope, low), high)
                )
                sensitivity = abs(
                    (after - before) / (self._sampled[index + 1].offset - self._sampled[index].offset)
                )
                yield impact, parting_of(impact), sensitivity
            elif (
                index and 0 < abs(before) < _NEAR_MISS and min(misses[index - 1] / before, after / before) > 1
            ):
                # The miss is least at this cut, the widest that a disc can be turned and the most forgiving.
                impact, rise = self._sampled[index], misses[index - 1] + after - 2 * before
                sensitivity = abs(rise / (self._sampled[index + 1].offset - self._sampled[index - 1].offset))
                yield impact, parting_of(impact), sensitivity


def twenty_speed(physics: Physics, distance: float) -> float:
    """Return the speed, in m/s, at which to shoot for an open 20 from `distance` mm away."""
    return slide_speed(distance, DROP_SPEED, physics)


def covered_share(
    target: Disc, seat: str, others: Iterable[Disc], board: Board, posts: Iterable[Point] = ()
) -> float:
    """Return how well `target` is hidden from `seat` by `others`, the board's posts and the extra `posts`.

    The answer is the share of that seat's shooting line from which a full hit by a standard disc is blocked.
    """
    spot, reach = (target.x, target.y), board.disc_radius + target.radius_on(board)
    obstacles = post_obstacles(board, posts=posts)
    obstacles += [(other.x, other.y, board.disc_radius + other.radius_on(board)) for other in others]
    starts = [start_point(seat, along, 0, board) for along in range(-int(MAX_ALONG), int(MAX_ALONG) + 1, 4)]
    blocked = [
        start
        for start in starts
        if clearance(start, direction(start, spot), math.dist(start, spot) - reach, obstacles) < 0
    ]
    return len(blocked) / len(starts)
