"""This module cuts a filled outline into trapezoids to be drawn. Panda3D's own cutter fails on a star."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

from crokinole.board import Point

_THINNEST: Final = 0.1  # mm: a band is not cut finer than this where two edges cross within it

_Edge = tuple[Point, Point]
Trapezoid = tuple[Point, Point, Point, Point]  # bottom left, bottom right, top left, top right


def trapezoids(outline: Sequence[Point]) -> Iterator[Trapezoid]:
    """Yield trapezoids that cover, once each, all the points that the outline winds round."""
    levels = sorted({y for _, y in outline})
    bands: list[list[_Edge]] = [[] for _ in levels[1:]]
    for edge in pairwise([*outline, *outline[:1]]):
        low, high = sorted(bisect_left(levels, y) for _, y in edge)
        for band in bands[low:high]:
            band.append(edge)
    for (bottom, top), edges in zip(pairwise(levels), bands, strict=True):
        yield from _band_trapezoids(edges, bottom, top)


def _band_trapezoids(edges: list[_Edge], bottom: float, top: float) -> Iterator[Trapezoid]:
    """Yield the trapezoids that fill the outline between two heights, given the edges that span them.

    If two edges cross between those heights, each half of the band is cut separately.
    """
    sides = sorted(
        (_x_at(edge, bottom), _x_at(edge, top), 1 if edge[1][1] > edge[0][1] else -1) for edge in edges
    )
    if top - bottom > _THINNEST and any(left[1] > right[1] + 1e-9 for left, right in pairwise(sides)):
        yield from _band_trapezoids(edges, bottom, (bottom + top) / 2)
        yield from _band_trapezoids(edges, (bottom + top) / 2, top)
        return
    winding = 0
    for left, right in pairwise(sides):
        winding += left[2]
        if winding:
            yield (left[0], bottom), (right[0], bottom), (left[1], top), (right[1], top)


def _x_at(edge: _Edge, y: float) -> float:
    """Return the x at which the edge passes that y."""
    (x0, y0), (x1, y1) = edge
    return round(x0 + (x1 - x0) * (y - y0) / (y1 - y0), 9)
