"""The power scale: from how far a player pulls, 0 to 1, to a speed.

A third of it lies around the speed of an open 20, where a little more or less matters most.
"""

from typing import Final

from crokinole.board import Board
from crokinole.motion import Physics
from crokinole.physics.curves import interpolate
from crokinole.physics.geometry import twenty_speed
from crokinole.shots import MAX_SPEED

FEEBLE: Final = 0.05  # a shot with less is taken as a slip of the hand
TWENTY: Final = 0.34  # the power of an open 20 from the middle of the line
TAKE_OUT: Final = 0.62  # enough to clear a disc from most places


def _knots(physics: Physics, board: Board) -> list[tuple[float, float]]:
    twenty = twenty_speed(physics, board.outer_line)
    return [
        (0, 0.1),
        (0.18, 0.8 * twenty),
        (TWENTY, twenty),
        (0.54, 1.3 * twenty),
        (0.8, 2.6 * twenty),
        (1, MAX_SPEED),
    ]


def speed_of(power: float, physics: Physics, board: Board) -> float:
    return interpolate(_knots(physics, board), power)


def power_of(speed: float, physics: Physics, board: Board) -> float:
    return interpolate([(speed, power) for power, speed in _knots(physics, board)], speed)
