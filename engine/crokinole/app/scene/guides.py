"""Flat marks on the playing surface.

Each vertex carries its distance inside four edges, which tells the shader how much of a pixel it covers.
"""

import math
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Final

from panda3d.core import GeomNode

from crokinole.app.scene.meshes import packed_mesh, vertex_format
from crokinole.app.scene.painting import rgb
from crokinole.app.scene.trapezoids import trapezoids
from crokinole.board import Point
from crokinole.look import Look

_MARGIN: Final = 3.0  # room outside an edge for it to fade in
_PAINT: Final = 0.55  # how much a game's own painting hides the wood
_FAR: Final = 1000.0  # the distance to an edge that a shape lacks

# x, y, the four distances, and how many dashes along it is
_Vertex = tuple[float, float, float, float, float, float, float]
_Strip = list[tuple[_Vertex, _Vertex]]


@dataclass(frozen=True, slots=True)
class Line:
    """A line through points, which may end in an arrowhead."""

    points: Sequence[Point]
    width: float
    colour: str
    alpha: float = 1.0
    dashed: bool = False
    arrow: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", tuple(self.points))  # so that it can be hashed


@dataclass(frozen=True, slots=True)
class Ring:
    """A circle, whose stroke is centred on `radius`."""

    at: Point
    radius: float
    width: float
    colour: str
    alpha: float = 1.0


@dataclass(frozen=True, slots=True)
class Fan:
    """The part of a ring between two angles, in degrees anticlockwise from east, given in either order."""

    at: Point
    start_deg: float
    end_deg: float
    inner: float
    outer: float
    colour: str
    alpha: float = 1.0


@dataclass(frozen=True, slots=True)
class Area:
    """An area is everything that an outline winds round. The outline may be hollowed, or cross itself."""

    outline: tuple[Point, ...]
    colour: str
    alpha: float = 1.0


Guide = Line | Ring | Fan | Area


class GuideMesher:
    """Makes one mesh of many guides. Most stay as they are while a player aims, so it keeps the last ones."""

    def __init__(self) -> None:
        self._kept: dict[Guide, list[tuple[bytes, int]]] = {}

    def mesh(self, guides: Sequence[Guide]) -> GeomNode:
        """The later lie over the earlier."""
        self._kept = {guide: self._kept.get(guide) or _packed(guide) for guide in guides}
        strips = [strip for packed in self._kept.values() for strip in packed]
        corners, count = array("I"), 0
        for _, size in strips:
            for a in range(count, count + size - 2, 2):
                corners.extend((a, a + 1, a + 3, a, a + 3, a + 2))
            count += size
        layout, vertices = vertex_format(inside=4, dash=1, ink=4), b"".join(data for data, _ in strips)
        return packed_mesh("guides", layout, vertices, corners.tobytes(), wide=True)


def _packed(guide: Guide) -> list[tuple[bytes, int]]:
    """The vertices of each of its strips, and how many they are."""
    ink, packed = (*rgb(guide.colour), guide.alpha), []
    for strip in _strips(guide):
        numbers = array("f")
        for x, y, *inside in chain.from_iterable(strip):
            numbers.extend((x, y, 0.0, *inside, *ink))
        packed.append((numbers.tobytes(), 2 * len(strip)))
    return packed


def _strips(guide: Guide) -> Iterator[_Strip]:
    if isinstance(guide, Line):
        yield from _line(guide)
    elif isinstance(guide, Area):
        for corners in trapezoids(guide.outline):
            a, b, c, d = ((x, y, _FAR, _FAR, _FAR, _FAR, 0.0) for x, y in corners)
            yield [(a, b), (c, d)]
    elif isinstance(guide, Ring):
        yield _arc(guide.at, 0.0, math.tau, guide.radius - guide.width / 2, guide.radius + guide.width / 2)
    else:
        start, end = sorted((math.radians(guide.start_deg), math.radians(guide.end_deg)))
        yield _arc(guide.at, start, min(end - start, math.tau), guide.inner, guide.outer)


def _arc(at: Point, start: float, span: float, inner: float, outer: float) -> _Strip:
    whole = span > math.tau - 1e-9
    steps = max(1, math.ceil(span * math.sqrt(max(outer, 9.0)) * 1.6))  # chords stray by under 0.05 mm

    def rib(turn: float, beyond: float = 0.0) -> tuple[_Vertex, _Vertex]:
        cos, sin = math.cos(start + turn), math.sin(start + turn)
        after, before = math.sin(min(turn, math.pi / 2)), math.sin(min(span - turn, math.pi / 2))

        def vertex(r: float) -> _Vertex:
            x, y = at[0] + r * cos - beyond * sin, at[1] + r * sin + beyond * cos
            ends = (_FAR, _FAR) if whole else (r * after + beyond, r * before - beyond)
            return x, y, r - inner if inner > 0 else _FAR, outer - r, *ends, 0.0

        return vertex(max(inner - _MARGIN, 0.0)), vertex(outer + _MARGIN)

    ribs = [rib(span * k / steps) for k in range(steps + 1)]
    return ribs if whole else [rib(0.0, -_MARGIN), *ribs, rib(span, _MARGIN)]


def _line(line: Line) -> Iterator[_Strip]:
    points = list(line.points[:1])
    for point in line.points[1:]:
        if math.dist(point, points[-1]) > 0.05:
            points.append(point)
    if len(points) < 2:
        return
    length = sum(math.dist(a, b) for a, b in pairwise(points))
    head = min(6 + 3 * line.width, length) if line.arrow else 0.0
    shaft, half, period = length - head, line.width / 2, 8 + 3 * line.width

    def rib(at: Point, way: Point, along: float, slide: float = 0.0) -> tuple[_Vertex, _Vertex]:
        x, y, along = at[0] + way[0] * slide, at[1] + way[1] * slide, along + slide
        dx, dy = -way[1] * (half + _MARGIN), way[0] * (half + _MARGIN)
        rest = along, shaft - along, along / period if line.dashed else 0.0
        wide = line.width + _MARGIN
        return (x + dx, y + dy, -_MARGIN, wide, *rest), (x - dx, y - dy, wide, -_MARGIN, *rest)

    ways = [((b[0] - a[0]) / math.dist(a, b), (b[1] - a[1]) / math.dist(a, b)) for a, b in pairwise(points)]
    strip, along = [rib(points[0], ways[0], 0.0, -_MARGIN)], 0.0
    for (before, corner), (old, new) in zip(pairwise(points), pairwise(ways), strict=False):
        along += math.dist(before, corner)
        mitre = 1 + old[0] * new[0] + old[1] * new[1]
        if mitre > 1.8:
            strip.append(rib(corner, ((old[0] + new[0]) / mitre, (old[1] + new[1]) / mitre), along))
        else:  # too sharp to mitre, as at a rebound
            yield [*strip, rib(corner, old, along)]
            strip = [rib(corner, new, along)]
    yield [*strip, rib(points[-1], ways[-1], length, _MARGIN)]
    if head:
        yield _arrowhead(points[-1], ways[-1], head)


def _arrowhead(tip: Point, way: Point, length: float) -> _Strip:
    sin, cos = math.sin(0.45), math.cos(0.45)

    def vertex(back: float, aside: float) -> _Vertex:
        x, y = tip[0] - way[0] * back - way[1] * aside, tip[1] - way[1] * back + way[0] * aside
        return x, y, back * sin - aside * cos, back * sin + aside * cos, length - back, _FAR, 0.0

    reach = length / 2 + _MARGIN
    return [(vertex(back, reach), vertex(back, -reach)) for back in (length + _MARGIN, -_MARGIN)]


def painted(look: Look) -> list[Guide]:
    """Return what a game has painted on the playing surface: lines, dots and filled shapes."""
    guides: list[Guide] = []
    for stroke in look.board_art:
        if stroke.fill:
            guides.append(Area(stroke.points, stroke.colour, _PAINT))
        if len(set(stroke.points)) == 1:
            guides.append(Fan(stroke.points[0], 0, 360, 0, stroke.width / 2, stroke.colour, _PAINT))
        else:
            guides.append(Line(stroke.points, stroke.width, stroke.colour, _PAINT))
    return guides
