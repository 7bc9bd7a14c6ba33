"""A shot, from the finger to rest, on Bullet. docs/physics.md gives the method."""

from crokinole.physics.shot import simulate
from crokinole.physics.steady import unsteady

__all__ = ["simulate", "unsteady"]
