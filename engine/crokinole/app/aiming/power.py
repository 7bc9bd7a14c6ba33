"""This module converts between a shot's speed and its power, which is how far a player pulls, from 0 to 1.

A third of the scale lies around the speed of an open 20, where a little more or less matters most.
"""

from typing import Final

from crokinole.board import Board
from crokinole.motion import Physics
from crokinole.physics.curves import interpolate
from crokinole.physics.geometry import twenty_speed
from crokinole.shots import MAX_SPEED

MIN_POWER: Final = 0.05  # a shot with less is taken as an accident
TWENTY_POWER: Final = 0.34  # the power of an open 20 from the middle of the line
TAKE_OUT_POWER: Final = 0.62  # enough to clear a disc from most places


def _scale_points(physics: Physics, board: Board) -> list[tuple[float, float]]:
    """Return the (power from 0 to 1, speed in m/s) points that are interpolated to convert between them."""
    open_twenty = twenty_speed(physics, board.outer_line)
    return [
        (0, 0.1),
        (0.18, 0.8 * open_twenty),
        (TWENTY_POWER, open_twenty),
        (0.54, 1.3 * open_twenty),
        (0.8, 2.6 * open_twenty),
        (1, MAX_SPEED),
    ]


def speed_of(power: float, physics: Physics, board: Board) -> float:
    """Return the speed, in m/s, of a shot with this power."""
    return interpolate(_scale_points(physics, board), power)


def power_of(speed: float, physics: Physics, board: Board) -> float:
    """Return the power, from 0 to 1, of a shot with this speed in m/s."""
    return interpolate([(speed, power) for power, speed in _scale_points(physics, board)], speed)
