"""This module paints and sounds the Frozen pond: clear ice with cracks, bubbles, frost and fish under it."""

from typing import Final

import numpy as np

from crokinole.board import Point
from crokinole_models.bake.sounds import RATE, Sound, bounces, impact, impulse_response, mix, wooden_part
from crokinole_models.bake.themes.brushes import (
    Pixels,
    blur,
    clouds,
    colour,
    ellipse,
    emblem,
    grid,
    polygon,
    ramp,
    step,
    stroke,
    tint,
)

_SIZE: Final = 1024
_DISC_SIZE: Final = 512
_SNOW: Final = "#f6fbff"
_FISH: Final = (((-0.46, 0.2), 4.3, 0.27), ((0.42, 0.17), 2.2, 0.22), ((0.2, -0.44), 0.35, 0.25))


def board() -> Pixels:
    """Return the picture of the ice, which is pale enough for every side's discs to stand out."""
    rng, (x, y) = np.random.default_rng(11), grid(_SIZE)
    radius = np.hypot(x, y)
    depth = 1 - radius**2 + 0.14 * clouds(rng, _SIZE, 0.9, 0.2)
    ice = np.zeros((_SIZE, _SIZE, 3)) + colour("#62b8dc")
    ice = tint(tint(ice, ramp(depth, 0.0, 0.7), "#58bede"), ramp(depth, 0.5, 1.3), "#3f9fd0")
    ice = tint(ice, 0.16 * ramp(clouds(rng, _SIZE, 0.5, 0.4), 0, 2), "#6fe0d0")
    for head, heading, length in _FISH:
        body, fins = _fish(head, heading, length)
        ice = tint(ice, 0.3 * np.roll(blur(body, 0.012), (14, 10), (0, 1)), "#1c5c86")
        ice = tint(ice, 0.5 * blur(fins, 0.003), "#ffe2c4")
        ice = tint(ice, 0.8 * blur(body, 0.0035), "#ff9448")
        ice = tint(ice, 0.7 * blur(body * ramp(clouds(rng, _SIZE, 0.08, -2), 0.1, 0.5), 0.003), "#fff2e4")
    cracks = _cracks(rng)
    # A crack is a sheet that goes down into the ice, so from the side it shows as a veil under its line.
    veil = sum(np.roll(cracks, (down, down // 2), (0, 1)) * (1 - down / 16) for down in range(16))
    ice = tint(ice, 0.13 * blur(np.asarray(veil), 0.002) * (1 + 0.5 * clouds(rng, _SIZE, 0.05, 0)), "#dcf8ff")
    ice = tint(ice, 0.75 * cracks, _SNOW)
    ice = tint(ice, _bubbles(rng), "#eefcff")
    ice = tint(ice, _skate_marks(rng), _SNOW)
    drift = clouds(rng, _SIZE, 0.25, 0.7)
    ice = tint(ice, 0.3 * ramp(radius + 0.05 * drift, 0.78, 1.0), "#e4f4fb")
    ferns = _frost(rng)
    ice = tint(ice, 0.3 * np.roll(blur(ferns, 0.003), (3, 2), (0, 1)), "#4f9cc0")
    ice = tint(ice, ferns, _SNOW)
    return tint(ice, ramp(radius + 0.016 * drift, 0.95, 1.0) * 0.92 + ramp(radius, 1.0, 1.02), _SNOW)


def _fish(head: Point, heading: float, length: float) -> tuple[Pixels, Pixels]:
    """Return the masks of the body and the fins of a carp that swims in a curve."""
    body, fins, spine = np.zeros((_SIZE, _SIZE)), np.zeros((_SIZE, _SIZE)), head
    for share in np.linspace(0, 1, 60):
        backwards = heading + np.pi + 1.0 * share**2
        girth = 0.2 * length * (share + 0.03) ** 0.4 * (1.07 - share) / 0.48
        stroke(body, [spine], girth)
        for at, spread, reach in ((0.24, 1.0, 0.21), (0.58, 0.6, 0.13), (1.0, 0.35, 0.25)):
            if abs(share - at) < 0.009:
                for ray in np.linspace(-0.25, 0.25, 9):
                    for side in (-1, 1):
                        tip = step(spine, backwards + side * (spread + ray), length * reach * (1 + 0.6 * ray))
                        stroke(fins, [spine, tip], 0.005)
        spine = step(spine, backwards, 0.8 * length / 60)
    return body, fins


def _cracks(rng: np.random.Generator) -> Pixels:
    """Return the mask of cracks that run in from the bank, and branch."""
    mask = np.zeros((_SIZE, _SIZE))
    tips = [
        (step((0, 0), bearing, 1), bearing + np.pi + rng.uniform(-0.7, 0.7), 1.0)
        for bearing in np.arange(6) * 1.05 + rng.uniform(0, 0.6, 6)
    ]
    while tips:
        at, heading, strength = tips.pop()
        while strength > 0.2:
            ahead = step(at, heading + rng.normal(0, 0.33), rng.uniform(0.015, 0.08))
            stroke(mask, [at, ahead], 0.004 * strength)
            at, strength = ahead, strength - 0.03
            if rng.random() < 0.13:
                tips.append((at, heading + rng.choice([-1, 1]) * rng.uniform(0.6, 1.3), 0.62 * strength))
    return mask


def _bubbles(rng: np.random.Generator) -> Pixels:
    """Return the mask of bubbles frozen in stacks, all far smaller than a disc."""
    mask = np.zeros((_SIZE, _SIZE))
    for middle in rng.uniform(-0.85, 0.85, (26, 2)):
        for x, y in middle + rng.normal(0, 0.04, (rng.integers(3, 14), 2)):
            width = rng.uniform(0.06, 0.14) ** 2
            for level in range(3):
                stroke(mask, [(x + 0.003 * level, y - 0.007 * level)], width * 0.8**level, 0.6 * 0.5**level)
    return mask


def _skate_marks(rng: np.random.Generator) -> Pixels:
    """Return the mask of the faint curves that skaters have left."""
    mask = np.zeros((_SIZE, _SIZE))
    for _ in range(22):
        at, heading, bend = tuple(rng.uniform(-0.8, 0.8, 2)), rng.uniform(0, 7), rng.normal(0, 0.035)
        for share in np.linspace(0, 1, 50):
            ahead, heading = step(at, heading, 0.012), heading + bend * (0.4 + 2 * share**2)
            stroke(mask, [at, ahead], 0.0026, 0.4 * np.sin(np.pi * share))
            at = ahead
    return mask


def _frost(rng: np.random.Generator) -> Pixels:
    """Return the mask of the ferns of frost that grow in from the bank."""
    mask = np.zeros((_SIZE, _SIZE))
    for bearing in np.linspace(0, 2 * np.pi, 64, endpoint=False) + rng.uniform(-0.04, 0.04, 64):
        at, heading = step((0, 0), bearing, 0.98), bearing + np.pi + rng.uniform(-0.8, 0.8)
        length, curl = rng.uniform(0.3, 0.52) ** 2, rng.normal(0, 0.06)
        for share in np.linspace(0, 1, round(length / 0.013)):
            ahead, heading = step(at, heading, 0.013), heading + curl
            stroke(mask, [at, ahead], 0.006 - 0.003 * share)
            for side in (-1, 1):
                barb = 0.25 * length * (1.04 - share) * rng.uniform(0.6, 1)
                stroke(mask, [at, step(at, heading + side * 0.85, barb)], 0.0034, 0.95)
            at = ahead
    return mask


def discs() -> dict[str, Pixels]:
    """Return the discs' pictures by name, in the order of the sides. Their shapes tell the sides apart."""
    size = _DISC_SIZE
    flake = np.zeros((size, size))
    for angle in np.pi / 2 + np.arange(6) * np.pi / 3:
        stroke(flake, [(0, 0), step((0, 0), angle, 0.86)], 0.14)
        fork = step((0, 0), angle, 0.5)
        stroke(flake, [step(fork, angle - 0.9, 0.27), fork, step(fork, angle + 0.9, 0.27)], 0.12)
    fish = ellipse(size, (-0.22, 0), 0.66, 0.42) + polygon(
        size, [(0.2, 0), (0.8, 0.44), (0.66, 0), (0.8, -0.44)]
    )
    fish = np.minimum(fish + polygon(size, [(-0.4, 0.3), (0.12, 0.62), (0.1, 0.2)]), 1)
    half = [(0, 0.92), (0.36, 0.4), (0.18, 0.4), (0.54, -0.06), (0.3, -0.06), (0.7, -0.56), (0.12, -0.56)]
    half.append((0.12, -0.86))
    fir = polygon(size, [*half, *((-x, y) for x, y in reversed(half))])
    snowman = np.minimum(ellipse(size, (0, -0.38), 0.54, 0.52) + ellipse(size, (0, 0.44), 0.38, 0.38), 1)
    coal = sum(ellipse(size, at, 0.06, 0.06) for at in ((-0.14, 0.52), (0.14, 0.52), (0, -0.22), (0, -0.48)))
    return {
        "snowflake": emblem((flake, _SNOW)),
        "fish": emblem((fish - ellipse(size, (-0.56, 0.1), 0.08, 0.08), _SNOW)),
        "fir": emblem((fir, _SNOW)),
        "snowman": emblem(
            (snowman - coal, _SNOW), (polygon(size, [(0, 0.42), (0.5, 0.3), (0, 0.28)]), "#ff9448")
        ),
    }


def _glide(first: float, last: float, seconds: float) -> Sound:
    """Return a fading tone whose pitch slips quickly from `first` hertz to `last`."""
    t = np.arange(round(seconds * RATE)) / RATE
    hertz = last + (first - last) * np.exp(-5 * t / seconds)
    return np.asarray(
        np.sin(2 * np.pi * np.cumsum(hertz) / RATE) * np.exp(-6 * t / seconds) * ramp(t, 0, 0.003)
    )


def _icicles(*notes: tuple[float, float]) -> Sound:
    """Return the sound of tuned icicles, which ring as free bars do. A note is a start and a pitch."""
    partials, weights = np.array([1, 2.756, 5.404]), np.array([1, 0.45, 0.2])
    return mix(
        *(
            (start, 1, impact(impulse_response(hertz * partials, 3.6 / hertz, weights, 0.6), 0.2))
            for start, hertz in notes
        )
    )


def sounds() -> dict[str, Sound]:
    """Return the pond's sounds by name. High notes outrun low ones in ice, so a hard blow chirps."""
    disc, glass = wooden_part(1, 1900, 3600, 14, 0.035), wooden_part(21, 2300, 4200, 7, 0.007)
    blows = {}
    for force, slower, chirp in (("hard", 1.0, 0.22), ("soft", 1.6, 0.07)):
        clink = impact(mix((0, 1, disc), (0, 0.6, glass)), 0.13 * slower)
        blows[f"disc-{force}"] = mix((0, 1, clink), (0.004, chirp, _glide(3200, 380, 0.24)))
        blows[f"post-{force}"] = mix(
            (0, 1, impact(disc, 0.6 * slower)), (0, 3 * chirp, _glide(1500, 210, 0.2))
        )
    rng, count = np.random.default_rng(5), round(1.1 * RATE)
    hertz = np.fft.rfftfreq(count, 1 / RATE)
    hiss = np.fft.irfft(
        np.fft.rfft(rng.standard_normal(count)) * np.exp(-(((hertz - 4200) / 2400) ** 2)), count
    )
    return blows | {
        "slide": hiss * ramp(np.arange(count) / RATE, 0, 0.005),
        "twenty": mix(  # a plop through the hole in the ice, and its bubbles
            (0, 0.5, bounces(impact(disc, 0.3), 0.02, 0.4, 2)),
            (0.01, 1, _glide(190, 720, 0.2)),
            (0.15, 0.35, _glide(520, 1250, 0.1)),
            (0.24, 0.2, _glide(760, 1700, 0.08)),
        ),
        "foul": mix((0, 1, _glide(1900, 130, 0.45)), (0.11, 0.6, _glide(1300, 110, 0.4))),  # the ice groans
        "round": _icicles((0, 783.99), (0.13, 1174.66)),
        "win": _icicles((0, 783.99), (0.1, 987.77), (0.2, 1174.66), (0.36, 1567.98), (0.36, 783.99)),
    }
