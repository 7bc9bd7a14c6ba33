"""A disc in play, for the length of one shot."""

import math
from typing import Literal

from crokinole.discs import Disc, Pose
from crokinole.physics.rotation import UPRIGHT, Quat, Vector, quartered, quartered_quat, unit
from crokinole.physics.sizes import Sizes
from crokinole.physics.slide import Slide

# flat: on the surface, sliding or still.   loose: stepped by Bullet in three dimensions.
# sunk: still, flat in the hole.            perched: still, and not flat.            gone: in the gutter.
Mode = Literal["flat", "loose", "sunk", "perched", "gone"]


class Piece:
    """While it slides, its place and rotation are those at the start of the slide."""

    __slots__ = (
        "disc",
        "id",
        "mode",
        "moved",
        "plan",
        "quat",
        "sizes",
        "slide",
        "turns",
        "v",
        "w",
        "x",
        "y",
        "z",
    )

    def __init__(self, disc: Disc, sizes: Sizes, turns: int = 0) -> None:
        """The shot is played on a board that has been given `turns` quarter turns."""
        self.sizes, self.turns = sizes, turns
        self.disc = disc
        self.id = disc.id
        self.x, self.y = quartered(disc.x, disc.y, turns)
        self.z = sizes.on_surface
        self.quat: Quat = UPRIGHT
        self.mode: Mode = "flat"
        self.slide: Slide | None = None
        self.moved = False
        self.plan = 0  # counts changes of course, which void what was foreseen
        self.v: Vector = (0.0, 0.0, 0.0)  # velocity and angular velocity, while loose
        self.w: Vector = (0.0, 0.0, 0.0)
        if disc.place == "hole":
            self.mode, self.z = "sunk", sizes.in_hole
        elif disc.pose is not None:
            self.mode, self.z, self.quat = (
                "perched",
                disc.pose.z,
                quartered_quat(unit(disc.pose.quat), turns),
            )

    @property
    def r(self) -> float:
        return math.hypot(self.x, self.y)

    def at_rest(self) -> Disc:
        """The disc as it has come to lie."""
        disc = self.disc
        if not self.moved:
            return disc
        x, y = quartered(float(self.x), float(self.y), -self.turns)
        if self.mode == "gone":
            return Disc(disc.id, disc.side, "gutter", x, y, None, disc.owner)
        if self.mode == "sunk":
            return Disc(disc.id, disc.side, "hole", x, y, None, disc.owner)
        pose = None if self.mode == "flat" else Pose(self.z, quartered_quat(self.quat, -self.turns))
        return Disc(disc.id, disc.side, "board", x, y, pose, disc.owner)
