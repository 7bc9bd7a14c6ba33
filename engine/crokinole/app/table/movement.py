"""This module says where a piece is drawn at a moment: in a shot, or as it is carried, walks or rises."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import product
from random import Random
from typing import Final

from crokinole.app.scene import Placement, Quat, Vec
from crokinole.app.scene.layout import yaw_rotation
from crokinole.app.table.camera import between, ease
from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.look import Look
from crokinole.motion import Frame, Motion
from crokinole.state import State

_IN_THE_GUTTER: Final = 0.45  # the share of a walk from the gutter that is spent in it
_LURCH: Final = 0.38  # the share of a step that is its lurch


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


def post_journeys(before: Sequence[Point], after: Sequence[Point], board: Board) -> list[tuple[Vec, Vec]]:
    """Return where the foot of each extra post starts and ends, as the posts `before` become those `after`.

    Posts have no ids, so each that has gone is taken to have moved to the nearest new place. Any that are
    left over sink into the surface, or rise from it.
    """
    gone = [post for post in before if post not in after]
    come = [post for post in after if post not in before]
    pairs = [(post, post) for post in before if post in after]
    while gone and come:
        start, end = min(product(gone, come), key=lambda pair: math.dist(*pair))
        gone.remove(start)
        come.remove(end)
        pairs.append((start, end))
    sunk = -board.post_height - 1
    return [
        *(((*start, 0.0), (*end, 0.0)) for start, end in pairs),
        *(((*post, 0.0), (*post, sunk)) for post in gone),
        *(((*post, sunk), (*post, 0.0)) for post in come),
    ]


def post_foot(start: Vec, end: Vec, progress: float) -> Vec:
    """Return where a post's foot is partway from `start` to `end`: rising, sinking or lifted over discs."""
    if start[:2] == end[:2] or progress >= 1:
        return between(start, end, ease(progress))
    return carried_placement(Placement(start), Placement(end), progress).pos


def turned(placement: Placement, radians: float) -> Placement:
    """Return the placement of a disc that has turned on the spot by that angle, anticlockwise."""
    return Placement(placement.pos, _compose(placement.quat, yaw_rotation(math.degrees(radians))))


def is_walked(disc: Disc, start: Placement, look: Look) -> bool:
    """Return whether a disc goes from `start` to its place by a walk, as some variants ask, and not a lift.

    Only a move to the board, or from the playing surface to a bowl, is walked.
    """
    if look.livery(disc.side, disc.owner).gait != "walk":
        return False
    return disc.place == "board" or (disc.place == "bowl" and start.pos[2] > 0)


def walking_placement(
    start: Placement, end: Placement, progress: float, board: Board, radius: float | None = None
) -> Placement:
    """Return the placement of a disc partway through shambling from `start` to `end`.

    Each walker has its own timing and its own limp, which come from where it starts. One that starts in the
    gutter first goes round the gutter to the point that is nearest to `end`. `radius` is any of its own.
    """
    own = Random(repr(start.pos))
    late, early = 0.2 * own.random(), 0.1 * own.random()
    limp = own.choice((-1, 1)) * own.uniform(0.75, 1.1)
    progress = (progress - late) / (1 - late - early)
    if not 0 < progress < 1:
        return start if progress <= 0 else end
    (x, y, z), r = start.pos, math.hypot(*start.pos[:2])
    if z < 0 and r > board.surface_radius:
        began = math.atan2(y, x)
        sweep = math.remainder(math.atan2(end.pos[1], end.pos[0]) - began, math.tau)
        share = min(progress / _IN_THE_GUTTER, 1)
        angle = began + sweep * ease(share)
        start = Placement((r * math.cos(angle), r * math.sin(angle), z), start.quat)
        if share < 1:
            return turned(start, 0.45 * limp * math.sin(2 * math.tau * share))
        progress = (progress - _IN_THE_GUTTER) / (1 - _IN_THE_GUTTER)
    steps = min(max(round(math.dist(start.pos[:2], end.pos[:2]) / own.uniform(24, 40)), 2), 6)
    return _shamble(start, end, progress, steps, limp, board, radius or board.disc_radius)


def _shamble(
    start: Placement, end: Placement, progress: float, steps: int, limp: float, board: Board, radius: float
) -> Placement:
    """Return a walker's placement on a straight way of that many `steps`, each a lurch and then a drag.

    The sign of `limp` says which side is the lame one, and its size how lame it is.
    """
    taken, phase = divmod(progress * steps, 1)
    lurched, dragged = min(phase / _LURCH, 1), max(phase - _LURCH, 0) / (1 - _LURCH)
    now = _blend(start, end, (taken + 0.7 * ease(lurched) + 0.3 * ease(dragged)) / steps)
    hop, slump = math.sin(math.pi * lurched), math.sin(math.pi * dragged)
    roll, twist = limp * (0.5 * hop - 0.16 * slump), limp * (0.25 * hop - 0.55 * slump)
    # It climbs out of the gutter, and over the rail to a bowl, before it goes on.
    climb = min(4 * progress, 4 * (1 - progress), 1) * (
        22 if math.hypot(*end.pos[:2]) > board.rail_radius else 0
    )
    floor = start.pos[2] + (max(end.pos[2], board.disc_height / 2) - start.pos[2]) * min(8 * progress, 1)
    # Tipped, it stands on the edge of its rim.
    z = floor + (end.pos[2] - floor) * progress**8 + climb + radius * abs(math.sin(roll))
    distance = math.dist(start.pos[:2], end.pos[:2]) or 1
    ahead_x, ahead_y = ((end.pos[axis] - start.pos[axis]) / distance for axis in (0, 1))
    aside = 9 * roll + 4 * limp * math.sin(math.tau * progress)
    tip = (math.cos(roll / 2), ahead_x * math.sin(roll / 2), ahead_y * math.sin(roll / 2), 0.0)
    at = (now.pos[0] + ahead_y * aside, now.pos[1] - ahead_x * aside, z)
    return Placement(at, _compose(turned(now, twist).quat, tip))


def making_way(
    before: State, motion: Motion, time: float, placements: Mapping[int, Placement]
) -> dict[int, Placement]:
    """Return the new placements of the discs in the gutter that are pushed, `time` seconds into a shot.

    Discs that were in the gutter before the shot are no part of its physics, so only the picture changes.
    """
    unmoved = [disc.id for disc in before.discs_at("gutter") if disc.id not in motion.tracks]
    moving = [disc for disc, left_at in motion.left_at.items() if left_at <= time]
    board, pushed = before.board, dict[int, Placement]()
    for mover in moving:
        for disc in tuple(unmoved):
            radii = before.discs[disc].radius_on(board), before.discs[mover].radius_on(board)
            if moved := pushed_aside(placements[disc], pushed.get(mover, placements[mover]), radii, board):
                pushed[disc] = moved
                unmoved.remove(disc)
                moving.append(disc)  # it may push the next in its turn
    return pushed


def pushed_aside(
    resting: Placement, mover: Placement, radii: tuple[float, float], board: Board
) -> Placement | None:
    """Return where a resting disc in the gutter is pushed to by `mover`, or None if they do not touch.

    `radii` are those of the two discs, in that order.
    """
    (x, y, z), (by_x, by_y, by_z) = resting.pos, mover.pos
    overlap = sum(radii) - math.hypot(x - by_x, y - by_y)
    if overlap < 0.2 or abs(by_z - z) > board.disc_height - 1:
        return None
    r = math.hypot(x, y)
    angle = math.atan2(y, x) + math.copysign(overlap / r, by_x * y - by_y * x)
    r = min(r, (board.rail_radius - radii[0]) * board.rail_stretch(math.cos(angle), math.sin(angle)))
    return Placement((r * math.cos(angle), r * math.sin(angle), z), resting.quat)
