"""Curves that are given by a few points."""

from collections.abc import Sequence
from itertools import pairwise


def interpolate(knots: Sequence[tuple[float, float]], x: float) -> float:
    """The height at `x` of straight lines through the knots, in order. Past the ends it is level."""
    for (x0, y0), (x1, y1) in pairwise(knots):
        if x < x1:
            return y0 + (y1 - y0) * max(x - x0, 0) / (x1 - x0)
    return knots[-1][1]
