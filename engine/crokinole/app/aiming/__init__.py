"""A person lines up a shot: one way of giving it to a file."""

from crokinole.app.aiming.aiming import Aiming

__all__ = ["Aiming"]
