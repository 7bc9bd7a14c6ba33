"""Boxes, turned shapes and flat shapes, from which the room is put together."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Span = tuple[float, float]


@dataclass(frozen=True)
class Finish:
    """A colour, how much wood grain shows in it, and what it gives off as lamp, window and room light."""

    colour: str
    grain: float = 0.0
    glow: tuple[float, float, float] | None = None


@dataclass
class Sheet:
    """A grid of vertices: each array is rows by columns by parts."""

    part: str
    points: Floats
    normals: Floats
    places: Floats  # in the grain texture
    finish: Finish


@dataclass
class Shop:
    """Collects what is built. Heights are from the floor, and a wall is built as if it were the north one."""

    part: str = ""
    sheets: list[Sheet] = field(default_factory=list)
    blocks: list[tuple[Floats, Floats]] = field(default_factory=list)  # what casts shade: frame, half sizes
    bulbs: list[tuple[Floats, Floats]] = field(default_factory=list)  # place, and power in each light
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(3))
    frame: Floats = field(default_factory=lambda: np.eye(4))

    @contextmanager
    def at(
        self, x: float, y: float, z: float = 0, turn: float = 0, lean: float = 0, tip: float = 0
    ) -> Iterator[None]:
        """Builds at that place, turned about z, leant about y and tipped about x, in degrees."""
        before, step = self.frame, np.eye(4)
        step[:3, 3] = x, y, z
        for degrees, a, b in ((turn, 0, 1), (lean, 2, 0), (tip, 1, 2)):
            cos, sin, rotation = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), np.eye(4)
            rotation[[a, a, b, b], [a, b, a, b]] = cos, -sin, sin, cos
            step = step @ rotation
        self.frame = before @ step
        yield
        self.frame = before

    def sheet(self, points: Floats, finish: Finish, normals: Floats | None = None) -> None:
        """A surface whose front has columns running right and rows running up."""
        across, up = np.gradient(points, axis=1), np.gradient(points, axis=0)
        normals = np.cross(across, up) if normals is None else normals
        normals = normals / (np.linalg.norm(normals, axis=2, keepdims=True) + 1e-9)
        runs = [
            np.cumsum(np.linalg.norm(np.diff(points, axis=k, prepend=points.take([0], k)), axis=2), axis=k)
            for k in (0, 1)
        ]
        places = np.dstack(sorted(runs, key=lambda run: -run.max())) / (1100, 330) + self.rng.random(2)
        turn, offset = self.frame[:3, :3].T, self.frame[:3, 3]
        self.sheets.append(Sheet(self.part, points @ turn + offset, normals @ turn, places, finish))

    def panel(
        self,
        corner: Sequence[float],
        right: Sequence[float],
        up: Sequence[float],
        finish: Finish,
        cell: float = 170,
    ) -> None:
        """A flat rectangle, with a vertex about every `cell` to carry its light."""
        across, along = (np.linspace(0, 1, math.ceil(math.hypot(*side) / cell) + 1) for side in (right, up))
        self.sheet(np.array(corner) + across[None, :, None] * right + along[:, None, None] * up, finish)

    def box(
        self, xs: Span, ys: Span, zs: Span, finish: Finish, faces: str = "flrtu", cell: float = 170
    ) -> None:
        """A box with only these faces: front (the low y), left, right, top, underside, back."""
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
            self.panel(*sides[face], finish, cell)
        if finish.glow is None and sorted((x1 - x0, y1 - y0, z1 - z0))[1] > 90:
            self.block(xs, ys, zs)

    def block(self, xs: Span, ys: Span, zs: Span) -> None:
        """An unseen box that casts shade."""
        bounds = np.array([xs, ys, zs], dtype=float)
        with self.at(*bounds.mean(axis=1)):
            self.blocks.append((self.frame, (bounds[:, 1] - bounds[:, 0]) / 2))

    def turned(self, profile: Sequence[Span], finish: Finish, steps: int = 10) -> None:
        """Spins (radius, height) points, listed from the bottom up the outside, about z."""
        radii, heights = np.array(profile, dtype=float).T[:, :, None]
        angles = np.linspace(0, math.tau, steps + 1)[None, :]
        cos, sin, level = np.cos(angles), np.sin(angles), np.ones_like(angles)
        outward, upward = np.gradient(heights, axis=0), -np.gradient(radii, axis=0)
        normals = np.dstack([outward * cos, outward * sin, upward * level])
        self.sheet(np.dstack([radii * cos, radii * sin, heights * level]), finish, normals)

    def cushion(self, xs: Span, ys: Span, zs: Span, finish: Finish, plump: float = 0.35) -> None:
        """A box with the corners stuffed round."""
        bounds = np.array([xs, ys, zs], dtype=float)
        half = (bounds[:, 1] - bounds[:, 0]) / 2
        around, up = np.meshgrid(np.linspace(0, math.tau, 17), np.linspace(-math.pi / 2, math.pi / 2, 9))
        ball = np.dstack([np.cos(around) * np.cos(up), np.sin(around) * np.cos(up), np.sin(up)]).round(9)
        points = np.sign(ball) * np.abs(ball) ** plump * half + bounds.mean(axis=1)
        self.sheet(points, finish, np.sign(ball) * np.abs(ball) ** (2 - plump) / half)
        self.block(*((low + 0.25 * h, high - 0.25 * h) for (low, high), h in zip(bounds, half, strict=True)))

    def cutout(
        self, xs: Floats, y: float, lows: Floats | float, highs: Floats | float, finish: Finish
    ) -> None:
        """A flat upright shape between two outlines."""
        rows = [np.column_stack(np.broadcast_arrays(xs, y, zs)) for zs in (lows, highs)]
        self.sheet(np.array(rows), finish, np.broadcast_to((0.0, -1.0, 0.0), (2, len(xs), 3)))

    def bulb(self, x: float, y: float, z: float, lamp: float = 0, room: float = 0) -> None:
        """A small light, of this brightness half a metre away."""
        self.bulbs.append(((self.frame @ (x, y, z, 1))[:3], np.array([lamp, 0, room])))
