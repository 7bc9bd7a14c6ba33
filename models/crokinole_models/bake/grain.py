"""This script generates the wood grain textures. Run it as `python -m crokinole_models.bake.grain`.

Each texture is grey, averages one half, tiles, and has its grain along x.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.float64]


def noise(rng: np.random.Generator, shape: tuple[int, int], across: float, along: float) -> Image:
    """Return smooth noise that tiles, with a standard deviation of 1.

    It has about `across` waves across the grain, and `along` waves along the grain.
    """
    rows = np.fft.fftfreq(shape[0], 1 / shape[0])[:, None] / across
    columns = np.fft.rfftfreq(shape[1], 1 / shape[1])[None, :] / along
    spectrum = np.fft.rfft2(rng.standard_normal(shape)) * np.exp(-(rows**2) - columns**2)
    field = np.fft.irfft2(spectrum, shape)
    return np.asarray((field - field.mean()) / field.std())


def warp(field: Image, drift: Image) -> Image:
    """Return the wood-grain image with each pixel shifted vertically by the rows that `drift` gives it.

    This bends the fibres to follow the growth rings.
    """
    rows = np.arange(field.shape[0])[:, None] + drift
    below, columns = np.floor(rows).astype(int), np.arange(field.shape[1])[None, :]
    low, high = field[below % len(field), columns], field[(below + 1) % len(field), columns]
    return np.asarray(low + (high - low) * (rows - below))


def growth_rings(rng: np.random.Generator, years: Image) -> Image:
    """Return how dark the growth rings are at each pixel, given the age of the wood there in `years`.

    Wood darkens through each year and turns pale at once in spring. No two years are alike.
    """
    calendar = np.linspace(0, 1, 4096, endpoint=False)
    phase = years % 1
    strength = np.interp(np.floor(years) * 0.618 % 1, calendar, rng.uniform(0.35, 1.0, len(calendar)))
    return np.asarray(strength * phase**3 * np.clip((1 - phase) / 0.14, 0, 1))


def maple() -> Image:
    """Return the grain of flat-sawn maple veneer, 680 mm square: pale, with fine arches, curl and flecks."""
    rng = np.random.default_rng(11)
    shape = (2048, 1024)
    y, x = np.mgrid[0:1:2048j, 0:1:1024j]
    drift = 20 * noise(rng, shape, 4, 2.2) + 2.2 * noise(rng, shape, 22, 9) + 0.7 * noise(rng, shape, 120, 50)
    # A leaf is a slice through a tapering log, which turns its rings into arches.
    leaves = (y + drift / 2048) * 3
    leaf = np.floor(leaves)
    aside = (leaves - leaf - 0.5) * 227
    depth = 46 + 26 * np.where(leaf % 2 == 1, x, 1 - x) + 1.1 * noise(rng, shape, 7, 3.5)
    radius = np.hypot(aside, depth)
    years = (radius + 1.3 * np.sin(radius / 5.3) + 0.8 * np.sin(radius / 2.9 + leaf)) / 3.3
    fibres = warp(0.03 * noise(rng, shape, 620, 40) + 0.026 * noise(rng, shape, 150, 6), drift)
    curl = 0.011 * noise(rng, shape, 14, 60) * np.clip(0.6 + 0.6 * noise(rng, shape, 4, 2), 0, None)
    flecks = 0.1 * np.clip(noise(rng, shape, 700, 220) - 1.7, 0, None)
    return (
        -0.44 * growth_rings(rng, years)
        + fibres
        + curl
        - flecks
        + 0.035 * warp(noise(rng, shape, 14, 1.3), drift)
    )


def walnut() -> Image:
    """Return a greyscale image of walnut grain, 800 by 200 mm, with streaks and open pores.

    It is used for all wood but the playing surface.
    """
    rng = np.random.default_rng(5)
    shape = (1024, 512)
    drift = 26 * noise(rng, shape, 2.5, 1.8) + 3 * noise(rng, shape, 12, 7)
    turns = (np.arange(1024)[:, None] + drift) / 1024
    years = (turns * 30 + 1.3 * np.sin(turns * 3 * 2 * np.pi) + 0.3 * np.sin(turns * 11 * 2 * np.pi)) % 30
    streaks = 0.075 * noise(rng, shape, 11, 1.3) + 0.05 * noise(rng, shape, 70, 4)
    pores = 0.13 * np.clip(noise(rng, shape, 380, 60) - 0.7, 0, None)
    return -0.4 * growth_rings(rng, years) + warp(streaks + 0.035 * noise(rng, shape, 300, 14) - pores, drift)


def encode_pgm(image: Image) -> bytes:
    """Return the image as a binary PGM file, which loads with no decoding, shifted to average mid-grey."""
    pixels = np.clip(np.round((image - image.mean() + 0.5) * 255), 0, 255).astype(np.uint8)
    return f"P5\n{image.shape[1]} {image.shape[0]}\n255\n".encode() + bytes(pixels)


if __name__ == "__main__":
    for wood in (maple, walnut):
        (Path(__file__).parents[1] / "textures" / f"{wood.__name__}.pgm").write_bytes(encode_pgm(wood()))
