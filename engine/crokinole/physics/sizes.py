"""This module derives the lengths that the physics needs from a board's measurements, once for each board."""

import math
from functools import lru_cache

from crokinole.board import LIP_ROUNDING, Board
from crokinole.physics.rail import OctagonRail, RoundRail


class Sizes:
    """A `Sizes` holds the lengths (mm) and moments of inertia that follow from one board's measurements."""

    def __init__(self, board: Board) -> None:
        self.board, self.posts, self.edge = board, board.posts, board.surface_radius
        self.radius = radius = board.disc_radius
        self.diameter = 2 * radius
        self.post_contact = radius + board.post_radius  # between the centres of a disc and a post that touch
        self.half_height = board.disc_height / 2
        # A disc's core is the sharp cylinder that, grown all round by the rounded edge, makes the disc.
        self.core_radius = radius - board.disc_edge
        self.core_half_height = self.half_height - board.disc_edge
        # However a disc is turned, no part of it is farther than this from its centre.
        self.bounding_radius = math.hypot(self.core_radius, self.core_half_height) + board.disc_edge
        self.contact_range = 2 * self.bounding_radius + 0.05  # discs that are farther apart cannot touch
        self.spin_inertia = radius**2 / 2
        self.tilt_inertia = radius**2 / 4 + board.disc_height**2 / 12
        # These are the heights of the centre of a disc that lies flat.
        self.z_on_surface = self.half_height
        self.z_in_hole = self.half_height - board.hole_depth
        self.z_in_gutter = self.half_height - board.gutter_depth
        self.tipping_radius = board.heaviest_hanger - 1  # a disc that is farther out cannot tip into the hole
        self.hole_clearance = board.hole_radius - radius  # how far off centre a disc can lie in the hole
        # Between these two radii, a disc can touch neither the hole nor the edge.
        self.near_hole = board.hole_radius + LIP_ROUNDING + self.bounding_radius
        self.near_edge = self.edge - self.bounding_radius
        self.rail = (RoundRail if board.rail == "round" else OctagonRail)(board.rail_radius)
        # The centre of a disc in the gutter lies between these radii, or farther out in a corner.
        self.gutter_inner, self.gutter_outer = self.edge + radius, board.rail_radius - radius

    def nearest_post(self, x: float, y: float) -> int:
        """Return the index of the post that is nearest to (`x`, `y`). The board must have posts."""
        count = len(self.posts)
        return int(math.atan2(y, x) % math.tau / math.tau * count) % count


@lru_cache(maxsize=32)
def sizes_of(board: Board) -> Sizes:
    """Return the measurements that the physics derives from `board` and its discs, which are cached."""
    return Sizes(board)
