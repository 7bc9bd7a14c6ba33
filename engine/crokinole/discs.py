"""A disc and where it lies."""

import math
from typing import Literal

import msgspec

Place = Literal["hand", "board", "hole", "bowl", "gutter"]


class Pose(msgspec.Struct, frozen=True):
    """How a disc lies when it is not flat on the surface: a leaner, or one on top of another.

    `z` is the height of its centre above the surface, and `quat` its rotation as (w, x, y, z).
    """

    z: float
    quat: tuple[float, float, float, float]


class Disc(msgspec.Struct, frozen=True):
    """One disc. Its `id` is its index in `State.discs`, and it scores for `side`.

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
        """The distance of its centre from the centre of the board."""
        return math.hypot(self.x, self.y)

    def moved_to(self, place: Place) -> "Disc":
        """This disc lifted to a hand, a bowl or the gutter."""
        return Disc(self.id, self.side, place, self.x, self.y, None, self.owner)

    def set_down(self, x: float, y: float) -> "Disc":
        """This disc laid flat on the board."""
        return Disc(self.id, self.side, "board", x, y, None, self.owner)
