"""This module has Bullet step a lone disc across the hole, for the table that estimates use.

The hole is round, so a crossing depends only on where the disc starts and how fast. Here it always heads
along the x axis, left of the centre. Points and velocities are complex numbers.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from panda3d.core import TransformState

from crokinole.discs import Disc
from crokinole.motion import Physics
from crokinole.physics.constants import GRAVITY
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.posts import Posts
from crokinole.physics.resting import lies_flat
from crokinole.physics.rotation import ZERO
from crokinole.physics.sizes import Sizes
from crokinole.physics.stepper import Stepper
from crokinole.physics.strategy import ESTIMATED
from crokinole.physics.time_of_impact import NEVER

# A cell is a set of starts that share one path. It has the bins of their x, their y and their speed.
Cell = tuple[int, int, int]

# The bin of x for a disc that slides in from outside. Any other starts over the hole, after an impact there.
_FROM_OUTSIDE: Final = -99
_OUTSIDE_BIN: Final = 1.0  # mm
_INSIDE_BIN: Final = 1.3  # mm
# A bin of speed is this share of the speed plus `_SPEED_OFFSET`. It is twice as wide over the hole.
_SPEED_BIN: Final = 0.045
_SPEED_OFFSET: Final = 100.0  # mm/s
_SKIMMING_SPEED: Final = 1000.0  # mm/s; above this no disc drops, and bins are three times as wide
_TOP_SPEED: Final = 7000.0  # mm/s; faster discs share the last bin
_POINT_SPACING: Final = 6.0  # mm between the points of a path
_LEVEL_HEIGHT: Final = 0.2  # mm; a disc that has not the energy to dip or hop by more strikes as if flat
_MAX_SECONDS: Final = 1.0


class Crossing(NamedTuple):
    """A `Crossing` is the path of a disc from `start` at `speed`, until it has sunk or lies flat again."""

    start: complex
    speed: float
    path: tuple[tuple[float, complex], ...]  # times and positions
    level_time: float  # for how long the disc has hardly dipped or hopped
    nearest: float  # the least distance from the centre
    farthest: float  # and the greatest
    sinks: bool
    velocity: complex  # at the end
    spin: float  # at the end


def cell_of(start: complex, speed: float, tipping_radius: float) -> Cell:
    """Return the cell of a disc that heads along the x axis from `start`, on either side of the centre."""
    offset = abs(start.imag)
    speed_bins = math.log1p((speed if speed < _TOP_SPEED else _TOP_SPEED) / _SPEED_OFFSET) / _SPEED_BIN
    if abs(start) > tipping_radius - 1e-6:
        x_bin, y_bin, width = _FROM_OUTSIDE, int(min(offset, tipping_radius - 1e-6) / _OUTSIDE_BIN), 1
    else:
        x_bin, y_bin, width = math.floor(start.real / _INSIDE_BIN), int(offset / _INSIDE_BIN), 2
    if speed > _SKIMMING_SPEED:
        width = 3
    return x_bin, y_bin, width * round(speed_bins / width)


def all_cells(tipping_radius: float) -> Iterator[Cell]:
    """Yield every cell that `cell_of` can give, in order."""
    count = math.ceil(tipping_radius / _INSIDE_BIN)
    starts = [complex(-tipping_radius, y * _OUTSIDE_BIN) for y in range(math.ceil(tipping_radius))]
    # A square has starts over the hole if its corner nearest to the centre is there.
    corners = (complex(x, y) * _INSIDE_BIN + 1e-9 + 1e-9j for x in range(count) for y in range(count))
    for corner in corners:
        if abs(corner) <= tipping_radius - 1e-6:
            starts += [corner, -corner.conjugate()]
    speeds = [
        *range(0, int(_SKIMMING_SPEED) + 1, 2),
        _SKIMMING_SPEED + 1e-9,
        *range(1010, int(_TOP_SPEED), 90),
    ]
    yield from sorted({cell_of(start, speed, tipping_radius) for start in starts for speed in speeds})


def _middle_of(cell: Cell, tipping_radius: float) -> tuple[complex, float]:
    """Return the start and the speed that stand for all those in `cell`."""
    x_bin, y_bin, speed_bin = cell
    speed = _SPEED_OFFSET * math.expm1(speed_bin * _SPEED_BIN)
    if x_bin == _FROM_OUTSIDE:
        y = min((y_bin + 0.5) * _OUTSIDE_BIN, tipping_radius - 0.01)
        return complex(-math.sqrt(tipping_radius**2 - y**2), y), speed
    start = complex(x_bin + 0.5, y_bin + 0.5) * _INSIDE_BIN
    return start * min(tipping_radius / abs(start), 1.0), speed


def simulate_crossing(cell: Cell, friction: float, sizes: Sizes) -> list[int]:
    """Simulate the crossing of one cell, and return it as whole numbers for `crossing_from` to read.

    The list is empty unless the disc ends in the hole or flat, with no contact on the way. It is empty too if
    the disc starts over the hole and hangs there, because a cell is too wide to say that all its discs would.
    """
    start, speed = _middle_of(cell, sizes.tipping_radius)
    if not speed:
        return []
    piece = Piece(Disc(0, 0, "board", start.real, start.imag), sizes)
    plane = Plane([piece], (), Posts(sizes.board), Physics(friction), sizes, Log(trace=False), ESTIMATED)
    piece.velocity = (speed, 0.0, 0.0)
    plane.start_slide(piece, 0.0)
    t, level_time, is_level, last_point, path = 0.0, 0.0, True, start, []
    for t in _steps(plane, piece):
        unevenness = abs(piece.z - sizes.z_on_surface) + piece.velocity[2] ** 2 / (2 * GRAVITY)
        if is_level := is_level and unevenness < _LEVEL_HEIGHT:
            level_time = t
        if piece.mode == "loose" and abs((point := complex(piece.x, piece.y)) - last_point) > _POINT_SPACING:
            path += [t * 1e4, piece.x * 100, piece.y * 100]
            last_point = point
    path += [t * 1e4, piece.x * 100, piece.y * 100]
    TransformState.garbage_collect()
    motion, sinks = plane.log.to_motion(()), piece.mode == "sunk"
    vx, vy, _ = piece.velocity if piece.slide else ZERO
    hangs = cell[0] == _FROM_OUTSIDE and piece.mode in ("flat", "perched") and lies_flat(piece)
    if motion.contacts or not (sinks or piece.slide or hangs):
        return []
    numbers = (level_time * 1e4, motion.nearest[0] * 10, sinks, vx, vy, piece.angular_velocity[2], *path)
    return [round(number) for number in numbers]


def _steps(plane: Plane, piece: Piece) -> Iterator[float]:
    """Have Bullet move `piece` until it slides or rests, and yield the time after each step.

    A disc can pause on the lip for long enough to count as at rest, so one that does is let go once more.
    """
    t = 0.0
    for _ in range(2):
        # The path is used many times, so it is worth a played shot's short steps.
        stepper = Stepper(plane, step_scale=1.0)
        stepper.make_loose(piece, t)
        while stepper.loose and t < _MAX_SECONDS:
            t = stepper.step(t, NEVER)
            yield t
        if piece.mode not in ("flat", "perched") or piece.slide:
            return


def crossing_from(numbers: Sequence[int], cell: Cell, tipping_radius: float) -> Crossing | None:
    """Return the crossing that `simulate_crossing` gave as `numbers`, or None if it gave none."""
    if not numbers:
        return None
    level_time, nearest, sinks, vx, vy, spin = numbers[:6]
    points = zip(numbers[6::3], numbers[7::3], numbers[8::3], strict=True)
    path = tuple([(t / 1e4, complex(x, y) / 100) for t, x, y in points])
    farthest = max([abs(point) for _, point in path])
    start, speed = _middle_of(cell, tipping_radius)
    return Crossing(
        start, speed, path, level_time / 1e4, nearest / 10, farthest, bool(sinks), complex(vx, vy), spin
    )
