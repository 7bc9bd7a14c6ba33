"""For a search: a lone disc's crossing of the hole, stepped by Bullet once and then remembered.

The hole is round, so a crossing depends on how far off centre the disc comes and how fast.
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
from crokinole.physics.sizes import Sizes
from crokinole.physics.time_of_impact import NEVER
from crokinole.physics.tumble import Tumble

# Crossings that differ by less than these are taken to be the same.
_ASIDE: Final = 1.0  # mm
_SPEED: Final = 0.06  # as a share
_SKIMMING: Final = 1000.0  # mm/s; above this no disc drops, and three times that share will do
_SLOWEST: Final = 40.0  # mm/s
_STRIDE: Final = 6.0  # mm between the points of a path
_LONGEST: Final = 1.0


class _Crossing(NamedTuple):
    """Of a disc that heads along the x axis and passes left of the centre. Points are complex numbers."""

    path: tuple[tuple[float, complex], ...]  # when and where, to its end
    nearest: float
    velocity: complex | None  # at its end, unless it has sunk
    spin: float


@lru_cache(maxsize=1 << 12)
def _crossing(lane: int, pace: int, physics: Physics, sizes: Sizes) -> _Crossing | None:
    """Nothing, unless it ends in the hole or sliding, with no contact on the way."""
    aside = min((lane + 0.5) * _ASIDE, sizes.tipping - 0.01)
    piece, log = (
        Piece(Disc(0, 0, "board", -math.sqrt(sizes.tipping**2 - aside**2), aside), sizes),
        Log(trace=False),
    )
    plane = Plane([piece], (), physics, sizes, log, rough=True)
    piece.v = (math.exp(pace * _SPEED), 0.0, 0.0)
    plane.send(piece, 0.0)
    tumble, t, last, path = Tumble(plane), 0.0, complex(piece.x, piece.y), []
    tumble.free(piece, t)
    while tumble.loose and t < _LONGEST:
        t = tumble.step(t, NEVER)
        if abs((place := complex(piece.x, piece.y)) - last) > _STRIDE or not tumble.loose:
            path.append((t, last := place))
    TransformState.garbage_collect()
    motion = log.motion(())
    if motion.contacts or not (piece.mode == "sunk" or piece.slide):
        return None
    velocity = complex(*piece.v[:2]) if piece.slide else None
    return _Crossing(tuple(path), motion.nearest[0], velocity, piece.w[2])


def recall_crossing(plane: Plane, piece: Piece, t: float) -> bool:
    """Take a disc that has slid to the hole across it, if nothing else comes near, and say whether it was."""
    sizes = plane.sizes
    assert piece.slide is not None
    x, y, vx, vy = piece.slide.at(t)
    speed = math.hypot(vx, vy)
    if speed < _SLOWEST or math.hypot(x, y) < sizes.tipping - 1e-6:
        return False
    ahead = complex(vx, vy) / speed
    aside = (complex(x, y) / ahead).imag
    lane = int(min(abs(aside), sizes.tipping - 1e-6) / _ASIDE)
    coarse = 3 if speed > _SKIMMING else 1
    pace = coarse * round(math.log(speed) / _SPEED / coarse)
    crossing = _crossing(lane, pace, plane.physics, sizes)
    if crossing is None:
        return False

    def placed(point: complex) -> complex:
        return (point.conjugate() if aside < 0 else point) * ahead

    path = [(t + when, placed(point)) for when, point in crossing.path]
    if not _is_clear(plane, piece, path):
        return False
    plane.catch_up(piece, t)
    plane.log.reached(piece, crossing.nearest)
    end, place = path[-1]
    piece.x, piece.y = place.real, place.imag
    if crossing.velocity is None:
        piece.mode, piece.z, piece.plan = "sunk", sizes.in_hole, piece.plan + 1
        plane.log.seconds = max(plane.log.seconds, end)
        plane.look_again(t)
    else:
        velocity = placed(crossing.velocity) * (speed / math.exp(pace * _SPEED) if coarse > 1 else 1)
        piece.v = (velocity.real, velocity.imag, 0.0)
        piece.w = (0.0, 0.0, piece.w[2] + crossing.spin * math.copysign(1, aside))
        plane.send(piece, end)
        plane.foresee(piece, end)
    return True


def _is_clear(plane: Plane, piece: Piece, path: list[tuple[float, complex]]) -> bool:
    sizes = plane.sizes
    reach = max([abs(place) for _, place in path]) + sizes.diameter
    for other in plane.pieces:
        if other is piece or other.mode == "gone" or (other.slide is None and other.r > reach):
            continue
        if other.mode != "flat":
            return False
        for t, place in path:
            x, y = other.slide.at(t)[:2] if other.slide else (other.x, other.y)
            if abs(complex(x, y) - place) < sizes.diameter:
                return False
    return (
        reach < sizes.board.fifteen_line
        or not sizes.posts
        or all(
            abs(place - complex(*sizes.posts[sizes.nearest_post(place.real, place.imag)])) > sizes.at_post
            for _, place in path
        )
    )
