"""This module defines a disc, and where and how it lies."""

import math
from typing import Final, Literal

import msgspec
from msgspec.structs import force_setattr

from crokinole.board import Board

Place = Literal["hand", "board", "hole", "bowl", "gutter"]

NO_SIDE: Final = -1
"""The `side` of a neutral disc."""

# The least and the most that a disc may have of its own: in mm, and in standard discs.
RADIUS_RANGE: Final = (9.0, 30.0)
MASS_RANGE: Final = (0.25, 4.0)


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

    `radius` is in mm, or None for that of the board's discs. `mass` is a multiple of the board's standard
    disc. A `neutral` disc belongs to nobody, so its `side` is always `NO_SIDE`.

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
    radius: float | None = None
    mass: float = 1.0
    neutral: bool = False

    def __post_init__(self) -> None:
        """Take a neutral disc off its side, so that rules which compare sides never count it."""
        if self.neutral:
            force_setattr(self, "side", NO_SIDE)

    @property
    def r(self) -> float:
        """Return the distance of the disc's centre from the centre of the board, in mm."""
        return math.hypot(self.x, self.y)

    def radius_on(self, board: Board) -> float:
        """Return the disc's radius in mm: its own, or else that of the discs of `board`."""
        return self.radius or board.disc_radius

    def moved_to(self, place: Place) -> "Disc":
        """Return a copy of this disc that has been moved to `place`: "hand", "bowl" or "gutter"."""
        return Disc(
            self.id, self.side, place, self.x, self.y, None, self.owner, self.radius, self.mass, self.neutral
        )

    def set_down(self, x: float, y: float) -> "Disc":
        """Return a copy of this disc that lies flat on the board at (`x`, `y`)."""
        return Disc(self.id, self.side, "board", x, y, None, self.owner, self.radius, self.mass, self.neutral)
