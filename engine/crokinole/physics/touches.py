"""Who pushed on whom in Bullet's last step."""

from typing import NamedTuple

from panda3d.bullet import BulletWorld

from crokinole.physics.piece import Piece
from crokinole.physics.rotation import Vector
from crokinole.physics.scene import SCALE

_WOOD = frozenset(("hole", "floor", "plane", "edge"))


class Touch(NamedTuple):
    """`piece` and `other` (a disc, "post" or "rail") pushed on each other.

    The speeds are those of each one's touching point towards the other, before the step.
    """

    piece: Piece
    other: Piece | str
    speed: float
    other_speed: float


def _speed_along(piece: Piece, point: Vector, normal: Vector) -> float:
    rx, ry, rz = point[0] - piece.x, point[1] - piece.y, point[2] - piece.z
    (vx, vy, vz), (wx, wy, wz), (nx, ny, nz) = piece.v, piece.w, normal
    return (vx + wy * rz - wz * ry) * nx + (vy + wz * rx - wx * rz) * ny + (vz + wx * ry - wy * rx) * nz


def touches(world: BulletWorld, pieces: dict[str, Piece]) -> list[Touch]:
    """Call this before the pieces are brought up to date. Values are copied: a kept manifold can crash."""
    found = []
    for manifold in world.get_manifolds():
        if not manifold.get_num_manifold_points():
            continue
        first, second = manifold.get_node0().name, manifold.get_node1().name
        if first in _WOOD or second in _WOOD:
            continue
        reach = manifold.get_contact_processing_threshold()
        for point in manifold.get_manifold_points():
            # A point that has parted keeps its old impulse.
            if point.get_applied_impulse() > 0 and point.get_distance() <= reach:
                x, y, z = point.get_position_world_on_b()
                nx, ny, nz = point.get_normal_world_on_b()  # from the second body to the first
                if first not in pieces:
                    first, second, nx, ny, nz = second, first, -nx, -ny, -nz
                where, normal = (x / SCALE, y / SCALE, z / SCALE), (nx, ny, nz)
                piece, other = pieces[first], pieces.get(second)
                speed = -_speed_along(piece, where, normal)
                if other is None:
                    found.append(Touch(piece, second, speed, 0.0))
                else:
                    found.append(Touch(piece, other, speed, _speed_along(other, where, normal)))
                break
    return found
