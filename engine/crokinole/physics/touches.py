"""This module finds which bodies pushed on each other in Bullet's last step, and which was the striker."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from panda3d.bullet import BulletWorld

from crokinole.physics.piece import Piece
from crokinole.physics.rotation import Vector
from crokinole.physics.world import SCALE

# A disc, the index of a post, or None for the rail.
Struck = Piece | int | None

_GROUND_BODIES: Final = frozenset(("hole", "floor", "plane", "edge"))


class Touch(NamedTuple):
    """A `Touch` says that `piece` and `other` (a disc, a post or the rail) pushed on each other.

    The speeds are those of each one's touching point towards the other, before the step.
    """

    piece: Piece
    other: Struck
    speed: float
    other_speed: float


def _speed_along(piece: Piece, point: Vector, normal: Vector) -> float:
    """Return the speed along the unit vector `normal` of the part of `piece` that is at `point`."""
    rx, ry, rz = point[0] - piece.x, point[1] - piece.y, point[2] - piece.z
    (vx, vy, vz), (wx, wy, wz), (nx, ny, nz) = piece.velocity, piece.angular_velocity, normal
    return (vx + wy * rz - wz * ry) * nx + (vy + wz * rx - wx * rz) * ny + (vz + wx * ry - wy * rx) * nz


def find_touches(world: BulletWorld, pieces: dict[str, Piece]) -> list[Touch]:
    """Return a `Touch` for each disc that pushed on a disc, a post or the rail in the last step of `world`.

    `pieces` is keyed by the names of the bodies, and must still be as it was before the step. Values are
    copied, because keeping one of Bullet's manifolds can crash the process.
    """
    touches = []
    for manifold in world.get_manifolds():
        if not manifold.get_num_manifold_points():
            continue
        if (first := manifold.get_node0().name) in _GROUND_BODIES:
            continue
        if (second := manifold.get_node1().name) in _GROUND_BODIES:
            continue
        threshold = manifold.get_contact_processing_threshold()
        for point in manifold.get_manifold_points():
            # A point that has parted keeps its old impulse.
            if point.get_applied_impulse() > 0 and point.get_distance() <= threshold:
                x, y, z = point.get_position_world_on_b()
                nx, ny, nz = point.get_normal_world_on_b()  # from the second body to the first
                if first not in pieces:
                    first, second, nx, ny, nz = second, first, -nx, -ny, -nz
                position, normal = (x / SCALE, y / SCALE, z / SCALE), (nx, ny, nz)
                piece, other = pieces[first], pieces.get(second)
                speed = -_speed_along(piece, position, normal)
                if other is None:
                    post = None if second == "rail" else int(second.removeprefix("post "))
                    touches.append(Touch(piece, post, speed, 0.0))
                else:
                    touches.append(Touch(piece, other, speed, _speed_along(other, position, normal)))
                break
    return touches


def in_causal_order(touches: list[Touch], moving: set[int]) -> Iterator[tuple[Piece, Struck, float]]:
    """Yield each touch as striker, struck and closing speed, working outward from the `moving` disc ids.

    Resting discs that only lean on each other are left out.
    """
    while touches:
        later, pushed = [], set()
        for touch in touches:
            piece, other, speed, other_speed = touch
            if (
                isinstance(other, Piece)
                and other.id in moving
                and (piece.id not in moving or other_speed > speed)
            ):
                piece, other = other, piece
            if piece.id not in moving:
                later.append(touch)
                continue
            yield piece, other, max(speed + other_speed, 0.0)
            if isinstance(other, Piece):
                pushed.add(other.id)
        if pushed <= moving:
            return
        touches, moving = later, moving | pushed
