"""This module works out how a level disc's motion changes when it strikes another disc, a post or a wall."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar, Final

from panda3d.bullet import BulletRigidBodyNode, BulletSphereShape, BulletWorld
from panda3d.core import LVector3, TransformState

FIXED: Final = math.inf  # the mass ratio of a post or a wall

# Friction is at its limit well before the slip is this many times the closing speed.
_MAX_SLIP: Final = 8.0
_STEP: Final = 0.05
_SPIN_INERTIA: Final = 0.5
_IMMOVABLE_MASS: Final = 1e12
_STILL: Final = LVector3(0, 0, 0)
_STRIKER_PLACE: Final = TransformState.make_pos((-0.999999, 0, 0))
_STRUCK_PLACE: Final = TransformState.make_pos((0.999999, 0, 0))


class ImpactSolver(ABC):
    """An `ImpactSolver` resolves the side-on impacts of level discs."""

    uses_bullet: ClassVar[bool]

    @abstractmethod
    def resolve(
        self, closing: float, slip: float, restitution: float, friction: float, mass_ratio: float
    ) -> tuple[float, float]:
        """Return the striking disc's change of velocity along the line of centres, and to the left of it.

        `closing` is the closing speed, and `slip` is how fast the striker's rim moves to the left past what
        it strikes. `mass_ratio` is the mass of that, divided by the striker's, or `FIXED`. Radii do not
        matter: at any size, a sideways push on a uniform disc speeds its rim three times as much as its
        centre.
        """

    def rebound(
        self,
        vx: float,
        vy: float,
        spin: float,
        radius: float,
        nx: float,
        ny: float,
        restitution: float,
        friction: float,
    ) -> tuple[float, float, float]:
        """Return a disc's (vx, vy, spin) after it strikes something fixed in the direction (`nx`, `ny`)."""
        along, left = self.resolve(
            vx * nx + vy * ny, vy * nx - vx * ny + spin * radius, restitution, friction, FIXED
        )
        return (
            vx + along * nx - left * ny,
            vy + along * ny + left * nx,
            spin + left * radius / (radius**2 * 0.5),
        )


class FormulaImpactSolver(ImpactSolver):
    """A `FormulaImpactSolver` resolves the impacts of an estimate, by the textbook formula."""

    uses_bullet = False

    def resolve(
        self, closing: float, slip: float, restitution: float, friction: float, mass_ratio: float
    ) -> tuple[float, float]:
        """Return by formula the striker's change of velocity along the line of centres, and to its left."""
        share = 1.0 if mass_ratio == FIXED else mass_ratio / (1.0 + mass_ratio)
        push = (1.0 + restitution) * closing * share
        # Friction stops the slip if it can, and otherwise gives all that it has.
        needed, most = slip * share / 3.0, friction * push
        return -push, -most if needed > most else most if needed < -most else -needed


class BulletImpactSolver(ImpactSolver):
    """A `BulletImpactSolver` resolves the impacts of one played shot, with a pair of Bullet bodies.

    Seen from above the bodies are circles, and an impact scales with its speed. So one pair, held just
    touching, takes every impact, turned onto the x axis and scaled to a closing speed of 1. Rebound then
    depends neither on where in a step the contact fell nor on single precision far from the origin.
    The unit of length in this world is each disc's own radius, and that of mass is the striker's.
    """

    uses_bullet = True

    def __init__(self) -> None:
        self._world: BulletWorld | None = None
        self._mass_ratio = 1.0

    def _build_world(self) -> BulletWorld:
        """Make the world and its two bodies. That is slow, so it is left until a shot's first impact."""
        world = self._world = BulletWorld()
        ball = BulletSphereShape(1.0)
        self._striker, self._struck = BulletRigidBodyNode("striker"), BulletRigidBodyNode("struck")
        for body, place in ((self._striker, _STRIKER_PLACE), (self._struck, _STRUCK_PLACE)):
            body.add_shape(ball)
            body.set_mass(1.0)
            body.set_inertia((0, 0, _SPIN_INERTIA))
            body.set_friction(1.0)
            body.set_restitution(1.0)
            body.set_deactivation_enabled(False)
            body.set_transform(place)
            world.attach(body)
        return world

    def resolve(
        self, closing: float, slip: float, restitution: float, friction: float, mass_ratio: float
    ) -> tuple[float, float]:
        """Return from Bullet the striker's change of velocity along the line of centres, and to its left."""
        world = self._world or self._build_world()
        striker, struck = self._striker, self._struck
        if mass_ratio != self._mass_ratio:
            self._mass_ratio = mass_ratio
            struck.set_mass(min(mass_ratio, _IMMOVABLE_MASS))
            struck.set_inertia((0, 0, 0 if mass_ratio == FIXED else _SPIN_INERTIA * mass_ratio))
        slip = max(-_MAX_SLIP, min(slip / closing, _MAX_SLIP))
        striker.set_restitution(restitution)
        striker.set_friction(friction)
        striker.set_transform(_STRIKER_PLACE)
        striker.set_linear_velocity((1, slip, 0))
        striker.set_angular_velocity(_STILL)
        struck.set_transform(_STRUCK_PLACE)
        struck.set_linear_velocity(_STILL)
        struck.set_angular_velocity(_STILL)
        world.do_physics(_STEP, 0)
        after = striker.get_linear_velocity()
        return (after.x - 1) * closing, (after.y - slip) * closing
