"""The rail's inner face, as seen from above."""

import math
from typing import Final

from crokinole.physics.time_of_impact import way_out

_SLANT: Final = math.sqrt(0.5)
_SIDES: Final = (
    *((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)),
    *((x * _SLANT, y * _SLANT) for x in (1, -1) for y in (1, -1)),
)


class RoundRail:
    curved = True

    def __init__(self, radius: float) -> None:
        self.radius = radius

    def facing(self, x: float, y: float) -> tuple[float, float, float]:
        """How far out a point is towards the nearest part of the rail, and the unit vector that way."""
        r = math.hypot(x, y)
        return (r, x / r, y / r) if r else (0.0, 1.0, 0.0)

    def meet(self, x: float, y: float, ux: float, uy: float, within: float) -> tuple[float, float, float]:
        """How far a point goes along (`ux`, `uy`) until it is `within` out, and the unit vector there."""
        way = way_out(x, y, ux, uy, within)
        return way, *self.facing(x + ux * way, y + uy * way)[1:]


class OctagonRail(RoundRail):
    """A side faces each seat, `radius` from the centre."""

    curved = False

    def facing(self, x: float, y: float) -> tuple[float, float, float]:
        return max((x * nx + y * ny, nx, ny) for nx, ny in _SIDES)

    def meet(self, x: float, y: float, ux: float, uy: float, within: float) -> tuple[float, float, float]:
        return min(
            (max(within - x * nx - y * ny, 0.0) / closing, nx, ny)
            for nx, ny in _SIDES
            if (closing := ux * nx + uy * ny) > 1e-9
        )
