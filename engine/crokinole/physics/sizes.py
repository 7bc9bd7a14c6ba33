"""The lengths that physics needs, worked out once for each board."""

import math
from functools import lru_cache

from crokinole.board import LIP_ROUNDING, Board
from crokinole.physics.rail import OctagonRail, RoundRail


class Sizes:
    def __init__(self, board: Board) -> None:
        self.board, self.posts, self.edge = board, board.posts, board.surface_radius
        self.radius = radius = board.disc_radius
        self.diameter = 2 * radius
        self.at_post = radius + board.post_radius
        self.half_height = board.disc_height / 2
        # A disc is a sharp cylinder of this radius and half height, grown all round by its rounded edge.
        self.base, self.core = radius - board.disc_edge, self.half_height - board.disc_edge
        # However a disc is turned, no part of it is farther than this from its centre.
        self.reach = math.hypot(self.base, self.core) + board.disc_edge
        self.near = 2 * self.reach + 0.05  # discs that are farther apart cannot touch
        self.spin_inertia = radius**2 / 2
        self.tilt_inertia = radius**2 / 4 + board.disc_height**2 / 12
        # Heights of the centre of a disc that lies flat.
        self.on_surface = self.half_height
        self.in_hole = self.half_height - board.hole_depth
        self.in_gutter = self.half_height - board.gutter_depth
        self.tipping = board.heaviest_hanger - 1  # a disc that is farther out cannot tip into the hole
        self.play = board.hole_radius - radius  # how far off centre a disc can lie in the hole
        # Within the first a disc needs the real recess under it, and beyond the second the real edge.
        self.near_hole, self.near_edge = board.hole_radius + LIP_ROUNDING + self.reach, self.edge - self.reach
        self.rail = (RoundRail if board.rail == "round" else OctagonRail)(board.rail_radius)
        # The centre of a disc in the gutter lies between these radii, or farther out in a corner.
        self.inner, self.outer = self.edge + radius, board.rail_radius - radius

    def nearest_post(self, x: float, y: float) -> int:
        """Its number. There must be posts."""
        count = len(self.posts)
        return int(math.atan2(y, x) % math.tau / math.tau * count) % count


@lru_cache(maxsize=32)
def sizes_of(board: Board) -> Sizes:
    return Sizes(board)
