"""This module gives the shape of the rail's inner face, as seen from above."""

import math
from typing import Final

from crokinole.physics.time_of_impact import distance_to_leave

_DIAGONAL: Final = math.sqrt(0.5)
_OCTAGON_NORMALS: Final = (
    *((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)),
    *((x * _DIAGONAL, y * _DIAGONAL) for x in (1, -1) for y in (1, -1)),
)


class RoundRail:
    """A `RoundRail` is a circular rail whose inner face is `radius` from the board's centre."""

    curved = True

    def __init__(self, radius: float) -> None:
        self.radius = radius

    def project(self, x: float, y: float) -> tuple[float, float, float]:
        """Return the distance of (`x`, `y`) from the centre, then the x and y of the outward unit vector."""
        r = math.hypot(x, y)
        return (r, x / r, y / r) if r else (0.0, 1.0, 0.0)

    def cast_ray(self, x: float, y: float, ux: float, uy: float, radius: float) -> tuple[float, float, float]:
        """Return the distance from (`x`, `y`) along (`ux`, `uy`) to the rail, were it shrunk to `radius`.

        The rail's outward unit normal at that place follows the distance.
        """
        distance = distance_to_leave(x, y, ux, uy, radius)
        _, nx, ny = self.project(x + ux * distance, y + uy * distance)
        return distance, nx, ny


class OctagonRail(RoundRail):
    """An `OctagonRail` has eight straight sides, `radius` from the centre, and one faces each seat."""

    curved = False

    def project(self, x: float, y: float) -> tuple[float, float, float]:
        """Return how far (`x`, `y`) is from the centre towards the nearest side, and that side's normal."""
        return max((x * nx + y * ny, nx, ny) for nx, ny in _OCTAGON_NORMALS)

    def cast_ray(self, x: float, y: float, ux: float, uy: float, radius: float) -> tuple[float, float, float]:
        """Return the distance from (`x`, `y`) along (`ux`, `uy`) to the octagon, were it shrunk to `radius`.

        The outward unit normal of the side that is met follows the distance.
        """
        return min(
            (max(radius - x * nx - y * ny, 0.0) / closing, nx, ny)
            for nx, ny in _OCTAGON_NORMALS
            if (closing := ux * nx + uy * ny) > 1e-9
        )
