"""This module evaluates curves that are given by a few points."""

from collections.abc import Sequence
from itertools import pairwise


def interpolate(knots: Sequence[tuple[float, float]], x: float) -> float:
    """Return y at `x` on the straight lines that join `knots`, which are (x, y) points in order of x.

    Before the first knot and after the last, y is that knot's.
    """
    for (x0, y0), (x1, y1) in pairwise(knots):
        if x < x1:
            return y0 + (y1 - y0) * max(x - x0, 0) / (x1 - x0)
    return knots[-1][1]
