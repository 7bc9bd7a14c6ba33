"""This module gives an estimate a lone disc's path across the hole, which Bullet steps once for the cache.

The hole is round, so a crossing depends only on the disc's radius, how far off centre it comes, and how
fast. Points and velocities here are complex numbers.
"""

import math
from functools import lru_cache
from typing import Final, NamedTuple

from panda3d.core import TransformState

from crokinole.discs import Disc
from crokinole.motion import Physics
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.posts import Posts
from crokinole.physics.sizes import Sizes
from crokinole.physics.stepper import Stepper
from crokinole.physics.strategy import ESTIMATED
from crokinole.physics.time_of_impact import NEVER

# Crossings are sorted into bins by their offset from the centre and by their speed. A bin has one path.
_OFFSET_BIN: Final = 1.0  # mm
_SPEED_BIN: Final = 0.06  # as a share of the speed
_SKIMMING_SPEED: Final = 1000.0  # mm/s; above this no disc drops, and speed bins are three times as wide
_MIN_SPEED: Final = 40.0  # mm/s
_POINT_SPACING: Final = 6.0  # mm between the points of a path
_MAX_SECONDS: Final = 1.0


class _Crossing(NamedTuple):
    """A `_Crossing` is the path over the hole of a disc that heads along the x axis, left of the centre."""

    path: tuple[tuple[float, complex], ...]  # times and positions, to the end of the crossing
    nearest: float  # the least distance from the centre
    velocity: complex | None  # at the end, or None if the disc has sunk
    spin: float  # at the end


@lru_cache(maxsize=1 << 12)
def _simulate_crossing(offset_bin: int, speed_bin: int, physics: Physics, sizes: Sizes) -> _Crossing | None:
    """Simulate a lone disc that slides onto the centre hole, and return its path for caching.

    The two bins are its sideways offset from the centre and its speed, each rounded to a whole number of
    steps.

    The answer is None unless the disc ends in the hole or sliding, with no contact on the way.
    """
    offset = min((offset_bin + 0.5) * _OFFSET_BIN, sizes.tipping_radius - 0.01)
    piece = Piece(Disc(0, 0, "board", -math.sqrt(sizes.tipping_radius**2 - offset**2), offset), sizes)
    plane = Plane([piece], (), Posts(sizes.board), physics, sizes, Log(trace=False), ESTIMATED)
    piece.velocity = (math.exp(speed_bin * _SPEED_BIN), 0.0, 0.0)
    plane.start_slide(piece, 0.0)
    # The path is used many times, so it is worth a played shot's short steps.
    stepper = Stepper(plane, step_scale=1.0)
    t, last_point, path = 0.0, complex(piece.x, piece.y), []
    stepper.make_loose(piece, t)
    while stepper.loose and t < _MAX_SECONDS:
        t = stepper.step(t, NEVER)
        point = complex(piece.x, piece.y)
        if abs(point - last_point) > _POINT_SPACING or not stepper.loose:
            path.append((t, point))
            last_point = point
    TransformState.garbage_collect()
    motion = plane.log.to_motion(())
    if motion.contacts or not (piece.mode == "sunk" or piece.slide):
        return None
    velocity = complex(*piece.velocity[:2]) if piece.slide else None
    return _Crossing(tuple(path), motion.nearest[0], velocity, piece.angular_velocity[2])


def cross_by_cached_path(plane: Plane, piece: Piece, t: float) -> bool:
    """Move a disc that reaches the hole at time `t` across or into it by a cached path, and return True.

    Return False, and change nothing, if no path fits or if the path comes near a disc or a post.
    """
    sizes = piece.sizes
    assert piece.slide is not None
    x, y, vx, vy = piece.slide.state_at(t)
    speed = math.hypot(vx, vy)
    if speed < _MIN_SPEED or math.hypot(x, y) < sizes.tipping_radius - 1e-6:
        return False
    heading = complex(vx, vy) / speed
    offset = (complex(x, y) / heading).imag
    offset_bin = int(min(abs(offset), sizes.tipping_radius - 1e-6) / _OFFSET_BIN)
    skimming = speed > _SKIMMING_SPEED
    bin_width = 3 if skimming else 1
    speed_bin = bin_width * round(math.log(speed) / _SPEED_BIN / bin_width)
    crossing = _simulate_crossing(offset_bin, speed_bin, plane.physics, sizes)
    if crossing is None:
        return False

    def oriented(point: complex) -> complex:
        """Return a point of the cached path, mirrored and turned to fit this piece's approach."""
        return (point.conjugate() if offset < 0 else point) * heading

    path = [(t + when, oriented(point)) for when, point in crossing.path]
    if not _is_path_clear(plane, piece, path):
        return False
    plane.advance_piece(piece, t)
    plane.log.record_distance(piece, crossing.nearest)
    end_time, end = path[-1]
    if crossing.velocity is None:
        piece.rest_in_hole(end.real, end.imag)
        plane.log.record_rest(end_time)
        plane.reschedule_slides(t)
        return True
    velocity = oriented(crossing.velocity) * (speed / math.exp(speed_bin * _SPEED_BIN) if skimming else 1)
    piece.x, piece.y = end.real, end.imag
    piece.velocity = (velocity.real, velocity.imag, 0.0)
    piece.angular_velocity = (0.0, 0.0, piece.angular_velocity[2] + crossing.spin * math.copysign(1, offset))
    plane.start_slide(piece, end_time)
    plane.schedule_events(piece, end_time)
    return True


def _is_path_clear(plane: Plane, piece: Piece, path: list[tuple[float, complex]]) -> bool:
    """Return whether `piece` can follow `path`, a list of times and positions, and meet no disc or post."""
    sizes = piece.sizes
    farthest = max([abs(point) for _, point in path])
    for other in plane.pieces:
        touching = sizes.radius + other.sizes.radius
        if (
            other is piece
            or other.mode == "gutter"
            or (other.slide is None and other.r > farthest + touching)
        ):
            continue
        if other.mode != "flat":
            return False
        for t, point in path:
            x, y = other.slide.state_at(t)[:2] if other.slide else (other.x, other.y)
            if abs(complex(x, y) - point) < touching:
                return False
    reach = farthest + sizes.post_contact
    posts = [complex(x, y) for x, y in plane.posts.centres if x * x + y * y <= reach * reach]
    return all(abs(point - post) > sizes.post_contact for post in posts for _, point in path)
