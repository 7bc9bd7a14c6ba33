"""This module builds the boxes, revolved shapes and flat shapes from which the room is put together."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Span = tuple[float, float]


@dataclass(frozen=True)
class Material:
    """A `Material` is how a surface looks: its colour, how strong its wood grain is, and any glow.

    `glow` is the light that the surface gives off itself, as amounts of the lamp's, window's and room's
    colours.
    """

    colour: str
    grain: float = 0.0
    glow: tuple[float, float, float] | None = None


@dataclass
class Surface:
    """A `Surface` is a grid of vertices in one part of the room. Each array is rows by columns by axes."""

    part: str
    points: Floats
    normals: Floats
    places: Floats  # coordinates in the grain texture
    material: Material


@dataclass
class RoomBuilder:
    """A `RoomBuilder` collects the room's surfaces, lights and shadow boxes as they are added.

    Heights are from the floor, and every wall is built as if it were the north one.
    """

    part: str = ""
    surfaces: list[Surface] = field(default_factory=list)
    shadow_boxes: list[tuple[Floats, Floats]] = field(default_factory=list)  # transform, half sizes
    lights: list[tuple[Floats, Floats]] = field(default_factory=list)  # place, and power in each light
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(3))
    transform: Floats = field(default_factory=lambda: np.eye(4))

    @contextmanager
    def at(
        self, x: float, y: float, z: float = 0, turn: float = 0, lean: float = 0, tip: float = 0
    ) -> Iterator[None]:
        """Within the `with` block, build at that offset, rotated by `turn`, `lean` and `tip`.

        Those are degrees about the z, y and x axes.
        """
        before, step = self.transform, np.eye(4)
        step[:3, 3] = x, y, z
        for degrees, a, b in ((turn, 0, 1), (lean, 2, 0), (tip, 1, 2)):
            cos, sin, rotation = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), np.eye(4)
            rotation[[a, a, b, b], [a, b, a, b]] = cos, -sin, sin, cos
            step = step @ rotation
        self.transform = before @ step
        yield
        self.transform = before

    def surface(self, points: Floats, material: Material, normals: Floats | None = None) -> None:
        """Add a surface from a grid of points. Seen from the front, its columns run right and its rows up."""
        across, up = np.gradient(points, axis=1), np.gradient(points, axis=0)
        normals = np.cross(across, up) if normals is None else normals
        normals = normals / (np.linalg.norm(normals, axis=2, keepdims=True) + 1e-9)
        runs = [
            np.cumsum(np.linalg.norm(np.diff(points, axis=k, prepend=points.take([0], k)), axis=2), axis=k)
            for k in (0, 1)
        ]
        places = np.dstack(sorted(runs, key=lambda run: -run.max())) / (1100, 330) + self.rng.random(2)
        turn, offset = self.transform[:3, :3].T, self.transform[:3, 3]
        self.surfaces.append(Surface(self.part, points @ turn + offset, normals @ turn, places, material))

    def panel(
        self,
        corner: Sequence[float],
        right: Sequence[float],
        up: Sequence[float],
        material: Material,
        cell: float = 170,
    ) -> None:
        """Add a flat rectangle to the room, from `corner` along the edge vectors `right` and `up`.

        It has a vertex about every `cell` mm.

        The light is baked into the vertices, so a smaller `cell` gives finer shadows.
        """
        across, along = (np.linspace(0, 1, math.ceil(math.hypot(*side) / cell) + 1) for side in (right, up))
        self.surface(np.array(corner) + across[None, :, None] * right + along[:, None, None] * up, material)

    def box(
        self, xs: Span, ys: Span, zs: Span, material: Material, faces: str = "flrtu", cell: float = 170
    ) -> None:
        """Add a box with only the `faces` whose initials are given.

        A large one that does not glow casts a shadow, and a low one never gets its underside.

        The faces are front (at the low y), back, left, right, top and underside.
        """
        (x0, x1), (y0, y1), (z0, z1) = xs, ys, zs
        wide, deep, high = np.diag([x1 - x0, y1 - y0, z1 - z0]).tolist()
        sides = {
            "f": ((x0, y0, z0), wide, high),
            "b": ((x0, y1, z0), high, wide),
            "l": ((x0, y0, z0), high, deep),
            "r": ((x1, y0, z0), deep, high),
            "t": ((x0, y0, z1), wide, deep),
            "u": ((x0, y0, z0), deep, wide),
        }
        # No eye is below the table top, so low undersides are never seen.
        for face in faces if z0 > 750 else faces.replace("u", ""):
            self.panel(*sides[face], material, cell)
        if material.glow is None and sorted((x1 - x0, y1 - y0, z1 - z0))[1] > 90:
            self.shadow_box(xs, ys, zs)

    def shadow_box(self, xs: Span, ys: Span, zs: Span) -> None:
        """Add an invisible box that casts a shadow."""
        bounds = np.array([xs, ys, zs], dtype=float)
        with self.at(*bounds.mean(axis=1)):
            self.shadow_boxes.append((self.transform, (bounds[:, 1] - bounds[:, 0]) / 2))

    def revolve(self, profile: Sequence[Span], material: Material, steps: int = 10) -> None:
        """Add the shape made by revolving (radius, height) points about the z axis.

        The points are listed from the bottom, up the outside.
        """
        radii, heights = np.array(profile, dtype=float).T[:, :, None]
        angles = np.linspace(0, math.tau, steps + 1)[None, :]
        cos, sin, level = np.cos(angles), np.sin(angles), np.ones_like(angles)
        outward, upward = np.gradient(heights, axis=0), -np.gradient(radii, axis=0)
        normals = np.dstack([outward * cos, outward * sin, upward * level])
        self.surface(np.dstack([radii * cos, radii * sin, heights * level]), material, normals)

    def cushion(self, xs: Span, ys: Span, zs: Span, material: Material, plump: float = 0.35) -> None:
        """Add a box with rounded corners, like a cushion. A greater `plump` makes it rounder."""
        bounds = np.array([xs, ys, zs], dtype=float)
        half = (bounds[:, 1] - bounds[:, 0]) / 2
        around, up = np.meshgrid(np.linspace(0, math.tau, 17), np.linspace(-math.pi / 2, math.pi / 2, 9))
        ball = np.dstack([np.cos(around) * np.cos(up), np.sin(around) * np.cos(up), np.sin(up)]).round(9)
        points = np.sign(ball) * np.abs(ball) ** plump * half + bounds.mean(axis=1)
        self.surface(points, material, np.sign(ball) * np.abs(ball) ** (2 - plump) / half)
        self.shadow_box(
            *((low + 0.25 * h, high - 0.25 * h) for (low, high), h in zip(bounds, half, strict=True))
        )

    def cutout(
        self, xs: Floats, y: float, lows: Floats | float, highs: Floats | float, material: Material
    ) -> None:
        """Add a flat upright shape at that `y`, which spans the heights `lows` to `highs` at each of `xs`."""
        rows = [np.column_stack(np.broadcast_arrays(xs, y, zs)) for zs in (lows, highs)]
        self.surface(np.array(rows), material, np.broadcast_to((0.0, -1.0, 0.0), (2, len(xs), 3)))

    def add_light(self, x: float, y: float, z: float, lamp: float = 0, room: float = 0) -> None:
        """Add a point light to the room's baked lighting.

        `lamp` and `room` are its brightness half a metre away, in the lamplight's colour and in the ambient
        light's colour.
        """
        self.lights.append(((self.transform @ (x, y, z, 1))[:3], np.array([lamp, 0, room])))
