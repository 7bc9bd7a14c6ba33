"""This module designs the top of a disc: its emblem, and the marks that show a heavy or a light one.

The table and the flat diagrams both draw these, so a kind of disc looks the same everywhere.
"""

from typing import Final

from msgspec.structs import replace

from crokinole.board import Point
from crokinole.look import STANDARD_SIDES, Drawing, Livery, Stroke
from crokinole.shots import polar_point

INSIDE_THE_MARKS: Final = 0.74  # the share of its size that an emblem keeps on a heavy or a light disc

_STEEL: Final = "#c4cad2"
_IRON: Final = "#23252b"


def disc_face(livery: Livery, mass: float) -> Drawing:
    """Return what is painted on a disc of that livery and `mass`, over its colour.

    A heavy disc has a riveted iron band, with more rivets the heavier it is. A light one has the stripes of
    a beach ball, which are broader the lighter it is.
    """
    if mass == 1:
        return livery.emblem
    emblem = tuple(_shrunk(stroke) for stroke in livery.emblem)
    return (*(_iron_band(mass) if mass > 1 else _stripes(mass, livery.colour)), *emblem)


def has_standard_emblem(livery: Livery) -> bool:
    """Return whether a livery has one of the standard emblems, which mean nothing in any game."""
    outlines = [stroke.points for stroke in livery.emblem]
    return any(outlines == [stroke.points for stroke in side.emblem] for side in STANDARD_SIDES)


def contrasting_ink(colour: str) -> str:
    """Return a dark ink or a pale one, whichever stands out on that colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    brightness = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2
    return "#24160a" if brightness > 0.19 * 255**2.2 else "#f6ecd8"


def _shrunk(stroke: Stroke) -> Stroke:
    """Return a stroke of an emblem at the size that fits inside the marks of a heavy or a light disc."""
    points = tuple((x * INSIDE_THE_MARKS, y * INSIDE_THE_MARKS) for x, y in stroke.points)
    return replace(stroke, points=points, width=stroke.width * INSIDE_THE_MARKS)


def _arc(radius: float, start: float, end: float, steps: int) -> tuple[Point, ...]:
    """Return points along an arc round the disc's centre, between two angles in degrees."""
    return tuple(polar_point(radius, start + (end - start) * k / steps) for k in range(steps + 1))


def _iron_band(mass: float) -> Drawing:
    """Return the band of a heavy disc. Its bright inner edge makes it show on a black disc too."""
    count = round(2 + 2 * mass)
    rivets = (Stroke((polar_point(0.83, 360 * k / count),), 0.17, _STEEL) for k in range(count))
    return (Stroke(_arc(0.68, 0, 360, 24), 0.1, _STEEL), Stroke(_arc(0.93, 0, 360, 24), 0.48, _IRON), *rivets)


def _stripes(mass: float, colour: str) -> Drawing:
    """Return the four stripes round a light disc of that colour."""
    half, ink = 24 - 12 * mass, contrasting_ink(colour)
    return tuple(
        Stroke((*_arc(0.52, at - half, at + half, 3), *_arc(1.2, at + half, at - half, 3)), 0, ink, fill=True)
        for at in range(45, 360, 90)
    )
