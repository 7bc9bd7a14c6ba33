"""Bullet's answer when a flat disc strikes another, a post or a wall.

Seen from above these are circles, and an impact scales with its speed. So one pair of bodies, held just
touching, takes every impact, turned onto the x axis and scaled to a closing speed of 1. Rebound then
depends neither on where in a step the contact fell nor on single precision far from the origin.
"""

import math
from typing import Final

from panda3d.bullet import BulletRigidBodyNode, BulletSphereShape, BulletWorld
from panda3d.core import LVector3, TransformState

# Friction has long been at its limit at this ratio of slip to closing speed.
_MOST_SLIP: Final = 8.0
_STEP: Final = 0.05
_SPIN_INERTIA: Final = 0.5
_IMMOVABLE: Final = 1e12
_STILL: Final = LVector3(0, 0, 0)
_HERE: Final = TransformState.make_pos((-0.999999, 0, 0))
_THERE: Final = TransformState.make_pos((0.999999, 0, 0))


class Impacts:
    """The textbook's impulses, which an estimate takes in place of Bullet's."""

    def __init__(self, radius: float) -> None:
        self._radius = radius

    def resolve(
        self, closing: float, slip: float, restitution: float, friction: float, fixed: bool
    ) -> tuple[float, float]:
        """The striker's change of velocity along the line of centres, and to the left of it.

        `slip` is how fast its rim moves to the left past what it strikes, which may be `fixed`.
        """
        share = 1.0 if fixed else 0.5
        push = (1 + restitution) * closing * share
        return -push, -math.copysign(min(friction * push, abs(slip) * share / 3), slip)

    def rebound(
        self, vx: float, vy: float, spin: float, nx: float, ny: float, restitution: float, friction: float
    ) -> tuple[float, float, float]:
        """Velocity and spin after striking something fixed that lies towards the unit vector (`nx`, `ny`)."""
        along, left = self.resolve(
            vx * nx + vy * ny, vy * nx - vx * ny + spin * self._radius, restitution, friction, fixed=True
        )
        return (
            vx + along * nx - left * ny,
            vy + along * ny + left * nx,
            spin + left * self._radius / (self._radius**2 / 2),
        )


class BulletImpacts(Impacts):
    """The pair of bodies, for the length of one shot. Lengths inside are in disc radii."""

    def __init__(self, radius: float) -> None:
        super().__init__(radius)
        self._world = BulletWorld()
        ball = BulletSphereShape(1.0)
        self._striker, self._struck = BulletRigidBodyNode("striker"), BulletRigidBodyNode("struck")
        for body, place in ((self._striker, _HERE), (self._struck, _THERE)):
            body.add_shape(ball)
            body.set_mass(1.0)
            body.set_inertia((0, 0, _SPIN_INERTIA))
            body.set_friction(1.0)
            body.set_restitution(1.0)
            body.set_deactivation_enabled(False)
            body.set_transform(place)
            self._world.attach(body)
        self._fixed = False

    def resolve(
        self, closing: float, slip: float, restitution: float, friction: float, fixed: bool
    ) -> tuple[float, float]:
        striker, struck = self._striker, self._struck
        if fixed != self._fixed:
            self._fixed = fixed
            struck.set_mass(_IMMOVABLE if fixed else 1.0)
            struck.set_inertia((0, 0, 0 if fixed else _SPIN_INERTIA))
        slip = max(-_MOST_SLIP, min(slip / closing, _MOST_SLIP))
        striker.set_restitution(restitution)
        striker.set_friction(friction)
        striker.set_transform(_HERE)
        striker.set_linear_velocity((1, slip, 0))
        striker.set_angular_velocity(_STILL)
        struck.set_transform(_THERE)
        struck.set_linear_velocity(_STILL)
        struck.set_angular_velocity(_STILL)
        self._world.do_physics(_STEP, 0)
        after = striker.get_linear_velocity()
        return (after.x - 1) * closing, (after.y - slip) * closing
