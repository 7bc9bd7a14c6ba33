"""This module holds the state of one disc during a shot, and every change from one mode to another."""

import math
from typing import Literal

from crokinole.discs import Disc, Place, Pose
from crokinole.physics.rotation import (
    UPRIGHT,
    ZERO,
    Quat,
    Vector,
    levelled,
    normalised,
    quarter_turned,
    quarter_turned_quat,
    yawed,
)
from crokinole.physics.sizes import Sizes, sizes_of
from crokinole.physics.slide import Slide

Mode = Literal["flat", "loose", "sunk", "perched", "gutter"]


class Piece:
    """A `Piece` is one disc as the simulation sees it.

    Its `mode`, which only the methods of this class set, is one of:

    - "flat": flat on the surface, either sliding (it has a `slide`) or still.
    - "loose": being stepped by Bullet in three dimensions.
    - "sunk": still, and flat in the hole.
    - "perched": still, and leaning or lying on something.
    - "gutter": dead, and in the gutter.

    During a slide, its position and rotation are those at the start of the slide.
    """

    __slots__ = (
        "angular_velocity",
        "disc",
        "id",
        "mass",
        "mode",
        "moved",
        "quarter_turns",
        "quat",
        "sizes",
        "slide",
        "velocity",
        "version",
        "x",
        "y",
        "z",
    )

    def __init__(self, disc: Disc, sizes: Sizes, quarter_turns: int = 0) -> None:
        """Place `disc` on a board that has been turned anticlockwise by `quarter_turns` for this shot.

        The piece takes `sizes` unless the disc has a radius of its own.
        """
        self.sizes = sizes if disc.radius is None else sizes_of(sizes.board, disc.radius)
        self.quarter_turns = quarter_turns
        self.disc = disc
        self.id, self.mass = disc.id, disc.mass
        self.x, self.y = quarter_turned(disc.x, disc.y, quarter_turns)
        self.z = sizes.z_on_surface
        self.quat: Quat = UPRIGHT
        self.mode: Mode = "flat"
        self.slide: Slide | None = None
        self.moved = False
        # This rises with every change of course. An event that was queued for an earlier version is void.
        self.version = 0
        # These two are up to date while the piece is loose, and between the end of a slide and the next.
        self.velocity: Vector = ZERO
        self.angular_velocity: Vector = ZERO
        if disc.place == "hole":
            self.mode, self.z = "sunk", sizes.z_in_hole
        elif disc.pose is not None:
            self.mode, self.z = "perched", disc.pose.z
            self.quat = quarter_turned_quat(normalised(disc.pose.quat), quarter_turns)

    @property
    def r(self) -> float:
        """Return the distance of the piece's centre from the centre of the board."""
        return math.hypot(self.x, self.y)

    def distance_to(self, other: "Piece") -> float:
        """Return the distance between the centres of this piece and `other`, in three dimensions."""
        return math.hypot(self.x - other.x, self.y - other.y, self.z - other.z)

    def start_slide(self, slide: Slide) -> None:
        """Set the piece moving along `slide`, a path worked out by formula, and void its queued events."""
        self.mode, self.slide = "flat", slide
        self.version += 1

    def end_slide(self, t: float) -> None:
        """End the piece's slide at time `t`, with the position, rotation and velocities that it has then."""
        slide = self.slide
        assert slide is not None
        distance, speed, angle, spin = slide.progress_at(t)
        ux, uy = slide.ux, slide.uy
        self.x, self.y = slide.x + ux * distance, slide.y + uy * distance
        if angle:
            self.quat = yawed(self.quat, angle)
        self.velocity, self.angular_velocity = (ux * speed, uy * speed, 0.0), (0.0, 0.0, spin)
        self.slide = None

    def make_loose(self) -> None:
        """Mark the piece as moved by the Bullet engine and not by formula, and void its queued events."""
        self.mode = "loose"
        self.version += 1

    def rest_on_surface(self, x: float, y: float) -> None:
        """Leave the piece still and flat on the surface at (`x`, `y`)."""
        self._rest("flat", x, y, self.sizes.z_on_surface)

    def rest_in_hole(self, x: float, y: float) -> None:
        """Leave the piece still on the floor of the hole at (`x`, `y`)."""
        self._rest("sunk", x, y, self.sizes.z_in_hole)

    def rest_in_gutter(self, x: float, y: float) -> None:
        """Leave the piece still in the gutter at (`x`, `y`)."""
        self._rest("gutter", x, y, self.sizes.z_in_gutter)

    def rest_perched(self) -> None:
        """Leave the piece still just where it is, leaning or lying on something."""
        self._rest("perched", self.x, self.y, self.z)

    def _rest(self, mode: Mode, x: float, y: float, z: float) -> None:
        """Leave the piece still with its centre at (`x`, `y`, `z`), and void its queued events.

        `mode` says how it lies: flat on the surface, in the hole, in the gutter, or propped on something.
        """
        self.mode, self.x, self.y, self.z = mode, x, y, z
        self.version += 1

    def cancel_events(self) -> None:
        """Void every event that has been queued for the piece."""
        self.version += 1

    def clear_velocities(self) -> None:
        """Set the piece's velocity and angular velocity to zero."""
        self.velocity = self.angular_velocity = ZERO

    def level(self) -> None:
        """Remove any tilt from the piece's rotation."""
        self.quat = levelled(self.quat)

    def to_disc(self) -> Disc:
        """Return the piece as a `Disc`, on the real board, not on the simulation's rotated one.

        A piece that has not moved returns the very `Disc` that it was made from.
        """
        disc = self.disc
        if not self.moved:
            return disc
        x, y = quarter_turned(float(self.x), float(self.y), -self.quarter_turns)
        place: Place = "board"
        pose = None
        if self.mode == "gutter":
            place = "gutter"
        elif self.mode == "sunk":
            place = "hole"
        elif self.mode != "flat":
            pose = Pose(self.z, quarter_turned_quat(self.quat, -self.quarter_turns))
        return Disc(disc.id, disc.side, place, x, y, pose, disc.owner, disc.radius, disc.mass, disc.neutral)
