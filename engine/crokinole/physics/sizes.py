"""This module derives the lengths that the physics needs from a board's measurements and a disc's radius."""

import math
from functools import lru_cache
from typing import Final

from crokinole.board import LIP_ROUNDING, Board
from crokinole.physics.gutter_lean import gutter_lean
from crokinole.physics.rail import OctagonRail, RoundRail

_RAIL_MARGIN: Final = 0.5  # mm


class Sizes:
    """A `Sizes` holds the lengths (mm) and inertias, per unit of mass, for discs of one radius on a board."""

    def __init__(self, board: Board, radius: float) -> None:
        self.board, self.edge, self.radius = board, board.surface_radius, radius
        self.is_standard = radius == board.disc_radius
        self.diameter = 2 * radius
        self.post_contact = radius + board.post_radius  # between the centres of a disc and a post that touch
        self.half_height = board.disc_height / 2
        # A disc's core is the sharp cylinder that, grown all round by the rounded edge, makes the disc.
        self.core_radius = radius - board.disc_edge
        self.core_half_height = self.half_height - board.disc_edge
        # However a disc is turned, no part of it is farther than this from its centre.
        self.bounding_radius = math.hypot(self.core_radius, self.core_half_height) + board.disc_edge
        # Two discs cannot touch if their centres are farther apart than the sum of their reaches.
        self.reach = self.bounding_radius + 0.025
        self.post_reach = self.reach + board.post_radius  # the same for a disc and a post
        self.spin_inertia = radius**2 / 2
        self.tilt_inertia = radius**2 / 4 + board.disc_height**2 / 12
        # These are the heights of the centre of a disc that lies flat.
        self.z_on_surface = self.half_height
        self.z_in_hole = self.half_height - board.hole_depth
        self.hanger_distance = board.hanger_distance(radius)
        self.tipping_radius = max(self.hanger_distance - 1, 0.0)  # farther out, it cannot tip into the hole
        self.fits_hole = board.fits_hole(radius)
        self.hole_clearance = board.hole_radius - radius  # how far off centre a disc can lie in the hole
        # Between these two radii, a disc can touch neither the hole nor the edge.
        self.near_hole = board.hole_radius + LIP_ROUNDING + self.bounding_radius
        self.near_edge = self.edge - self.bounding_radius
        self.rail = (RoundRail if board.rail == "round" else OctagonRail)(board.rail_radius)
        # The centre of a disc in the gutter lies between these radii, or farther out in a corner.
        self.gutter_inner, self.gutter_outer = self.edge + radius, board.rail_radius - radius
        # A disc that is wider than the gutter leans in it.
        self.gutter_lean = lean = gutter_lean(radius, board)
        self.z_in_gutter = lean.z if lean else self.half_height - board.gutter_depth
        self.r_at_rail = lean.r if lean else self.gutter_outer  # for a dead disc that lies against the rail
        # A flat slide ends here: at the edge, or just short of the rail if the disc would meet that first.
        self.slide_limit = min(self.edge, self.gutter_outer - _RAIL_MARGIN)


@lru_cache(maxsize=256)
def sizes_of(board: Board, radius: float | None = None) -> Sizes:
    """Return the measurements that the physics derives from `board` and a disc, which are cached.

    `radius` is that of the disc, if it has its own.
    """
    return Sizes(board, radius or board.disc_radius)
