"""This module defines a disc, and where and how it lies."""

import math
from typing import Literal

import msgspec

Place = Literal["hand", "board", "hole", "bowl", "gutter"]


class Pose(msgspec.Struct, frozen=True):
    """A `Pose` says how a disc lies when it is not flat on the surface: leaning, or on top of another.

    `z` is the height of its centre above the surface, and `quat` its rotation as (w, x, y, z).
    """

    z: float
    quat: tuple[float, float, float, float]


class Disc(msgspec.Struct, frozen=True):
    """A `Disc` is one disc of a game. Its `id` is its index in `State.discs`, and it scores for `side`.

    `place` is "hand", "board", "hole" (only before a ruling), "bowl" or "gutter". `x` and `y` are in mm, and
    off the board are where it last lay. `pose` is None while it lies flat. `owner`, if set, is the one seat
    that may shoot it.

    >>> Disc(0, side=1).set_down(30, 40).r
    50.0
    """

    id: int
    side: int
    place: Place = "hand"
    x: float = 0.0
    y: float = 0.0
    pose: Pose | None = None
    owner: str | None = None  # the seat that alone may shoot it

    @property
    def r(self) -> float:
        """Return the distance of the disc's centre from the centre of the board, in mm."""
        return math.hypot(self.x, self.y)

    def moved_to(self, place: Place) -> "Disc":
        """Return a copy of this disc that has been moved to `place`: "hand", "bowl" or "gutter"."""
        return Disc(self.id, self.side, place, self.x, self.y, None, self.owner)

    def set_down(self, x: float, y: float) -> "Disc":
        """Return a copy of this disc that lies flat on the board at (`x`, `y`)."""
        return Disc(self.id, self.side, "board", x, y, None, self.owner)
