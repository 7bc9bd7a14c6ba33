"""This module makes the simple round shapes that figures are put together from."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from panda3d.core import GeomNode, GeomVertexFormat, LMatrix4, LVector3, NodePath

from crokinole.app.scene.figures.patterns import Shape
from crokinole.app.scene.layout import Vec
from crokinole.app.scene.meshes import mesh
from crokinole.app.scene.painting import rgb
from crokinole.board import Point

# The shader reads a surface from a vertex's alpha.
WOOD: Final = 1.0
PAINT: Final = 0.75
WOOL: Final = 0.5
GLASS: Final = 0.25
GLINT: Final = 0.0

_CONE: Final = ((0, -1), (0.9, -0.85), (0.98, -0.45), (0.74, 0.1), (0.26, 0.85), (0.13, 0.97), (0, 1))
_DRUM: Final = ((0, -1), (0.75, -1), (0.93, -0.9), (1, -0.62), (1, 0.62), (0.93, 0.9), (0.75, 1), (0, 1))


class Lathe:
    """A `Lathe` turns shapes, and keeps each for the next time. More `detail` gives them more sides."""

    def __init__(self, detail: float) -> None:
        self._detail = detail
        self._turned: dict[tuple[Shape, int], NodePath] = {}

    def add(
        self, parent: NodePath, shape: Shape, size: Vec, place: LMatrix4, colour: str, surface: float
    ) -> None:
        """Add to `parent` a shape with the radii `size`, which `place` then turns and moves."""
        sides = self._sides(max(size) if shape == "ball" else max(size[:2]))
        if (shape, sides) not in self._turned:
            self._turned[shape, sides] = NodePath(_turn(_profile(shape, sides), sides))
        node = self._turned[shape, sides].copy_to(parent)
        node.set_mat(LMatrix4.scale_mat(*size) * place)
        node.set_color(*rgb(colour), surface)

    def ball(self, parent: NodePath, at: Vec, size: Vec, colour: str, surface: float) -> None:
        """Add to `parent` an upright ellipsoid with the radii `size`."""
        self.add(parent, "ball", size, LMatrix4.translate_mat(*at), colour, surface)

    def cord(
        self, parent: NodePath, points: Sequence[Vec], radii: Point, colour: str, surface: float = PAINT
    ) -> None:
        """Add to `parent` a round cord through the points, with those radii at its two ends."""
        sides, path = self._sides(radii[0]), [LVector3(*point) for point in points]
        vertices: list[float] = []
        for k, centre in enumerate(path):
            along = (path[min(k + 1, len(path) - 1)] - path[max(k - 1, 0)]).normalized()
            across = along.cross(LVector3(0.02, 1, 0.3)).normalized()
            third, radius = along.cross(across), radii[0] + (radii[1] - radii[0]) * k / (len(path) - 1)
            for cos, sin in _circle(sides):
                normal = across * cos + third * sin
                vertices += (*(centre + normal * radius), *normal)
        parent.attach_new_node(_skin(vertices, len(path), sides)).set_color(*rgb(colour), surface)
        for end, radius in zip((points[0], points[-1]), radii, strict=True):
            self.ball(parent, end, (radius, radius, radius), colour, surface)

    def _sides(self, radius: float) -> int:
        """Return how many sides make a shape of that radius look round."""
        return max(4, 2 * round(self._detail * math.sqrt(radius) / 2))


def glued(parent: NodePath) -> NodePath:
    """Join the shapes under `parent` into one mesh, which is much quicker to draw, and return `parent`."""
    parent.flatten_strong()
    return parent


def _circle(sides: int) -> list[Point]:
    """Return that many points, evenly spaced round the unit circle."""
    return [(math.cos(math.tau * k / sides), math.sin(math.tau * k / sides)) for k in range(sides)]


def _profile(shape: Shape, sides: int) -> Sequence[Point]:
    """Return the outline of a shape from the bottom up, as radii and heights from -1 to 1."""
    if shape == "ball":
        return [(sin, -cos) for cos, sin in _circle(sides)[: sides // 2 + 1]]
    if shape == "ring":
        return [(0.72 + 0.28 * sin, -cos) for cos, sin in [*_circle(8), (1, 0)]]
    return {"cone": _CONE, "drum": _DRUM, "rod": ((1, -1), (1, 1))}[shape]


def _turn(profile: Sequence[Point], sides: int) -> GeomNode:
    """Return the smooth mesh that a profile sweeps out round the z axis."""
    slopes = [(complex(*b) - complex(*a)) / math.dist(a, b) for a, b in pairwise(profile)]
    vertices: list[float] = []
    circle = _circle(sides)
    for (radius, z), before, after in zip(profile, [slopes[0], *slopes], [*slopes, slopes[-1]], strict=True):
        slope = before + after if radius > 1e-6 else complex(-z)
        for cos, sin in circle:
            vertices += (radius * cos, radius * sin, z, slope.imag * cos, slope.imag * sin, -slope.real)
    return _skin(vertices, len(profile), sides)


def _skin(vertices: Sequence[float], rings: int, sides: int) -> GeomNode:
    """Return the mesh over rings of vertices, each of which has a position and a normal."""
    corners: list[int] = []
    for first in range(0, (rings - 1) * sides, sides):
        for k in range(sides):
            a, b = first + k, first + (k + 1) % sides
            corners += (a, b, b + sides, a, b + sides, a + sides)
    return mesh("shape", GeomVertexFormat.get_v3n3(), vertices, corners)
