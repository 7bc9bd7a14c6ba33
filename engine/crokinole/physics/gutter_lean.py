"""This module works out how a disc lies in a gutter that is too narrow for it."""

import math
from functools import lru_cache
from typing import Final, NamedTuple

from crokinole.board import Board

_TILT_STEP: Final = math.radians(0.25)
_UNDERSIDE_POINTS: Final = 60


class GutterLean(NamedTuple):
    """A `GutterLean` is the pose of a disc that leans on the surface's edge, with its foot at the rail."""

    r: float  # mm from the middle of the board to the disc's centre
    z: float  # the height of its centre above the surface
    tilt: float  # radians by which its outer side is tipped down


@lru_cache(maxsize=256)
def gutter_lean(radius: float, board: Board) -> GutterLean | None:
    """Return how a disc of `radius` leans in the gutter of `board`, or None if it has room to lie flat.

    The tilt is the least at which its underside clears the edge. An octagon counts as its narrowest place.
    """
    if 2 * radius <= board.gutter_width:
        return None
    rounding = board.disc_edge
    # The disc is its core, a sharp cylinder, grown all round by the rounded edge.
    core_width, core_height = 2 * (radius - rounding), board.disc_height - 2 * rounding
    foot_z = rounding - board.gutter_depth
    tilt = 0.0
    while True:
        tilt += _TILT_STEP
        sine, cosine = math.sin(tilt), math.cos(tilt)
        foot_r = board.rail_radius - rounding - core_height * sine
        underside = (core_width * point / _UNDERSIDE_POINTS for point in range(_UNDERSIDE_POINTS + 1))
        gap = min(
            math.hypot(max(foot_r - up * cosine - board.surface_radius, 0), max(foot_z + up * sine, 0))
            for up in underside
        )
        if gap >= rounding:
            r = foot_r + (core_height * sine - core_width * cosine) / 2
            return GutterLean(r, foot_z + (core_height * cosine + core_width * sine) / 2, tilt)
