"""The power scale: from how far a player pulls, 0 to 1, to a speed.

A third of it lies around the speed of an open 20, where a little more or less matters most.
"""

from itertools import pairwise
from typing import Final

from crokinole.board import BOARD
from crokinole.motion import Physics
from crokinole.players.geometry import DROP_SPEED, slide_speed
from crokinole.shots import MAX_SPEED

FEEBLE: Final = 0.05  # a shot with less is taken as a slip of the hand
TWENTY: Final = 0.34  # the power of an open 20 from the middle of the line


def _knots(physics: Physics) -> list[tuple[float, float]]:
    twenty = slide_speed(BOARD.outer_line, DROP_SPEED, physics)
    return [
        (0, 0.1),
        (0.18, 0.8 * twenty),
        (TWENTY, twenty),
        (0.54, 1.3 * twenty),
        (0.8, 2.6 * twenty),
        (1, MAX_SPEED),
    ]


def _along(knots: list[tuple[float, float]], x: float) -> float:
    for (x0, y0), (x1, y1) in pairwise(knots):
        if x < x1:
            return y0 + (y1 - y0) * max(x - x0, 0) / (x1 - x0)
    return knots[-1][1]


def speed_of(power: float, physics: Physics) -> float:
    return _along(_knots(physics), power)


def power_of(speed: float, physics: Physics) -> float:
    return _along([(speed, power) for power, speed in _knots(physics)], speed)
