"""This module says where a disc is drawn at a moment: in a shot, or as it is carried or walks."""

import math
from bisect import bisect_right
from collections.abc import Sequence

from crokinole.app.scene import Placement, Quat
from crokinole.app.table.camera import between, ease
from crokinole.board import Board
from crokinole.motion import Frame


def _compose(first: Quat, then: Quat) -> Quat:
    """Return the rotation that comes of turning by `first`, and then by `then`."""
    (w, x, y, z), (a, b, c, d) = then, first
    return (
        w * a - x * b - y * c - z * d,
        w * b + x * a + y * d - z * c,
        w * c - x * d + y * a + z * b,
        w * d + x * c - y * b + z * a,
    )


def _blend(one: Placement, other: Placement, progress: float) -> Placement:
    """Return the placement that lies `progress` of the way from `one` to `other`."""
    sign = 1 if sum(a * b for a, b in zip(one.quat, other.quat, strict=True)) >= 0 else -1
    w, x, y, z = (a + (sign * b - a) * progress for a, b in zip(one.quat, other.quat, strict=True))
    length = math.hypot(w, x, y, z) or 1.0
    return Placement(between(one.pos, other.pos, progress), (w / length, x / length, y / length, z / length))


def on_track(track: Sequence[Frame], t: float, orientation: Quat) -> Placement:
    """Return a disc's position and rotation `t` seconds into a shot, interpolated from its `track`.

    Physics keeps no yaw, so the `orientation` that the disc had before the shot keeps its emblem still.
    """
    after = min(max(bisect_right(track, t, key=lambda frame: frame[0]), 1), len(track) - 1)
    one, other = track[max(after - 1, 0)], track[after]
    progress = min(max((t - one[0]) / (other[0] - one[0]), 0), 1) if other[0] > one[0] else 1
    now = _blend(Placement(one[1:4], one[4:]), Placement(other[1:4], other[4:]), progress)
    w, x, y, z = track[0][4:]
    return Placement(now.pos, _compose(_compose(orientation, (w, -x, -y, -z)), now.quat))


def carried_placement(start: Placement, end: Placement, progress: float) -> Placement:
    """Return the placement of a disc partway through being lifted over the posts from `start` to `end`."""
    now = _blend(start, end, ease(progress))
    lift = min(math.dist(start.pos, end.pos) / 3, 70) * math.sin(math.pi * progress) ** 0.7
    return Placement((now.pos[0], now.pos[1], now.pos[2] + lift), now.quat)


def walking_placement(start: Placement, end: Placement, progress: float, board: Board) -> Placement:
    """Return the placement of a disc partway through walking from `start` to `end`, rocking at each step.

    A disc that starts in the gutter first goes round the gutter to the point that is nearest to `end`.
    """
    (x, y, z), r = start.pos, math.hypot(*start.pos[:2])
    if z < 0 and r > board.surface_radius:
        began = math.atan2(y, x)
        angle = began + math.remainder(math.atan2(end.pos[1], end.pos[0]) - began, math.tau) * ease(
            min(2 * progress, 1)
        )
        start = Placement((r * math.cos(angle), r * math.sin(angle), z), start.quat)
        if progress < 0.5:
            return start
        progress = 2 * progress - 1
    distance = math.dist(start.pos[:2], end.pos[:2])
    steps = max(round(distance / 26), 2)
    stride = math.sin(math.pi * steps * progress)
    now = _blend(start, end, progress - math.sin(math.tau * steps * progress) / (math.tau * steps))
    # It climbs out of the gutter, and over the rail to a bowl, before it goes on.
    climb = min(4 * progress, 4 * (1 - progress), 1) * (
        22 if math.hypot(*end.pos[:2]) > board.rail_radius else 0
    )
    floor = start.pos[2] + (max(end.pos[2], board.disc_height / 2) - start.pos[2]) * min(8 * progress, 1)
    z = floor + (end.pos[2] - floor) * progress**8 + climb + 7 * abs(stride)
    ahead_x, ahead_y = ((end.pos[axis] - start.pos[axis]) / (distance or 1) for axis in (0, 1))
    roll = 0.19 * stride
    lurch = (math.cos(roll), ahead_x * math.sin(roll), ahead_y * math.sin(roll), 0.0)
    return Placement((now.pos[0], now.pos[1], z), _compose(now.quat, lurch))


def pushed_aside(resting: Placement, mover: Placement, board: Board) -> Placement | None:
    """Return where a resting disc in the gutter is pushed to by `mover`, or None if they do not touch."""
    (x, y, z), (by_x, by_y, by_z) = resting.pos, mover.pos
    overlap = 2 * board.disc_radius - math.hypot(x - by_x, y - by_y)
    if overlap < 0.2 or abs(by_z - z) > board.disc_height - 1:
        return None
    r = math.hypot(x, y)
    angle = math.atan2(y, x) + math.copysign(overlap / r, by_x * y - by_y * x)
    r = min(r, (board.rail_radius - board.disc_radius) * board.rail_stretch(math.cos(angle), math.sin(angle)))
    return Placement((r * math.cos(angle), r * math.sin(angle), z), resting.quat)
