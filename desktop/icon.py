"""This module draws the game's icon: a board from above, with a red disc and a blue one."""

import cmath
import math
from pathlib import Path
from typing import Final

from panda3d.core import Filename, PNMImage

_SIDE: Final = 512
_POSTS: Final = tuple(cmath.rect(0.36, math.tau * (k + 0.5) / 8) for k in range(8))
# Circles, each over the one before: the centre, the radius and the colour.
_CIRCLES: Final = (
    (0j, 0.98, "5a341c"),
    (0j, 0.9, "2a190e"),
    (0j, 0.82, "e9bf7c"),
    (0j, 0.66, "3b2413"),
    (0j, 0.63, "e9bf7c"),
    (0j, 0.375, "3b2413"),
    (0j, 0.345, "f2d094"),
    (0j, 0.12, "2a190e"),
    *((post, 0.05, "2a190e") for post in _POSTS),
    (-0.36 + 0.47j, 0.18, "b9201c"),
    (0.5 - 0.3j, 0.18, "1f4a8c"),
)


def draw_icon(path: Path) -> Path:
    """Draw the app's icon into a PNG file at `path`, and return that path."""
    image, half = PNMImage(_SIDE, _SIDE, 4), _SIDE / 2
    image.fill(*(part / 255 for part in bytes.fromhex(_CIRCLES[0][2])))
    for centre, radius, colour in _CIRCLES:
        red, green, blue = (part / 255 for part in bytes.fromhex(colour))
        middle, reach = (centre + 1 + 1j) * half, radius * half
        for x in range(int(middle.real - reach), int(middle.real + reach) + 1):
            for y in range(int(middle.imag - reach), int(middle.imag + reach) + 1):
                if (cover := min(reach - abs(complex(x + 0.5, y + 0.5) - middle), 1)) > 0:
                    image.blend(x, y, red, green, blue, cover)
    image.write(Filename.from_os_specific(str(path)))
    return path
