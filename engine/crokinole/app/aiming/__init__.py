"""This package lets a person line up a shot and take it, by mouse, keys or gamepad."""

from crokinole.app.aiming.aiming import Aiming

__all__ = ["Aiming"]
