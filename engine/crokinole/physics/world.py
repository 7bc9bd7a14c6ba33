"""The board and discs as Bullet bodies in three dimensions, each made only when first needed."""

import math
import threading
from functools import lru_cache
from typing import Final, Literal

from panda3d.bullet import (
    BulletBoxShape,
    BulletCapsuleShape,
    BulletConvexHullShape,
    BulletCylinderShape,
    BulletPlaneShape,
    BulletRigidBodyNode,
    BulletShape,
    BulletWorld,
)
from panda3d.core import BitMask32, ConfigVariableBool, LQuaternion, TransformState

from crokinole.board import LIP_ROUNDING
from crokinole.motion import Physics
from crokinole.physics.constants import (
    DISC_FRICTION,
    FLOOR_FRICTION,
    GRAVITY,
    POST_FRICTION,
    RAIL_FRICTION,
    RAIL_RESTITUTION,
)
from crokinole.physics.piece import Piece
from crokinole.physics.sizes import Sizes

# Bullet's units to a millimetre. It mends an overlap under 0.04 units by adding speed, and a deeper one
# without, so small units keep that from adding energy.
SCALE: Final = 32.0
# Contacts push only when nearer than this (mm): one that pushed from afar would eat the rebound.
SKIN: Final = 0.02

Ground = Literal["hole", "plane", "edge"]

_SETTING: Final = threading.Lock()
_WEDGES: Final = 24
_RAIL_BLOCK: Final = 40.0
# Bodies collide when they share a bit. Fixed bodies share none with each other.
_BITS: Final = {"disc": 1, "post": 2, "rail": 4, "hole": 8, "floor": 16, "plane": 32, "edge": 64}
_MASKS: Final = {"hole": 7 | 8 | 16, "plane": 7 | 32, "edge": 7 | 64}


@lru_cache(maxsize=32)
def _wedges(sizes: Sizes) -> tuple[BulletShape, ...]:
    """The wood round the hole, in convex pieces. They are never changed, so all shots share them."""
    wedges = []
    # The corners and the middles of the hole's flats stray equally from the true circle.
    inner = (sizes.board.hole_radius + LIP_ROUNDING) * 2 / (1 + math.cos(math.pi / _WEDGES))
    for k in range(_WEDGES):
        wedge = BulletConvexHullShape()
        wedge.set_margin(LIP_ROUNDING * SCALE)
        for angle in (math.tau * (k - 0.5) / _WEDGES, math.tau * (k + 0.5) / _WEDGES):
            for r in (inner, sizes.near_hole + sizes.reach + 4):
                for z in (-LIP_ROUNDING, -2 * sizes.board.hole_depth):
                    wedge.add_point((r * math.cos(angle) * SCALE, r * math.sin(angle) * SCALE, z * SCALE))
        wedges.append(wedge)
    return tuple(wedges)


def _at(x: float, y: float, z: float) -> TransformState:
    return TransformState.make_pos((x * SCALE, y * SCALE, z * SCALE))


class World:
    """One shot's world. It is never reused: Bullet's caches would let one shot change the next."""

    def __init__(self, physics: Physics, sizes: Sizes) -> None:
        # Panda3D offers this only as a setting, which a world reads once, as it is made.
        split = ConfigVariableBool("bullet-split-impulse")
        with _SETTING:
            before = split.get_value()
            split.set_value(True)
            self.bullet = BulletWorld()
            split.set_value(before)
        self._physics, self._sizes = physics, sizes
        # Bullet multiplies the two bodies' friction, and their restitution.
        self._friction = math.sqrt(DISC_FRICTION)
        self._restitution = math.sqrt(physics.disc_restitution)
        self._disc = BulletCylinderShape(sizes.radius * SCALE, sizes.board.disc_height * SCALE)
        self._disc.set_margin(sizes.board.disc_edge * SCALE)
        self._built: set[str | int] = set()
        self._rails: dict[int, BulletRigidBodyNode] = {}

    def add_disc(self, piece: Piece, ground: Ground) -> BulletRigidBodyNode:
        """A weightless body with the piece's place and motion. Its name is the disc's id."""
        sizes = self._sizes
        body = self._shape_of(piece)
        body.set_mass(1.0)
        body.set_inertia(
            (sizes.tilt_inertia * SCALE**2, sizes.tilt_inertia * SCALE**2, sizes.spin_inertia * SCALE**2)
        )
        body.set_friction(self._friction)
        body.set_restitution(self._restitution)
        body.set_contact_processing_threshold(SKIN * SCALE)
        body.set_deactivation_enabled(False)
        self.push(body, piece)
        self._attach(body, ground)
        return body

    @staticmethod
    def push(body: BulletRigidBodyNode, piece: Piece) -> None:
        """Give the body the piece's motion."""
        vx, vy, vz = piece.v
        body.set_linear_velocity((vx * SCALE, vy * SCALE, vz * SCALE))
        body.set_angular_velocity(piece.w)

    @staticmethod
    def read(body: BulletRigidBodyNode, piece: Piece) -> None:
        """Give the piece the body's place and motion."""
        transform = body.get_transform()
        p, q = transform.get_pos(), transform.get_norm_quat()
        v, w = body.get_linear_velocity(), body.get_angular_velocity()
        piece.x, piece.y, piece.z = p.x / SCALE, p.y / SCALE, p.z / SCALE
        piece.quat = (q.get_r(), q.get_i(), q.get_j(), q.get_k())
        piece.v, piece.w = (v.x / SCALE, v.y / SCALE, v.z / SCALE), (w.x, w.y, w.z)

    def touch(self, one: Piece, other: Piece) -> bool:
        """Whether two discs touch where they lie."""
        result = self.bullet.contact_test_pair(self._shape_of(one), self._shape_of(other))
        return any(found.get_manifold_point().get_distance() < 0.1 * SCALE for found in result.get_contacts())

    def forget_impulses(self) -> None:
        """Call this after an impact, or its friction goes on pushing.

        Bullet starts each step from the last one's impulses, and does not correct the friction at a point
        that has stopped pressing.
        """
        for manifold in self.bullet.get_manifolds():
            for index in range(manifold.get_num_manifold_points()):
                point = manifold.get_manifold_point(index)
                point.set_applied_impulse(0.0)
                point.set_applied_impulse_lateral1(0.0)

    @staticmethod
    def let_fall(body: BulletRigidBodyNode) -> None:
        body.set_gravity((0, 0, -GRAVITY * SCALE))

    def change_ground(self, body: BulletRigidBodyNode, ground: Ground) -> None:
        # Bullet reads the masks only when a pair first comes near.
        self.bullet.remove(body)
        self._attach(body, ground)
        self.let_fall(body)

    def add_post(self, index: int) -> None:
        sizes = self._sizes
        if index not in self._built:
            self._built.add(index)
            straight = sizes.board.post_height - sizes.board.post_radius
            shape = BulletCapsuleShape(sizes.board.post_radius * SCALE, 2 * straight * SCALE)
            post = self._fixed("post", shape, POST_FRICTION, self._physics.post_restitution)
            post.set_transform(_at(*sizes.posts[index], 0.0))
            self.bullet.attach(post)

    def face_rail(self, piece: Piece) -> None:
        """Keep a straight block of rail square to this disc, as a round rail is where it touches."""
        rail = self._rails.get(piece.id)
        if rail is None:
            shape = BulletBoxShape((_RAIL_BLOCK * SCALE,) * 3)
            shape.set_margin(SCALE)
            rail = self._rails[piece.id] = self._fixed("rail", shape, RAIL_FRICTION, RAIL_RESTITUTION)
            self.bullet.attach(rail)
        reached, nx, ny = self._sizes.rail.facing(piece.x, piece.y)
        out = self._sizes.rail.radius + _RAIL_BLOCK - reached
        height = self._sizes.board.rail_height - _RAIL_BLOCK
        position = ((piece.x + nx * out) * SCALE, (piece.y + ny * out) * SCALE, height * SCALE)
        heading = math.degrees(math.atan2(ny, nx))
        rail.set_transform(TransformState.make_pos_hpr(position, (heading, 0, 0)))

    def _shape_of(self, piece: Piece) -> BulletRigidBodyNode:
        body = BulletRigidBodyNode(str(piece.id))
        body.add_shape(self._disc)
        position = (piece.x * SCALE, piece.y * SCALE, piece.z * SCALE)
        body.set_transform(TransformState.make_pos_quat_scale(position, LQuaternion(*piece.quat), (1, 1, 1)))
        return body

    def _attach(self, body: BulletRigidBodyNode, ground: Ground) -> None:
        if ground not in self._built:
            self._built.add(ground)
            self._build(ground)
        body.set_into_collide_mask(BitMask32(_MASKS[ground]))
        self.bullet.attach(body)

    def _build(self, ground: Ground) -> None:
        sizes = self._sizes
        friction = self._physics.friction
        if ground == "plane":
            self.bullet.attach(self._fixed("plane", BulletPlaneShape((0, 0, 1), 0), friction))
        elif ground == "edge":
            slab = BulletCylinderShape(sizes.edge * SCALE, 4 * sizes.board.gutter_depth * SCALE)
            slab.set_margin(LIP_ROUNDING * SCALE)
            body = self._fixed("edge", slab, friction)
            body.set_transform(_at(0.0, 0.0, -2 * sizes.board.gutter_depth))
            self.bullet.attach(body)
        else:
            first, *others = _wedges(sizes)
            ring = self._fixed("hole", first, friction)
            for wedge in others:
                ring.add_shape(wedge)
            self.bullet.attach(ring)
            floor = BulletPlaneShape((0, 0, 1), -sizes.board.hole_depth * SCALE)
            self.bullet.attach(self._fixed("floor", floor, max(friction, FLOOR_FRICTION)))

    def _fixed(
        self, name: str, shape: BulletShape, friction: float, bounce: float = 0.0
    ) -> BulletRigidBodyNode:
        body = BulletRigidBodyNode(name)
        body.add_shape(shape)
        body.set_friction(friction / self._friction)
        body.set_restitution(bounce / self._restitution)
        body.set_into_collide_mask(BitMask32(_BITS[name]))
        return body
