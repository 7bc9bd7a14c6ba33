"""This module has the brushes with which the themes' pictures are painted.

A picture spans -1 to 1 each way, with y up. A mask says how much of each pixel is covered, from 0 to 1.
"""

import struct
import zlib
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from crokinole.board import Point

Pixels = NDArray[np.float64]


def grid(size: int) -> tuple[Pixels, Pixels]:
    """Return the x and the y of every pixel's middle."""
    steps = (np.arange(size) + 0.5) * 2 / size - 1
    x, y = np.meshgrid(steps, -steps)
    return x, y


def colour(text: str) -> Pixels:
    """Return the red, green and blue of "#rrggbb", each from 0 to 1."""
    return np.array([part / 255 for part in bytes.fromhex(text[1:])])


def ramp(values: Pixels, start: float, end: float) -> Pixels:
    """Return a mask that rises smoothly from 0 where the values are `start` to 1 where they are `end`."""
    share = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def tint(picture: Pixels, mask: Pixels, paint: str) -> Pixels:
    """Return the picture with that colour of `paint` laid over it through the mask."""
    return np.asarray(picture + (colour(paint) - picture) * np.clip(mask, 0, 1)[..., None])


def blur(mask: Pixels, radius: float) -> Pixels:
    """Return the mask with a Gaussian blur of that radius."""
    spectrum = np.fft.rfft2(mask) * np.exp(-2 * (np.pi * radius * _frequencies(len(mask))) ** 2)
    return np.fft.irfft2(spectrum, mask.shape)


def clouds(rng: np.random.Generator, size: int, largest: float, roughness: float) -> Pixels:
    """Return noise with a deviation of 1, whose features are at most `largest` across."""
    falloff = (1 + (_frequencies(size) * largest) ** 2) ** (roughness / 2 - 1.25)
    noise = np.fft.irfft2(np.fft.rfft2(rng.standard_normal((size, size))) * falloff, (size, size))
    return np.asarray((noise - noise.mean()) / noise.std())


def _frequencies(size: int) -> Pixels:
    """Return the frequency of each term of a picture's Fourier transform."""
    return np.asarray(np.hypot(np.fft.fftfreq(size, 2 / size)[:, None], np.fft.rfftfreq(size, 2 / size)))


def patch(mask: Pixels, points: Iterable[Point], reach: float) -> tuple[Pixels, Pixels, Pixels]:
    """Return a view of the part of a mask within `reach` of those points, and its pixels' x and y."""
    size, (xs, ys) = len(mask), zip(*points, strict=True)
    edges = np.array([min(xs) - reach, max(xs) + reach, -max(ys) - reach, -min(ys) + reach])
    left, right, top, bottom = np.clip(
        ((edges + 1) * size / 2).astype(int) + np.array([-1, 2, -1, 2]), 0, size
    )
    x, y = (np.arange(left, right) + 0.5) * 2 / size - 1, 1 - (np.arange(top, bottom) + 0.5) * 2 / size
    return mask[top:bottom, left:right], x[None, :], y[:, None]


def stroke(mask: Pixels, points: Sequence[Point], width: float, strength: float = 1.0) -> None:
    """Paint a round-ended line through the points into a mask. One point makes a dot."""
    pixel = 2 / len(mask)
    for (x0, y0), (x1, y1) in pairwise([*points, points[-1]] if len(points) == 1 else points):
        part, x, y = patch(mask, [(x0, y0), (x1, y1)], width / 2 + pixel)
        dx, dy = x1 - x0, y1 - y0
        along = np.clip(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy + 1e-12), 0, 1)
        away = np.hypot(x - x0 - along * dx, y - y0 - along * dy)
        cover = np.clip((width / 2 - away) / pixel + 0.5, 0, min(width / pixel, 1))
        np.maximum(part, cover * strength, out=part)


def polygon(size: int, corners: Sequence[Point]) -> Pixels:
    """Return the mask of a filled polygon."""
    (x, y), inside = grid(size), np.zeros((size, size), bool)
    for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
        if y0 != y1:
            inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return inside.astype(float)


def ellipse(size: int, middle: Point, across: float, up: float, turn: float = 0.0) -> Pixels:
    """Return the mask of a filled ellipse with those radii, turned by `turn` radians."""
    x, y = grid(size)
    place = (x - middle[0] + 1j * (y - middle[1])) * np.exp(-1j * turn)
    return np.asarray(np.hypot(place.real / across, place.imag / up) < 1, dtype=float)


def step(start: Point, angle: float, length: float) -> Point:
    """Return the point that is `length` from `start`, at that angle in radians."""
    return start[0] + length * np.cos(angle), start[1] + length * np.sin(angle)


def emblem(*layers: tuple[Pixels, str]) -> Pixels:
    """Return a disc's picture with alpha, from masks and their colours. It is a quarter of their size."""
    size = len(layers[0][0])
    picture, cover = np.zeros((size, size, 3)) + colour(layers[0][1]), np.zeros((size, size))
    for mask, paint in layers:
        picture, cover = tint(picture, mask, paint), np.maximum(cover, np.clip(mask, 0, 1))
    return np.asarray(np.dstack([picture, cover]).reshape(size // 4, 4, size // 4, 4, 4).mean(axis=(1, 3)))


def png(picture: Pixels) -> bytes:
    """Return the PNG file of a picture that has three channels, or four with alpha."""
    height, width, channels = picture.shape
    rows = np.round(np.clip(picture, 0, 1) * 255).astype(np.uint8).reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8, 6 if channels == 4 else 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(np.insert(rows, 0, 0, axis=1).tobytes(), 9), b"IEND")
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
