"""This module holds a shot while a person is lining it up."""

import math
from dataclasses import dataclass
from itertools import product
from typing import Final

from crokinole.app.aiming.power import MIN_POWER, TWENTY_POWER, power_of, speed_of
from crokinole.board import Board, Point
from crokinole.limits import Limits, clamp
from crokinole.motion import Physics
from crokinole.shots import (
    MAX_ALONG,
    MAX_SPIN,
    Shot,
    aim_at,
    disc_in_the_way,
    normalise_angle,
    post_in_the_way,
    seat_bearing,
    start_point,
)
from crokinole.state import State
from crokinole.steps import Pick

# Degrees. The pointer can aim at any disc that counts, and beyond this a shot only runs off the board.
WIDEST_POINTER_AIM: Final = 72.0


def _clamp_size(value: float, limit: float) -> float:
    """Return `value`, kept between `-limit` and `limit`."""
    return min(max(value, -limit), limit)


@dataclass
class Stance:
    """A `Stance` is a shot as it has been lined up so far: the disc, its start, its aim, spin and power."""

    pick: Pick
    board: Board
    along: float = 0.0
    depth: float = 0.0
    aim: float = 0.0
    spin: float = 0.0
    power: float | None = None  # from 0 to 1, and set only during a stroke
    mark: float = TWENTY_POWER  # the marked power, which a held key gives when there is a needle to time
    aimed: bool = False  # the aim is locked, so a pull leaves it alone
    target: Point | None = None  # the aim stays on this as the disc slides
    own_radius: float | None = None  # the disc's, if it is not that of the board's discs

    @property
    def start(self) -> Point:
        """Return the point on the board from which the lined-up disc will be shot."""
        return start_point(self.pick.seat, self.along, self.depth, self.board)

    @property
    def radius(self) -> float:
        """Return the radius of the lined-up disc."""
        return self.own_radius or self.board.disc_radius

    def take(self, pick: Pick, state: State) -> None:
        """Make `pick` the disc to shoot, and bring the start as near to the line as its size demands."""
        self.pick, self.own_radius = pick, state.discs[pick.disc].radius
        self.nudge()

    def move_to_free_start(self, state: State, limits: Limits) -> None:
        """Slide the disc along the line to the nearest spot that no disc or post is on, if there is one."""
        left, right = limits.ranges["along"]
        degrees = range(math.ceil(left), math.floor(right) + 1)
        alongs = (self.along, *sorted(degrees, key=lambda along: abs(along - self.along)))
        for depth, along in product((self.depth, clamp(0, limits.ranges["depth"])), alongs):
            start = start_point(self.pick.seat, along, depth, self.board)
            if not (
                disc_in_the_way(start, self.pick.disc, state.discs, self.board)
                or post_in_the_way(start, self.radius, state.posts, self.board)
            ):
                self.nudge(along=along - self.along, depth=depth - self.depth)
                return

    def shot(self, physics: Physics, power: float) -> Shot:
        """Return the `Shot` with the lined-up start, aim and spin, at a `power` from 0 to 1."""
        speed = speed_of(power, physics, self.board)
        return Shot(along=self.along, depth=self.depth, aim=self.aim, speed=speed, spin=self.spin)

    def nudge(
        self, along: float = 0, depth: float = 0, aim: float = 0, spin: float = 0, mark: float = 0
    ) -> None:
        """Add these amounts to the shot's start, aim, spin and preset power, keeping each in range.

        Changing the aim locks it, so that pulling back with the mouse leaves it alone.
        """
        self.along = _clamp_size(round(self.along + along, 6), MAX_ALONG)
        self.depth = _clamp_size(round(self.depth + depth, 6), self.board.depth_limit(self.radius))
        self.spin = _clamp_size(round(self.spin + spin, 6), MAX_SPIN)
        self.mark = min(max(round(self.mark + mark, 6), MIN_POWER), 1.0)
        if aim:
            self.aim, self.aimed, self.target = normalise_angle(round(self.aim + aim, 6)), True, None
        self._follow_target()

    def keep_within(self, limits: Limits, physics: Physics) -> None:
        """Clamp the start, spin and power to the rules' limits, so that only a bad aim is ever refused."""
        ranges = limits.ranges
        self.along, self.depth = clamp(self.along, ranges["along"]), clamp(self.depth, ranges["depth"])
        self.spin = clamp(self.spin, ranges["spin"])
        least, most = (power_of(speed, physics, self.board) for speed in ranges["speed"])
        self.mark = clamp(self.mark, (least, most))
        if self.power and self.power >= MIN_POWER:
            self.power = clamp(self.power, (least, most))
        self._follow_target()

    def can_point_at(self, target: Point) -> bool:
        """Return whether aiming at that point would send the disc across the board, and not off it."""
        within_the_rail = math.hypot(*target) < self.board.rail_radius
        return within_the_rail and abs(aim_at(self.start, target)) <= WIDEST_POINTER_AIM

    def point_at(self, target: Point) -> None:
        """Aim at the point `target`, and keep the aim on it as the disc slides.

        A target in the middle of the hole instead resets the aim to the hole and unlocks it.
        """
        self.aimed = math.hypot(*target) > self.board.hole_radius / 3
        self.aim, self.target = 0.0, target if self.aimed else None
        self._follow_target()

    def _follow_target(self) -> None:
        """Turn the aim towards the target from where the disc now stands, if there is a target."""
        if self.target:
            self.aim = _clamp_size(aim_at(self.start, self.target), WIDEST_POINTER_AIM)

    def slide_to(self, point: Point, reach: float) -> bool:
        """Slide the disc to `point` if that is within `reach` mm of the shooting line; return if it was."""
        along = normalise_angle(math.degrees(math.atan2(point[1], point[0])) - seat_bearing(self.pick.seat))
        depth = self.board.outer_line - math.hypot(*point)
        if abs(depth) > reach or abs(along) > MAX_ALONG + 12:
            return False
        self.along = _clamp_size(along, MAX_ALONG)
        # Within 10 mm of the line the disc snaps on to it, so that the same pull gives the same shot.
        self.depth = _clamp_size(2 * (depth - _clamp_size(depth, 10)), self.board.depth_limit(self.radius))
        self._follow_target()
        return True
