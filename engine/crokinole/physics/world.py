"""This module builds the board and the discs as Bullet bodies, each only when it is first needed."""

import math
import threading
from collections.abc import Collection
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

from crokinole.board import LIP_ROUNDING, Point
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
_MM: Final = 1 / SCALE  # in one of those units
# Contacts push only when nearer than this (mm): one that pushed from afar would eat the rebound.
CONTACT_GAP: Final = 0.02

# The part of the board that is put under a disc: the wood round the hole, an endless plane, or the edge.
Ground = Literal["hole", "plane", "edge"]

_CONFIG_LOCK: Final = threading.Lock()
_WEDGE_COUNT: Final = 24
_TIGHT_FIT: Final = 0.2  # mm of room in the hole; a board's own discs have more
_RAIL_BLOCK: Final = 40.0  # mm from the centre of a cube of rail to its faces
# Bodies collide when they share a bit. Fixed bodies share none with each other.
_COLLISION_BITS: Final = {"disc": 1, "post": 2, "rail": 4, "hole": 8, "floor": 16, "plane": 32, "edge": 64}
_DISC_MASKS: Final = {"hole": 7 | 8 | 16, "plane": 7 | 32, "edge": 7 | 64}


@lru_cache(maxsize=32)
def _hole_wedges(sizes: Sizes, has_tight_fit: bool) -> tuple[BulletShape, ...]:
    """Return the wood round the hole as convex wedges. They are never changed, so all shots share them.

    `sizes` are those of the shot's widest disc. `has_tight_fit` says that some disc only just fits the hole.
    """
    wedges = []
    # The corners and the middles of the hole's flats stray equally from the true circle. Flats like those
    # would keep out a tight fit, so for that they lie on the circle.
    flat_share = math.cos(math.pi / _WEDGE_COUNT)
    inner = (sizes.board.hole_radius + LIP_ROUNDING) * 2 / (flat_share + (flat_share if has_tight_fit else 1))
    for k in range(_WEDGE_COUNT):
        wedge = BulletConvexHullShape()
        wedge.set_margin(LIP_ROUNDING * SCALE)
        for angle in (math.tau * (k - 0.5) / _WEDGE_COUNT, math.tau * (k + 0.5) / _WEDGE_COUNT):
            for r in (inner, sizes.near_hole + sizes.bounding_radius + 4):
                for z in (-LIP_ROUNDING, -2 * sizes.board.hole_depth):
                    wedge.add_point((r * math.cos(angle) * SCALE, r * math.sin(angle) * SCALE, z * SCALE))
        wedges.append(wedge)
    return tuple(wedges)


def _transform_at(x: float, y: float, z: float) -> TransformState:
    """Return the transform that puts a body at (`x`, `y`, `z`), which are in mm."""
    return TransformState.make_pos((x * SCALE, y * SCALE, z * SCALE))


class World:
    """A `World` is the Bullet world of one shot.

    It is never reused, because Bullet's caches would let one shot change the next.
    """

    def __init__(self, physics: Physics, kinds: Collection[Sizes]) -> None:
        """Make an empty world for discs that each have one of the sizes in `kinds`."""
        # Panda3D offers this only as a setting, which a world reads once, as it is made.
        split = ConfigVariableBool("bullet-split-impulse")
        with _CONFIG_LOCK:
            before = split.get_value()
            split.set_value(True)
            self.bullet = BulletWorld()
            split.set_value(before)
        self._physics = physics
        self.widest = max(kinds, key=lambda sizes: sizes.radius)
        self._has_tight_fit = any(0 < sizes.hole_clearance < _TIGHT_FIT for sizes in kinds)
        # Bullet multiplies the two bodies' friction, and their restitution.
        self._friction = math.sqrt(DISC_FRICTION)
        self._restitution = math.sqrt(physics.disc_restitution)
        self._disc_shapes: dict[float, BulletShape] = {}  # by radius
        self._built: set[str | int] = set()
        self._rails: dict[int, BulletRigidBodyNode] = {}

    def add_disc(self, piece: Piece, ground: Ground) -> BulletRigidBodyNode:
        """Add and return a weightless body with the position and motion of `piece`, named by its id."""
        sizes, scale = piece.sizes, piece.mass * SCALE**2
        body = self._new_disc_body(piece)
        body.set_mass(piece.mass)
        body.set_inertia((sizes.tilt_inertia * scale, sizes.tilt_inertia * scale, sizes.spin_inertia * scale))
        body.set_friction(self._friction)
        body.set_restitution(self._restitution)
        body.set_contact_processing_threshold(CONTACT_GAP * SCALE)
        body.set_deactivation_enabled(False)
        self.write_velocities(body, piece)
        self._attach(body, ground)
        return body

    @staticmethod
    def write_velocities(body: BulletRigidBodyNode, piece: Piece) -> None:
        """Copy the velocity and angular velocity of `piece` to `body`."""
        vx, vy, vz = piece.velocity
        body.set_linear_velocity((vx * SCALE, vy * SCALE, vz * SCALE))
        body.set_angular_velocity(piece.angular_velocity)

    @staticmethod
    def read_state(body: BulletRigidBodyNode, piece: Piece) -> None:
        """Copy the position, rotation and velocities of `body` to `piece`."""
        transform = body.get_transform()
        position, quat = transform.get_pos(), transform.get_norm_quat()
        linear, angular = body.get_linear_velocity(), body.get_angular_velocity()
        # Of the ways to read Panda3D's vectors, an index is the quickest.
        piece.x, piece.y, piece.z = position[0] * _MM, position[1] * _MM, position[2] * _MM
        piece.quat = (quat[0], quat[1], quat[2], quat[3])
        piece.velocity = (linear[0] * _MM, linear[1] * _MM, linear[2] * _MM)
        piece.angular_velocity = (angular[0], angular[1], angular[2])

    def are_touching(self, one: Piece, other: Piece) -> bool:
        """Return whether two pieces are within 0.1 mm of each other where they lie."""
        result = self.bullet.contact_test_pair(self._new_disc_body(one), self._new_disc_body(other))
        return any(
            contact.get_manifold_point().get_distance() < 0.1 * SCALE for contact in result.get_contacts()
        )

    def clear_impulses(self) -> None:
        """Clear Bullet's stored impulses, so that the friction of an impact does not go on pushing.

        Bullet starts each step from the last one's impulses, and does not correct the friction at a point
        that has stopped pressing.
        """
        for manifold in self.bullet.get_manifolds():
            if count := manifold.get_num_manifold_points():  # most have none
                for index in range(count):
                    point = manifold.get_manifold_point(index)
                    point.set_applied_impulse(0.0)
                    point.set_applied_impulse_lateral1(0.0)

    @staticmethod
    def enable_gravity(body: BulletRigidBodyNode) -> None:
        """Turn on gravity for the Bullet rigid body `body`."""
        body.set_gravity((0, 0, -GRAVITY * SCALE))

    def change_ground(self, body: BulletRigidBodyNode, ground: Ground) -> None:
        """Change which part of the board a moving disc's `body` collides with, and keep gravity on for it.

        `ground` names the new part: "plane" for the open surface, "edge" or "hole".
        """
        # Bullet reads the masks only when a pair first comes near.
        self.bullet.remove(body)
        self._attach(body, ground)
        self.enable_gravity(body)

    def add_post(self, index: int, centre: Point) -> None:
        """Add a body at `centre` for the post with this `index`, unless it has one already."""
        sizes = self.widest
        if index not in self._built:
            self._built.add(index)
            straight = sizes.board.post_height - sizes.board.post_radius
            shape = BulletCapsuleShape(sizes.board.post_radius * SCALE, 2 * straight * SCALE)
            post = self._new_fixed_body("post", shape, POST_FRICTION, self._physics.post_restitution)
            post.name = f"post {index}"
            post.set_transform(_transform_at(*centre, 0.0))
            self.bullet.attach(post)

    def place_rail(self, piece: Piece) -> None:
        """Put a straight block, which stands in for the rail, where the rail is nearest to `piece`."""
        rail = self._rails.get(piece.id)
        if rail is None:
            shape = BulletBoxShape((_RAIL_BLOCK * SCALE,) * 3)
            shape.set_margin(SCALE)
            rail = self._rails[piece.id] = self._new_fixed_body(
                "rail", shape, RAIL_FRICTION, RAIL_RESTITUTION
            )
            self.bullet.attach(rail)
        outward, nx, ny = self.widest.rail.project(piece.x, piece.y)
        to_block = self.widest.rail.radius + _RAIL_BLOCK - outward
        height = self.widest.board.rail_height - _RAIL_BLOCK
        position = ((piece.x + nx * to_block) * SCALE, (piece.y + ny * to_block) * SCALE, height * SCALE)
        heading = math.degrees(math.atan2(ny, nx))
        rail.set_transform(TransformState.make_pos_hpr(position, (heading, 0, 0)))

    def _new_disc_body(self, piece: Piece) -> BulletRigidBodyNode:
        """Return a new body with the shape, position and rotation of `piece`, not yet in the world."""
        radius, board = piece.sizes.radius, piece.sizes.board
        shape = self._disc_shapes.get(radius)
        if shape is None:
            shape = self._disc_shapes[radius] = BulletCylinderShape(radius * SCALE, board.disc_height * SCALE)
            shape.set_margin(board.disc_edge * SCALE)
        body = BulletRigidBodyNode(str(piece.id))
        body.add_shape(shape)
        position = (piece.x * SCALE, piece.y * SCALE, piece.z * SCALE)
        body.set_transform(TransformState.make_pos_quat_scale(position, LQuaternion(*piece.quat), (1, 1, 1)))
        return body

    def _attach(self, body: BulletRigidBodyNode, ground: Ground) -> None:
        """Add a disc's `body` to the Bullet world, set to collide with the part of the board `ground`.

        That part is the open surface, the edge or the hole, and is built if it does not exist yet.
        """
        if ground not in self._built:
            self._built.add(ground)
            self._build_ground(ground)
        body.set_into_collide_mask(BitMask32(_DISC_MASKS[ground]))
        self.bullet.attach(body)

    def _build_ground(self, ground: Ground) -> None:
        """Add the fixed bodies for one part of the board: the plane, the edge or the hole."""
        sizes = self.widest
        friction = self._physics.friction
        if ground == "plane":
            self.bullet.attach(self._new_fixed_body("plane", BulletPlaneShape((0, 0, 1), 0), friction))
        elif ground == "edge":
            slab = BulletCylinderShape(sizes.edge * SCALE, 4 * sizes.board.gutter_depth * SCALE)
            slab.set_margin(LIP_ROUNDING * SCALE)
            body = self._new_fixed_body("edge", slab, friction)
            body.set_transform(_transform_at(0.0, 0.0, -2 * sizes.board.gutter_depth))
            self.bullet.attach(body)
        else:
            first, *others = _hole_wedges(sizes, self._has_tight_fit)
            ring = self._new_fixed_body("hole", first, friction)
            for wedge in others:
                ring.add_shape(wedge)
            self.bullet.attach(ring)
            floor = BulletPlaneShape((0, 0, 1), -sizes.board.hole_depth * SCALE)
            self.bullet.attach(self._new_fixed_body("floor", floor, max(friction, FLOOR_FRICTION)))

    def _new_fixed_body(
        self, name: str, shape: BulletShape, friction: float, restitution: float = 0.0
    ) -> BulletRigidBodyNode:
        """Return a new immovable body, on which a disc has this `friction` and `restitution`."""
        body = BulletRigidBodyNode(name)
        body.add_shape(shape)
        body.set_friction(friction / self._friction)
        body.set_restitution(restitution / self._restitution)
        body.set_into_collide_mask(BitMask32(_COLLISION_BITS[name]))
        return body
