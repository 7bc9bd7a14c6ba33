"""Where a disc is at a moment: on its track in a shot, or on its way somewhere in a hand or on foot."""

import math
from bisect import bisect_right
from collections.abc import Sequence

from crokinole.app.scene import Placement, Quat
from crokinole.app.table.camera import between, ease
from crokinole.board import Board
from crokinole.motion import Frame


def turn(first: Quat, then: Quat) -> Quat:
    (w, x, y, z), (a, b, c, d) = then, first
    return (
        w * a - x * b - y * c - z * d,
        w * b + x * a + y * d - z * c,
        w * c - x * d + y * a + z * b,
        w * d + x * c - y * b + z * a,
    )


def blend(one: Placement, other: Placement, share: float) -> Placement:
    sign = 1 if sum(a * b for a, b in zip(one.quat, other.quat, strict=True)) >= 0 else -1
    w, x, y, z = (a + (sign * b - a) * share for a, b in zip(one.quat, other.quat, strict=True))
    length = math.hypot(w, x, y, z) or 1.0
    return Placement(between(one.pos, other.pos, share), (w / length, x / length, y / length, z / length))


def on_track(track: Sequence[Frame], t: float, lay: Quat) -> Placement:
    """The disc `t` seconds in. Physics keeps no yaw, so `lay`, how it lay before, keeps its emblem still."""
    after = min(max(bisect_right(track, t, key=lambda frame: frame[0]), 1), len(track) - 1)
    one, other = track[max(after - 1, 0)], track[after]
    share = min(max((t - one[0]) / (other[0] - one[0]), 0), 1) if other[0] > one[0] else 1
    now = blend(Placement(one[1:4], one[4:]), Placement(other[1:4], other[4:]), share)
    w, x, y, z = track[0][4:]
    return Placement(now.pos, turn(turn(lay, (w, -x, -y, -z)), now.quat))


def carried(start: Placement, end: Placement, share: float) -> Placement:
    """Lifted clear of the posts and the rail, and set down."""
    now = blend(start, end, ease(share))
    lift = min(math.dist(start.pos, end.pos) / 3, 70) * math.sin(math.pi * share) ** 0.7
    return Placement((now.pos[0], now.pos[1], now.pos[2] + lift), now.quat)


def walking(start: Placement, end: Placement, share: float, board: Board) -> Placement:
    """Lurching from one edge to the other, a step at a time; from the gutter, round it first."""
    (x, y, z), r = start.pos, math.hypot(*start.pos[:2])
    if z < 0 and r > board.surface_radius:
        began = math.atan2(y, x)
        angle = began + math.remainder(math.atan2(end.pos[1], end.pos[0]) - began, math.tau) * ease(
            min(2 * share, 1)
        )
        start = Placement((r * math.cos(angle), r * math.sin(angle), z), start.quat)
        if share < 0.5:
            return start
        share = 2 * share - 1
    distance = math.dist(start.pos[:2], end.pos[:2])
    steps = max(round(distance / 26), 2)
    stride = math.sin(math.pi * steps * share)
    now = blend(start, end, share - math.sin(math.tau * steps * share) / (math.tau * steps))
    # It climbs out of the gutter, and over the rail to a bowl, before it goes on.
    climb = min(4 * share, 4 * (1 - share), 1) * (22 if math.hypot(*end.pos[:2]) > board.rail_radius else 0)
    floor = start.pos[2] + (max(end.pos[2], board.disc_height / 2) - start.pos[2]) * min(8 * share, 1)
    z = floor + (end.pos[2] - floor) * share**8 + climb + 7 * abs(stride)
    ahead_x, ahead_y = ((end.pos[at] - start.pos[at]) / (distance or 1) for at in (0, 1))
    roll = 0.19 * stride
    lurch = (math.cos(roll), ahead_x * math.sin(roll), ahead_y * math.sin(roll), 0.0)
    return Placement((now.pos[0], now.pos[1], z), turn(now.quat, lurch))


def pushed_aside(idle: Placement, mover: Placement, board: Board) -> Placement | None:
    """Where a disc lying in the gutter ends up when another runs into it, if that one does."""
    (x, y, z), (by_x, by_y, by_z) = idle.pos, mover.pos
    overlap = 2 * board.disc_radius - math.hypot(x - by_x, y - by_y)
    if overlap < 0.2 or abs(by_z - z) > board.disc_height - 1:
        return None
    r = math.hypot(x, y)
    angle = math.atan2(y, x) + math.copysign(overlap / r, by_x * y - by_y * x)
    r = min(r, (board.rail_radius - board.disc_radius) * board.rail_stretch(math.cos(angle), math.sin(angle)))
    return Placement((r * math.cos(angle), r * math.sin(angle), z), idle.quat)
