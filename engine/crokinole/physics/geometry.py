"""Shots by geometry: open lanes, and where two discs part. It only suggests; the simulator decides."""

import math
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from crokinole.board import Board, Point
from crokinole.motion import Physics
from crokinole.physics.constants import DISC_FRICTION, GRAVITY, POST_FRICTION
from crokinole.shots import MAX_ALONG, start_point

CENTRE: Final[Point] = (0.0, 0.0)
DROP_SPEED: Final = 0.32  # m/s at the hole: the middle of the speeds that fall in
# Something in the way: x, y, and how near a sliding disc's centre comes before they touch.
Thing = tuple[float, float, float]

# Cuts in degrees, closer together near a full hit, where the shot disc's way out swings fastest.
_CUTS: Final = tuple(map(math.radians, (-78, -60, -42, -29, -19, -9, -3, 3, 9, 19, 29, 42, 60, 78)))
_NEARLY: Final = 0.25  # radians


def post_things(board: Board) -> list[Thing]:
    return [(x, y, board.disc_radius + board.post_radius) for x, y in board.posts]


def slide_speed(distance: float, arriving: float, physics: Physics) -> float:
    """The speed, in m/s, that still has `arriving` left after sliding `distance` mm."""
    return math.sqrt(arriving**2 + 2 * physics.friction * GRAVITY * max(distance, 0) / 1e6)


def direction(start: Point, goal: Point) -> float:
    """In radians, anticlockwise from east."""
    return math.atan2(goal[1] - start[1], goal[0] - start[0])


def room(start: Point, heading: float, travel: float, things: Iterable[Thing]) -> float:
    """The least gap beside a disc that slides so far; below zero, it hits something."""
    (sx, sy), ux, uy, least = start, math.cos(heading), math.sin(heading), math.inf
    for x, y, reach in things:
        ahead = (x - sx) * ux + (y - sy) * uy
        ahead = 0.0 if ahead < 0 else travel if ahead > travel else ahead
        gap = math.hypot(x - sx - ux * ahead, y - sy - uy * ahead) - reach
        if gap < least:
            least = gap
    return least


def lane(start: Point, goal: Thing, things: Iterable[Thing]) -> tuple[float, float]:
    """The widest run of headings that reach `goal` untouched, in radians from the straight line to it."""
    (sx, sy), (gx, gy, reach) = start, goal
    distance = math.hypot(gx - sx, gy - sy) or 1e-9
    ux, uy = (gx - sx) / distance, (gy - sy) / distance
    high = math.asin(min(reach / distance, 1.0))
    low = -high
    for x, y, near in things:
        ahead, aside = (x - sx) * ux + (y - sy) * uy, (y - sy) * ux - (x - sx) * uy
        if 0 < ahead < distance - reach / 2 and abs(aside) < near + reach:
            middle, half = math.atan2(aside, ahead), math.asin(min(near / math.hypot(ahead, aside), 1.0))
            if middle - half - low > high - middle - half:
                high = min(high, middle - half)
            else:
                low = max(low, middle + half)
    return low, high


def normal_chance(low: float, high: float, spread: float) -> float:
    """The chance that a normal error falls in this range."""
    scale = max(spread, 1e-9) * math.sqrt(2)
    return max(math.erf(high / scale) - math.erf(low / scale), 0.0) / 2


class Parting(NamedTuple):
    """A disc's way out of an impact."""

    start: Point
    heading: float
    share: float  # of the speed that the shot disc came in with


class Impact(NamedTuple):
    """The shot disc's meeting with a disc or a post."""

    offset: float  # of its heading from the straight line, in radians
    travel: float
    shooter: Parting
    struck: Parting


class Approach:
    """Every way to strike one thing from one start."""

    def __init__(self, start: Point, thing: Thing, physics: Physics, post: bool = False) -> None:
        self.start, self.at, self._reach = start, thing[:2], thing[2]
        self.distance = max(math.dist(start, self.at), self._reach + 1e-6)
        self.heading = direction(start, self.at)
        # The share of the closing speed that changes hands, the friction, and the most that it can take.
        self._passed, self._friction, self._grip = (
            ((1 + physics.disc_restitution) / 2, DISC_FRICTION, 1 / 6)
            if not post
            else (1 + physics.post_restitution, POST_FRICTION, 1 / 3)
        )
        self._scan: list[Impact] = []

    def cut(self, angle: float) -> Impact:
        """The impact `angle` radians off full, with the shot disc passing to the left if that is positive."""
        sine, cosine = math.sin(angle), math.cos(angle)
        offset = math.asin(self._reach * sine / self.distance)
        normal = self.heading + offset - angle
        push = self._passed * cosine
        throw = math.copysign(min(self._friction * push, self._grip * abs(sine)), sine)
        touch = (self.at[0] - self._reach * math.cos(normal), self.at[1] - self._reach * math.sin(normal))
        on, aside = cosine - push, sine - throw
        return Impact(
            offset,
            self.distance * math.cos(offset) - self._reach * cosine,
            Parting(touch, normal + math.atan2(aside, on), math.hypot(on, aside)),
            Parting(self.at, normal + math.atan2(throw, push), math.hypot(push, throw)),
        )

    def cut_at(self, offset: float) -> Impact:
        return self.cut(math.asin(max(-0.99, min(math.sin(offset) * self.distance / self._reach, 0.99))))

    def sending(self, goal: Point, struck: bool = False) -> Iterator[tuple[Impact, Parting, float]]:
        """The impacts that send the shot disc, or the struck one, at `goal`.

        With each come that disc's way out, and how many times over an error in aim turns it.
        """

        def miss(impact: Impact) -> float:
            parting = impact.struck if struck else impact.shooter
            return math.remainder(parting.heading - direction(parting.start, goal), math.tau)

        self._scan = self._scan or [self.cut(angle) for angle in _CUTS]
        misses = [miss(impact) for impact in self._scan]
        for index in range(len(_CUTS) - 1):
            before, after = misses[index], misses[index + 1]
            if before * after <= 0 < abs(before - after) and abs(before - after) < math.pi / 2:
                low, high = _CUTS[index], _CUTS[index + 1]
                slope = (after - before) / (high - low)
                angle = low - before / slope
                impact = self.cut(min(max(angle - miss(self.cut(angle)) / slope, low), high))
                swing = abs((after - before) / (self._scan[index + 1].offset - self._scan[index].offset))
                yield impact, impact.struck if struck else impact.shooter, swing
            elif index and 0 < abs(before) < _NEARLY and min(misses[index - 1] / before, after / before) > 1:
                # It comes nearest at the widest that a disc can be turned, which is the most forgiving cut.
                impact, rise = self._scan[index], misses[index - 1] + after - 2 * before
                swing = abs(rise / (self._scan[index + 1].offset - self._scan[index - 1].offset))
                yield impact, impact.struck if struck else impact.shooter, swing


def twenty_speed(physics: Physics, distance: float) -> float:
    """The speed of an open 20 from so far away, in m/s."""
    return slide_speed(distance, DROP_SPEED, physics)


def cover(spot: Point, seat: str, others: Iterable[Point], board: Board) -> float:
    """The share of that seat's line from which a post, or a disc at `others`, bars a full hit on `spot`."""
    diameter = 2 * board.disc_radius
    things = [*post_things(board), *((x, y, diameter) for x, y in others)]
    starts = [start_point(seat, along, 0, board) for along in range(-int(MAX_ALONG), int(MAX_ALONG) + 1, 4)]
    barred = (room(it, direction(it, spot), math.dist(it, spot) - diameter, things) < 0 for it in starts)
    return sum(barred) / len(starts)
