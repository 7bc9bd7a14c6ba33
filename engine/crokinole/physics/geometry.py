"""This module plans shots by geometry alone: which lanes are open, and how two discs part.

Its answers are only suggestions. The simulator decides what a shot does.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

import msgspec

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
_ROOT_TWO: Final = math.sqrt(2)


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
    return math.sqrt(arriving**2 + 2 * physics.friction * GRAVITY * (distance if distance > 0 else 0) / 1e6)


def direction(start: Point, goal: Point) -> float:
    """Return the direction from `start` to `goal`, in radians anticlockwise from east."""
    return math.atan2(goal[1] - start[1], goal[0] - start[0])


def clearance(
    start: Point, heading: float, travel: float, obstacles: Iterable[Obstacle], most: float = math.inf
) -> float:
    """Return the least gap, in mm, between `obstacles` and a disc that slides `travel` mm along `heading`.

    The gap is below zero if the disc would hit one. A gap wider than `most` is given as that.
    """
    (sx, sy), ux, uy, least = start, math.cos(heading), math.sin(heading), most
    for x, y, reach in obstacles:
        dx, dy = x - sx, y - sy
        if (aside := dy * ux - dx * uy) > least + reach or -aside > least + reach:
            continue  # even the whole line passes it more widely
        ahead = dx * ux + dy * uy
        ahead = 0.0 if ahead < 0 else travel if ahead > travel else ahead
        gap = math.hypot(dx - ux * ahead, dy - uy * ahead) - reach
        if gap < least:
            least = gap
    return least


def is_clear(start: Point, heading: float, travel: float, obstacles: Iterable[Obstacle]) -> bool:
    """Return whether the `clearance` of a slide is above zero. This is quicker to find."""
    (sx, sy), ux, uy = start, math.cos(heading), math.sin(heading)
    for x, y, reach in obstacles:
        if -reach <= (y - sy) * ux - (x - sx) * uy <= reach:
            ahead = (x - sx) * ux + (y - sy) * uy
            ahead = 0.0 if ahead < 0 else travel if ahead > travel else ahead
            if math.hypot(x - sx - ux * ahead, y - sy - uy * ahead) <= reach:
                return False
    return True


def open_lane(start: Point, goal: Obstacle, obstacles: Iterable[Obstacle]) -> tuple[float, float]:
    """Return the widest range of headings on which a disc from `start` strikes `goal` before any obstacle.

    If every heading is blocked, its low end is above its high end.

    The range is (low, high), in radians from the straight line to `goal`.
    """
    (sx, sy), (gx, gy, reach) = start, goal
    distance = math.hypot(gx - sx, gy - sy) or 1e-9
    ux, uy = (gx - sx) / distance, (gy - sy) / distance
    high = math.asin(reach / distance if reach < distance else 1.0)
    low, farthest = -high, distance - reach / 2
    for x, y, obstacle_reach in obstacles:
        aside, width = (y - sy) * ux - (x - sx) * uy, obstacle_reach + reach
        if -width < aside < width and 0 < (ahead := (x - sx) * ux + (y - sy) * uy) < farthest:
            # The obstacle blocks `half` either side of `middle`. Keep the wider of the two sides.
            middle = math.atan2(aside, ahead)
            sine = obstacle_reach / math.hypot(ahead, aside)
            half = math.asin(sine if sine < 1 else 1.0)
            if middle - half - low > high - middle - half:
                if middle - half < high:
                    high = middle - half
            elif middle + half > low:
                low = middle + half
    return low, high


def normal_chance(low: float, high: float, spread: float) -> float:
    """Return the chance that a normal error with standard deviation `spread` is between `low` and `high`."""
    scale = (spread if spread > 1e-9 else 1e-9) * _ROOT_TWO
    chance = math.erf(high / scale) - math.erf(low / scale)
    return chance / 2 if chance > 0 else 0.0


class Parting(msgspec.Struct, frozen=True, gc=False):
    """A `Parting` says where a disc leaves an impact, in which direction, and how fast."""

    start: Point
    heading: float
    speed_share: float  # of the speed that the shot disc came in with


class Impact(msgspec.Struct, frozen=True, gc=False):
    """An `Impact` is one way for the shot disc to strike a disc or a post, and how the two then part."""

    offset: float  # radians between the shot's heading and the straight line to the target
    travel: float  # mm that the shot disc slides before the impact
    shooter: Parting
    struck: Parting


# A cut's angle, sine and cosine. Then, for the shot disc and for the struck one, the angle between the line
# of centres and its new heading, and its share of the speed.
_Cut = tuple[float, float, float, float, float, float, float]


class _Collision:
    """A `_Collision` says how two things part after each cut, wherever on the board they meet."""

    def __init__(self, physics: Physics, post: bool, mass_ratio: float) -> None:
        self._mass_ratio = mass_ratio
        # The shot disc loses `_push_share` of the closing speed, and at most `_max_throw` of the slip.
        if post:
            self._push_share = 1 + physics.post_restitution
            self._friction, self._max_throw = POST_FRICTION, 1 / 3
        else:
            share = mass_ratio / (1 + mass_ratio)
            self._push_share = (1 + physics.disc_restitution) * share
            self._friction, self._max_throw = DISC_FRICTION, share / 3
        self.usual_cuts = [self.cut(angle) for angle in _CUTS]

    def cut(self, angle: float) -> _Cut:
        """Return how the two part after a hit that is `angle` radians from head-on."""
        sine, cosine = math.sin(angle), math.cos(angle)
        push = self._push_share * cosine
        grip, slip = self._friction * push, self._max_throw * abs(sine)
        throw = math.copysign(slip if slip < grip else grip, sine)
        onward, aside = cosine - push, sine - throw
        turn, share = math.atan2(aside, onward), math.hypot(onward, aside)
        return (
            angle,
            sine,
            cosine,
            turn,
            share,
            math.atan2(throw, push),
            math.hypot(push, throw) / self._mass_ratio,
        )


_collision: Final = lru_cache(maxsize=64)(_Collision)


class Approach:
    """An `Approach` works out the ways in which a shot from `start` can strike one disc, or one `post`."""

    def __init__(
        self, start: Point, target: Obstacle, physics: Physics, post: bool = False, mass_ratio: float = 1.0
    ) -> None:
        """Prepare the ways. `mass_ratio` is the struck disc's mass divided by the shot disc's."""
        self._collision = _collision(physics, post, mass_ratio)
        self.start, self.target_centre, self._reach = start, target[:2], target[2]
        self.distance = max(math.dist(start, self.target_centre), self._reach + 1e-6)
        self.heading = direction(start, self.target_centre)
        # For each usual cut: the offset, the shot disc's x, y and new heading, and the struck disc's heading.
        self._sampled: list[tuple[float, float, float, float, float]] = []

    def impact_at_cut(self, angle: float) -> Impact:
        """Return where and how both discs part after a hit that is `angle` radians from head-on.

        A positive angle sends the shot disc to the left of its target.
        """
        _, sine, cosine, turn, share, struck_turn, struck_share = self._collision.cut(angle)
        (x, y), reach = self.target_centre, self._reach
        offset = math.asin(reach * sine / self.distance)
        normal = self.heading + offset - angle
        return Impact(
            offset,
            self.distance * math.cos(offset) - reach * cosine,
            Parting((x - reach * math.cos(normal), y - reach * math.sin(normal)), normal + turn, share),
            Parting(self.target_centre, normal + struck_turn, struck_share),
        )

    def impact_at_offset(self, offset: float) -> Impact:
        """Return where and how both discs part when the aim is `offset` radians off the target's centre."""
        return self.impact_at_cut(
            math.asin(max(-0.99, min(math.sin(offset) * self.distance / self._reach, 0.99)))
        )

    def impacts_towards(self, goal: Point, struck: bool = False) -> list[tuple[Impact, Parting, float]]:
        """Return the impacts that send the shot disc towards `goal`, or the struck disc if `struck` is true.

        With each come how that disc leaves, and the factor by which an error in aim turns its heading.
        """
        sampled, misses, found = self._sampled_cuts(), self._misses(goal, struck), []
        for index in range(len(_CUTS) - 1):
            before, after = misses[index], misses[index + 1]
            if before * after <= 0 < abs(before - after) < math.pi / 2:
                # The miss changes sign between these two cuts, so one between them is on target.
                low, high = _CUTS[index], _CUTS[index + 1]
                slope = (after - before) / (high - low)
                angle = low - before / slope
                impact = self.impact_at_cut(angle)
                parting = impact.struck if struck else impact.shooter
                angle -= math.remainder(parting.heading - direction(parting.start, goal), math.tau) / slope
                impact = self.impact_at_cut(low if angle < low else high if angle > high else angle)
                sensitivity = abs((after - before) / (sampled[index + 1][0] - sampled[index][0]))
            elif (
                -_NEAR_MISS < before < _NEAR_MISS
                and before
                and index
                and after / before > 1
                and misses[index - 1] / before > 1
            ):
                # The miss is least at this cut, the widest that a disc can be turned and the most forgiving.
                impact, rise = self.impact_at_cut(_CUTS[index]), misses[index - 1] + after - 2 * before
                sensitivity = abs(rise / (sampled[index + 1][0] - sampled[index - 1][0]))
            else:
                continue
            found.append((impact, impact.struck if struck else impact.shooter, sensitivity))
        return found

    def _sampled_cuts(self) -> list[tuple[float, float, float, float, float]]:
        """Return the outline of each usual cut from this start. They are worked out when first needed."""
        if not self._sampled:
            (x, y), reach, distance, heading = self.target_centre, self._reach, self.distance, self.heading
            for angle, sine, _, turn, _, struck_turn, _ in self._collision.usual_cuts:
                offset = math.asin(reach * sine / distance)
                normal = heading + offset - angle
                touch_x, touch_y = x - reach * math.cos(normal), y - reach * math.sin(normal)
                self._sampled.append((offset, touch_x, touch_y, normal + turn, normal + struck_turn))
        return self._sampled

    def _misses(self, goal: Point, struck: bool) -> list[float]:
        """Return the angle by which the shot disc, or the `struck` one, misses `goal` at each usual cut."""
        remainder, atan2, tau, (goal_x, goal_y) = math.remainder, math.atan2, math.tau, goal
        if struck:
            wanted = direction(self.target_centre, goal)
            return [remainder(cut[4] - wanted, tau) for cut in self._sampled]
        return [remainder(way - atan2(goal_y - y, goal_x - x), tau) for _, x, y, way, _ in self._sampled]


def twenty_speed(physics: Physics, distance: float) -> float:
    """Return the speed, in m/s, at which to shoot for an open 20 from `distance` mm away."""
    return slide_speed(distance, DROP_SPEED, physics)


def covered_share(
    target: Disc,
    seat: str,
    others: Iterable[Disc],
    board: Board,
    posts: Iterable[Point] = (),
    least: float = 0.0,
) -> float:
    """Return how well `target` is hidden from `seat` by `others`, the board's posts and the extra `posts`.

    The answer is the share of that seat's shooting line from which a full hit by a standard disc is blocked.
    A share below `least` is given as 0, which is quicker to find.
    """
    spot, reach = (target.x, target.y), board.disc_radius + target.radius_on(board)
    obstacles = post_obstacles(board, posts=posts)
    obstacles += [(other.x, other.y, board.disc_radius + other.radius_on(board)) for other in others]
    alongs = range(-int(MAX_ALONG), int(MAX_ALONG) + 1, 4)
    blocked = len(alongs)
    for along in alongs:
        start = start_point(seat, along, 0, board)
        blocked -= (
            clearance(start, direction(start, spot), math.dist(start, spot) - reach, obstacles, 0.0) >= 0
        )
        if blocked / len(alongs) < least:
            return 0.0
    return blocked / len(alongs)
