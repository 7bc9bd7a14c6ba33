"""A shot in the making."""

import math
from dataclasses import dataclass

from crokinole.app.aiming.power import speed_of
from crokinole.board import BOARD, Point
from crokinole.motion import Physics
from crokinole.shots import MAX_ALONG, MAX_DEPTH, MAX_SPIN, Shot, bearing, half_turn, start_point
from crokinole.steps import Pick


def _clamped(value: float, most: float) -> float:
    return min(max(value, -most), most)


@dataclass
class Stance:
    pick: Pick
    along: float = 0.0
    depth: float = 0.0
    aim: float = 0.0
    spin: float = 0.0
    power: float | None = None  # only while the player winds up

    @property
    def start(self) -> Point:
        return start_point(self.pick.seat, self.along, self.depth)

    def shot(self, physics: Physics, power: float) -> Shot:
        speed = speed_of(power, physics)
        return Shot(along=self.along, depth=self.depth, aim=self.aim, speed=speed, spin=self.spin)

    def nudge(self, along: float = 0, depth: float = 0, aim: float = 0, spin: float = 0) -> None:
        self.along = _clamped(round(self.along + along, 6), MAX_ALONG)
        self.depth = _clamped(round(self.depth + depth, 6), MAX_DEPTH)
        self.aim = half_turn(round(self.aim + aim, 6))
        self.spin = _clamped(round(self.spin + spin, 6), MAX_SPIN)

    def slide_to(self, point: Point, reach: float) -> bool:
        """Slide the disc under the pointer, if that is within `reach` of the line. Returns whether it is."""
        along = half_turn(math.degrees(math.atan2(point[1], point[0])) - bearing(self.pick.seat))
        depth = BOARD.outer_line - math.hypot(*point)
        if abs(depth) > reach or abs(along) > MAX_ALONG + 12:
            return False
        # The disc clings to the line's middle, so that the same pull gives the same shot.
        self.along, self.depth = (
            _clamped(along, MAX_ALONG),
            _clamped(2 * (depth - _clamped(depth, 10)), MAX_DEPTH),
        )
        return True
