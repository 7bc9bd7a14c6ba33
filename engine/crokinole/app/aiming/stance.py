"""A shot in the making."""

import math
from dataclasses import dataclass
from typing import Final

from crokinole.app.aiming.power import FEEBLE, TWENTY, power_of, speed_of
from crokinole.board import Board, Point
from crokinole.limits import Limits, clamped
from crokinole.motion import Physics
from crokinole.shots import MAX_ALONG, MAX_SPIN, Shot, aim_at, bearing, half_turn, start_point
from crokinole.steps import Pick

# Degrees. The pointer can aim at any disc that counts, and beyond this a shot only runs off the board.
WIDEST_POINTER_AIM: Final = 72.0


def _clamped(value: float, most: float) -> float:
    return min(max(value, -most), most)


@dataclass
class Stance:
    pick: Pick
    board: Board
    along: float = 0.0
    depth: float = 0.0
    aim: float = 0.0
    spin: float = 0.0
    power: float | None = None  # only while the player draws the disc
    mark: float = TWENTY  # the power that a held key draws it to, where a needle has to be timed
    aimed: bool = False  # the aim was set beforehand, so a pull leaves it alone
    target: Point | None = None  # the aim stays on this as the disc slides

    @property
    def start(self) -> Point:
        return start_point(self.pick.seat, self.along, self.depth, self.board)

    def shot(self, physics: Physics, power: float) -> Shot:
        speed = speed_of(power, physics, self.board)
        return Shot(along=self.along, depth=self.depth, aim=self.aim, speed=speed, spin=self.spin)

    def nudge(
        self, along: float = 0, depth: float = 0, aim: float = 0, spin: float = 0, mark: float = 0
    ) -> None:
        self.along = _clamped(round(self.along + along, 6), MAX_ALONG)
        self.depth = _clamped(round(self.depth + depth, 6), self.board.max_depth)
        self.spin = _clamped(round(self.spin + spin, 6), MAX_SPIN)
        self.mark = min(max(round(self.mark + mark, 6), FEEBLE), 1.0)
        if aim:
            self.aim, self.aimed, self.target = half_turn(round(self.aim + aim, 6)), True, None
        self._follow_target()

    def keep_within(self, limits: Limits, physics: Physics) -> None:
        """Stop at the ends of what the rules allow, so that only a bad aim is ever refused."""
        ranges = limits.ranges
        self.along, self.depth = clamped(self.along, ranges["along"]), clamped(self.depth, ranges["depth"])
        self.spin = clamped(self.spin, ranges["spin"])
        least, most = (power_of(speed, physics, self.board) for speed in ranges["speed"])
        self.mark = clamped(self.mark, (least, most))
        if self.power and self.power >= FEEBLE:
            self.power = clamped(self.power, (least, most))
        self._follow_target()

    def can_point_at(self, target: Point) -> bool:
        """Return whether aiming at that point would send the disc across the board, and not off it."""
        within_the_rail = math.hypot(*target) < self.board.rail_radius
        return within_the_rail and abs(aim_at(self.start, target)) <= WIDEST_POINTER_AIM

    def point_at(self, target: Point) -> None:
        """Aim at a point. The hole is where the aim began, so pointing there frees it again."""
        self.aimed = math.hypot(*target) > self.board.hole_radius / 3
        self.aim, self.target = 0.0, target if self.aimed else None
        self._follow_target()

    def _follow_target(self) -> None:
        if self.target:
            self.aim = _clamped(aim_at(self.start, self.target), WIDEST_POINTER_AIM)

    def slide_to(self, point: Point, reach: float) -> bool:
        """Slide the disc under the pointer, if that is within `reach` of the line. Returns whether it is."""
        along = half_turn(math.degrees(math.atan2(point[1], point[0])) - bearing(self.pick.seat))
        depth = self.board.outer_line - math.hypot(*point)
        if abs(depth) > reach or abs(along) > MAX_ALONG + 12:
            return False
        # The disc clings to the line's middle, so that the same pull gives the same shot.
        self.along, self.depth = (
            _clamped(along, MAX_ALONG),
            _clamped(2 * (depth - _clamped(depth, 10)), self.board.max_depth),
        )
        self._follow_target()
        return True
