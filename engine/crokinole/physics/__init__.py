"""This package simulates one shot, from the finger to rest, with Bullet. docs/physics.md gives the method."""

from crokinole.physics.shot import estimate, simulate
from crokinole.physics.stability import unsteady

__all__ = ["estimate", "simulate", "unsteady"]
