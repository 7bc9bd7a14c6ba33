"""This module holds the small drawings on the cards of New game."""

from typing import Final

from crokinole.app.ui import style
from crokinole.look import Drawing, Stroke
from crokinole.shots import polar_point

_INK: Final = style.TEXT

MOUSE: Final[Drawing] = (
    Stroke(((0, 0.3), (0, -0.3)), 1.1, _INK),
    Stroke(((0, 0.8), (0, 0.15)), 0.14, style.DARK),
    Stroke(((-0.5, 0.12), (0.5, 0.12)), 0.14, style.DARK),
)
KEYS: Final[Drawing] = (
    Stroke(((-0.85, 0.45), (0.85, 0.45), (0.85, -0.45), (-0.85, -0.45), (-0.85, 0.45)), 0.24, _INK, True),
    *(Stroke(((x, y),), 0.24, style.DARK) for x in (-0.6, -0.2, 0.2, 0.6) for y in (0.3, 0.0)),
    Stroke(((-0.45, -0.32), (0.45, -0.32)), 0.16, style.DARK),
)
PAD: Final[Drawing] = (
    Stroke(((-0.62, -0.3), (-0.48, 0.16), (0.48, 0.16), (0.62, -0.3)), 0.7, _INK),
    Stroke(((-0.66, 0.12), (-0.26, 0.12)), 0.14, style.DARK),
    Stroke(((-0.46, 0.32), (-0.46, -0.08)), 0.14, style.DARK),
    Stroke(((0.36, 0.04),), 0.2, style.DARK),
    Stroke(((0.58, 0.22),), 0.2, style.DARK),
)
PENCIL: Final[Drawing] = (
    Stroke(((-0.45, -0.45), (-0.38, -0.12), (0.22, 0.48), (0.48, 0.22), (-0.12, -0.38)), 0, style.DARK, True),
)
CUP: Final[Drawing] = (
    Stroke(((-0.5, 0.62), (-0.85, 0.6), (-0.78, 0.25), (-0.4, 0.02)), 0.12, "#c9922e"),
    Stroke(((0.5, 0.62), (0.85, 0.6), (0.78, 0.25), (0.4, 0.02)), 0.12, "#c9922e"),
    Stroke(((-0.55, 0.85), (0.55, 0.85), (0.5, 0.25), (0.32, -0.08), (0.1, -0.22), (0.1, -0.5), (0.3, -0.62),
            (-0.3, -0.62), (-0.1, -0.5), (-0.1, -0.22), (-0.32, -0.08), (-0.5, 0.25)), 0, style.GOLD, True),
    Stroke(((-0.32, 0.68), (-0.28, 0.28)), 0.1, "#fff2c8"),
    Stroke(((-0.42, -0.76), (0.42, -0.76)), 0.3, "#4a2c14"),
)  # fmt: skip
MOON: Final[Drawing] = (
    Stroke(
        (
            *(polar_point(0.85, angle) for angle in range(80, 341, 20)),
            *((0.36 + x, 0.21 + y) for x, y in (polar_point(0.66, angle) for angle in range(305, 114, -19))),
        ),
        0,
        "#f4efcf",
        True,
    ),
)


def device_icon(device: str) -> Drawing:
    """Return the picture of the input device with that id, or none for ""."""
    return {"": (), "mouse": MOUSE, "keys": KEYS}.get(device, PAD)
