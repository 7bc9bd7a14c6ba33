"""This module draws the stars that lessons and puzzles earn."""

import math
from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.board import Point
from crokinole.look import Drawing, Stroke
from crokinole.shots import polar_point


def _outline(valley: float, rounding: float) -> tuple[Point, ...]:
    """Return the outline of a star, whose tips have the radius `rounding`."""
    points = []
    for tip in range(90, 450, 72):
        x, y = polar_point(0.84, tip)
        points += [
            (x + dx, y + dy) for dx, dy in (polar_point(rounding, tip + turn) for turn in (-65, 0, 65))
        ]
        points.append(polar_point(valley, tip + 36))
    return tuple((x, y - 0.07) for x, y in points)


def _star(edge: str, body: str, shine: str = "") -> list[Drawing]:
    """Return the layers of a plump star, with half of each point in any colour `shine`.

    Each layer is plain polygons of one colour, which are quick to paint.
    """
    inner = _outline(0.46, 0.04)
    layers: list[Drawing] = [(Stroke(_outline(0.56, 0.13), 0, edge, True),), (Stroke(inner, 0, body, True),)]
    if shine:
        layers.append(tuple(Stroke(((0, -0.07), *inner[k : k + 3]), 0, shine, True) for k in range(1, 20, 4)))
    return layers


_EARNED: Final = _star("#b9781a", "#f6bd3c", "#ffe08a")
_NOT_EARNED: Final = _star("#8a7860", "#30261d")


def draw_star(canvas: Canvas, x: float, y: float, size: float, earned: bool = True) -> None:
    """Draw a gold star with its centre at (`x`, `y`), or an empty one if it is not `earned`."""
    for layer in _EARNED if earned else _NOT_EARNED:
        canvas.picture(Rect(x - size / 2, y - size / 2, size, size), layer, None, 0)


def draw_stars(canvas: Canvas, x: float, y: float, size: float, earned: int, most: int) -> None:
    """Draw a row of `most` stars with its centre at (`x`, `y`), of which the first `earned` are gold."""
    for star in range(most):
        draw_star(canvas, x + (star - (most - 1) / 2) * size * 1.05, y, size, star < earned)


def draw_award(canvas: Canvas, shown: float, most: int) -> None:
    """Draw `most` large stars over the table. The gold ones spring up, with sparks, as `shown` grows."""
    size = min(canvas.height / 7, 96)
    middle, top = canvas.width / 2, 0.09 * canvas.height
    plate = Rect(middle - (most / 2 + 0.45) * size * 1.1, top, (most + 0.9) * size * 1.1, 1.5 * size)
    canvas.box(plate, style.PANEL, plate.height / 2, style.RIM)
    for star in range(most):
        x, y = middle + (star - (most - 1) / 2) * size * 1.1, plate.middle[1]
        progress = min(shown - star, 1)
        draw_star(canvas, x, y, size, earned=progress == 1)
        if 0 < progress < 1:
            # The size goes in steps, since each size is painted anew.
            swell = round(8 * (min(3 * progress, 1) + 0.45 * math.sin(math.pi * progress))) / 8
            draw_star(canvas, x, y, size * max(swell, 0.25))
            for spark in range(10):
                dx, dy = polar_point(size * (0.4 + 0.8 * math.sqrt(progress)), 36 * spark)
                radius = 1 + 6 * (1 - progress)
                canvas.box(Rect(x + dx - radius, y + dy - radius, 2 * radius, 2 * radius), "#ffe08a", radius)
