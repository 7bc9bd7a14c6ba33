"""This module paints and sounds the Starry night: the Milky Way, constellations, a moon and chimes."""

from typing import Final

import numpy as np

from crokinole.board import Point
from crokinole_models.bake.sounds import Sound, impact, impulse_response, mix, wooden_part
from crokinole_models.bake.themes.brushes import (
    Pixels,
    blur,
    clouds,
    colour,
    ellipse,
    emblem,
    grid,
    patch,
    polygon,
    ramp,
    step,
    stroke,
    tint,
)

_SIZE: Final = 1024
_DISC_SIZE: Final = 512
_GOLD: Final = "#ffe3a0"

# Each constellation is lines through its stars, which are placed to look well and not as in the sky.
_CONSTELLATIONS: Final[dict[str, tuple[tuple[Point, ...], ...]]] = {
    "the Plough": (
        ((-0.3, -0.69), (-0.18, -0.66), (-0.1, -0.69), (0.0, -0.73), (0.19, -0.68), (0.2, -0.79),
         (0.05, -0.81), (0.0, -0.73)),
    ),
    "Cassiopeia": (((-0.22, 0.8), (-0.13, 0.7), (-0.03, 0.75), (0.06, 0.67), (0.15, 0.78)),),
    "Orion": (
        ((0.75, 0.19), (0.68, 0.13), (0.735, -0.02), (0.7, -0.18), (0.84, -0.15), (0.785, 0.01), (0.81, 0.12),
         (0.75, 0.19)),
        ((0.735, -0.02), (0.76, -0.005), (0.785, 0.01)),
    ),
    "the Swan": (
        ((-0.78, 0.17), (-0.76, 0.07), (-0.74, -0.05), (-0.73, -0.18)),
        ((-0.88, -0.01), (-0.83, 0.03), (-0.76, 0.07), (-0.69, 0.08), (-0.65, 0.16)),
    ),
    "the Lyre": (((0.32, -0.26), (0.31, -0.32), (0.25, -0.4), (0.3, -0.43), (0.36, -0.35), (0.31, -0.32)),),
}  # fmt: skip


def board() -> Pixels:
    """Return the picture of the sky. Nothing in it is round, bright and as large as a disc."""
    rng, (x, y) = np.random.default_rng(23), grid(_SIZE)
    radius = np.hypot(x, y)
    sky = tint(np.zeros((_SIZE, _SIZE, 3)) + colour("#1a1c52"), ramp(radius, 0.1, 1.05), "#0c0e30")
    across = 0.74 * y - 0.67 * x + 0.12 * np.sin(2.2 * (x + y)) + 0.04 * clouds(rng, _SIZE, 0.6, 0.2)
    band, core = np.exp(-((across / 0.36) ** 2)), np.exp(-((across / 0.15) ** 2))
    billows = np.exp(0.3 * clouds(rng, _SIZE, 0.35, 0.75))
    light = (band * billows)[..., None] * colour("#242c68") + (core * billows)[..., None] * colour("#64485a")
    for paint in ("#6a1c58", "#084c60"):
        light += (band**0.6 * ramp(clouds(rng, _SIZE, 0.7, 0.45), 0.1, 2.2))[..., None] * colour(paint)
    dust = ramp(clouds(rng, _SIZE, 0.3, 0.75) + 1.5 * np.exp(-(((across - 0.03) / 0.07) ** 2)), 0.5, 2.6)
    light *= (1 - 0.75 * dust)[..., None]
    for paint, count in (("#ffffff", 2600), ("#a8c4ff", 2200), ("#ffd8a0", 1300)):
        light += _field_of_stars(rng, count, band)[..., None] * colour(paint)
    light += _constellations()[..., None] * colour(_GOLD) + _shooting_star()[..., None] * colour("#d8ecff")
    moon = np.clip(
        ellipse(_SIZE, (-0.3, 0.35), 0.085, 0.085) - ellipse(_SIZE, (-0.262, 0.37), 0.076, 0.076), 0, 1
    )
    light += (2.2 * blur(moon, 0.001) + 1.3 * blur(moon, 0.04))[..., None] * colour("#ffeebb")
    lit = 1 - (1 - sky) * np.exp(-1.25 * light)  # as on film, so that no glow burns out to a flat patch
    return tint(tint(lit, 0.85 * _dial(), "#e2bd6c"), ramp(radius, 1.0, 1.02), "#0c0e30")


def _star(mask: Pixels, at: Point, size: float, brightness: float, has_rays: bool = False) -> None:
    """Add a star's light to a mask."""
    part, x, y = patch(mask, [at], size * (14 if has_rays else 3))
    east, north = np.abs(x - at[0]) / size, np.abs(y - at[1]) / size
    part += brightness * np.exp(-(east**2 + north**2))
    if has_rays:
        rays = np.exp(-east / 2.2 - (3.5 * north) ** 2) + np.exp(-north / 2.2 - (3.5 * east) ** 2)
        part += brightness * (0.5 * rays + 0.13 * np.exp(-np.hypot(east, north) / 2.2))


def _field_of_stars(rng: np.random.Generator, count: int, band: Pixels) -> Pixels:
    """Return the light of up to `count` stars, which are mostly faint, and thickest in the `band`."""
    mask = np.zeros((_SIZE, _SIZE))
    for x, y, chance, rank in rng.uniform((-1, -1, 0, 0), 1, (count, 4)):
        if chance < 0.3 + band[int((1 - y) * _SIZE / 2), int((x + 1) * _SIZE / 2)]:
            _star(mask, (x, y), 0.0015 + 0.002 * rank**12, 0.25 + 0.5 * rank**2 + 2 * rank**14, rank > 0.994)
    return mask


def _constellations() -> Pixels:
    """Return the light of the constellations' stars, and of the faint lines between them."""
    lines, stars = np.zeros((_SIZE, _SIZE)), np.zeros((_SIZE, _SIZE))
    for figure in _CONSTELLATIONS.values():
        for line in figure:
            stroke(lines, line, 0.0028, 0.4)
        for at in {point for line in figure for point in line}:
            _star(stars, at, 0.0052, 2.6, has_rays=True)
    return lines + stars


def _shooting_star() -> Pixels:
    """Return the light of a shooting star."""
    mask, tail, head = np.zeros((_SIZE, _SIZE)), np.array([0.46, 0.31]), np.array([0.17, 0.47])
    for share in np.linspace(0, 1, 200):
        stroke(mask, [tuple(tail + (head - tail) * share)], 0.002 + 0.004 * share, 1.3 * share**2)
    _star(mask, tuple(head), 0.005, 3, has_rays=True)
    return mask


def _dial() -> Pixels:
    """Return the mask of the marks round the edge, like a star chart's, which lie outside the outer line."""
    mask = np.zeros((_SIZE, _SIZE))
    for number, angle in enumerate(np.linspace(0, 2 * np.pi, 120, endpoint=False)):
        if number % 5:
            stroke(mask, [step((0, 0), angle, 0.972), step((0, 0), angle, 0.99)], 0.003, 0.7)
        else:
            _star(mask, step((0, 0), angle, 0.968), 0.005, 1.6, has_rays=True)
    return np.minimum(mask, 1)


def discs() -> dict[str, Pixels]:
    """Return the discs' pictures by name, in the order of the sides. Their shapes tell the sides apart."""
    size = _DISC_SIZE

    def star(middle: Point, points: int, outer: float, inner: float) -> Pixels:
        angles = np.pi / 2 + np.arange(2 * points) * np.pi / points
        return polygon(size, [step(middle, angle, (outer, inner)[k % 2]) for k, angle in enumerate(angles)])

    moon = np.clip(ellipse(size, (0, 0), 0.86, 0.86) - ellipse(size, (0.4, 0.18), 0.7, 0.7), 0, 1)
    ring = ellipse(size, (0, 0), 0.96, 0.33, 0.45) - ellipse(size, (0, 0), 0.72, 0.17, 0.45)
    sun = star((0, 0), 10, 0.95, 0.52) * (1 - ellipse(size, (0, 0), 0.54, 0.54))
    return {
        "star": emblem((star((0, 0), 5, 0.95, 0.42), _GOLD)),
        "moon": emblem((moon + star((0.4, 0.18), 4, 0.34, 0.11), "#f4f4ff")),
        "planet": emblem((ellipse(size, (0, 0), 0.54, 0.54), _GOLD), (ring, "#ffffff")),
        "sun": emblem((sun + ellipse(size, (0, 0), 0.44, 0.44), "#ffc85c")),
    }


def _celesta(*notes: tuple[float, float], seconds: float = 0.7) -> Sound:
    """Return the sound of notes on a celesta, which die away in that time. A note is a start and a pitch."""
    partials, weights = np.array([1, 1.004, 2, 4.07]), np.array([1, 0.5, 0.25, 0.12])
    return mix(
        *(
            (
                start,
                1,
                impact(impulse_response(hertz * partials, 2.1 / seconds / hertz, weights, seconds), 0.3),
            )
            for start, hertz in notes
        )
    )


def sounds() -> dict[str, Sound]:
    """Return the night's sounds by name. All its notes are of one pentatonic scale, so any go together."""
    disc = wooden_part(1, 1900, 3600, 14, 0.035)
    d, e, f_sharp, a, b = 587.33, 659.26, 739.99, 880.0, 987.77
    return {
        "disc-hard": mix((0, 1, impact(disc, 0.13)), (0, 0.2, _celesta((0, 2 * a), seconds=0.3))),
        "disc-soft": mix((0, 1, impact(disc, 0.2)), (0, 0.16, _celesta((0, 2 * d), seconds=0.3))),
        "post-hard": mix((0, 1, impact(disc, 0.6)), (0, 0.6, _celesta((0, b), seconds=0.35))),
        "post-soft": mix((0, 1, impact(disc, 0.9)), (0, 0.6, _celesta((0, f_sharp), seconds=0.35))),
        "twenty": mix(
            (0, 1, impact(disc, 0.25)),
            (
                0.02,
                0.5,
                _celesta(
                    *((0.045 * k, 2 * note) for k, note in enumerate((d, e, f_sharp, a, b, 2 * d))),
                    seconds=0.45,
                ),
            ),
        ),
        "foul": _celesta((0, f_sharp / 2), (0.14, b / 4), seconds=0.55),
        "round": _celesta((0, a), (0.15, 2 * d), seconds=0.6),
        "win": _celesta((0, d), (0.11, f_sharp), (0.22, a), (0.33, b), (0.5, 2 * d), (0.5, a), (0.5, d)),
    }
