"""A person lines up a shot and takes it. Each way of giving one (pull, swipe, keys) has its own module."""

from crokinole.app.aiming.aiming import Aiming

__all__ = ["Aiming"]
