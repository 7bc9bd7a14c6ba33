"""This module makes the simple shapes from which trophies and the season's pictures are drawn.

Lengths are in hundredths of a drawing's half width, so a drawing spans -100 to 100, with y up.
"""

import math
from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from crokinole.look import Drawing, Stroke

INK: Final = "#f6ecd8"


def line(*numbers: float, width: float = 10, colour: str = INK) -> Stroke:
    """Return a line through the points whose x and y are given in turn. One point makes a dot."""
    points = tuple((x / 100, y / 100) for x, y in zip(numbers[::2], numbers[1::2], strict=True))
    return Stroke(points, width / 100, colour)


def patch(*numbers: float, colour: str = INK, rounded: float = 0) -> Stroke:
    """Return a filled outline. With `rounded`, it grows by half that much all round, with no corners."""
    return replace(line(*numbers, *numbers[:2], width=rounded, colour=colour), fill=True)


def block(left: float, bottom: float, right: float, top: float, colour: str = INK) -> Stroke:
    """Return a filled rectangle."""
    return patch(left, bottom, right, bottom, right, top, left, top, colour=colour)


def arc(x: float, y: float, across: float, up: float = 0, start: float = 0, end: float = 360) -> list[float]:
    """Return the x and y of points along an ellipse with those radii, between two angles from the east."""
    steps = max(round(abs(end - start) / (8 if across > 15 else 20)), 2)
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [
        number
        for angle in angles
        for number in (x + across * math.cos(angle), y + (up or across) * math.sin(angle))
    ]


def oval(x: float, y: float, across: float, up: float = 0, colour: str = INK) -> Stroke:
    """Return a filled ellipse with those radii, or with one a circle."""
    return patch(*arc(x, y, across, up), colour=colour)


def star(x: float, y: float, radius: float, colour: str = INK, tips: int = 5, waist: float = 0.45) -> Stroke:
    """Return a filled star. `waist` is the share of the radius at which its tips meet."""
    numbers: list[float] = []
    for corner in range(2 * tips):
        reach, angle = radius * (waist if corner % 2 else 1), math.pi * corner / tips
        numbers += x + reach * math.sin(angle), y + reach * math.cos(angle)
    return patch(*numbers, colour=colour)


def placed(strokes: Iterable[Stroke], x: float, y: float, scale: float) -> Drawing:
    """Return the strokes made `scale` times as large, with their origin moved to (x, y)."""
    return tuple(
        replace(
            stroke,
            points=tuple((x / 100 + scale * across, y / 100 + scale * up) for across, up in stroke.points),
            width=scale * stroke.width,
        )
        for stroke in strokes
    )


def inked(strokes: Iterable[Stroke], colour: str) -> Drawing:
    """Return the strokes all in one colour."""
    return tuple(replace(stroke, colour=colour) for stroke in strokes)
