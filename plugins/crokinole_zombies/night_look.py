"""This module has the look of Zombies: the night's light, the discs' emblems and the board's markers."""

import math
from typing import Final

from crokinole import Lighting, Livery, Look, Marker, Messages, State, Stroke
from crokinole_zombies.horde import ZOMBIES, advance

words = Messages(__name__)

_INK = "#141a10"


def _star(points: int, colour: str) -> tuple[Stroke, ...]:
    """Return the drawing of a filled star with that many `points`, for a hero's emblem."""
    corners = []
    for corner in range(2 * points):
        r, angle = 0.62 if corner % 2 == 0 else 0.26, math.pi * corner / points
        corners.append((r * math.sin(angle), r * math.cos(angle)))
    return (Stroke(tuple(corners), 0.05, colour, fill=True),)


_DEAD_FACE = (
    Stroke(((-0.33, 0.22),), 0.56, _INK),
    Stroke(((-0.33, 0.22),), 0.40, "#f6f2c4"),
    Stroke(((-0.29, 0.18),), 0.17, "#b01414"),
    Stroke(((0.18, 0.40), (0.52, 0.06)), 0.15, _INK),
    Stroke(((0.18, 0.06), (0.52, 0.40)), 0.15, _INK),
    Stroke(((-0.48, -0.36), (-0.16, -0.44), (0.18, -0.40), (0.46, -0.48)), 0.14, _INK),
    *(Stroke(((x, -0.26), (x - 0.03, -0.58)), 0.09, _INK) for x in (-0.27, 0.02, 0.29)),
    Stroke(((-0.06, 0.74), (0.06, 0.60), (-0.02, 0.50)), 0.08, "#7a1616"),
)

DAWN: Final = Lighting(lamp="#ffe9c4", window="#ffd9a0", room="#ffd2a8")
PALE_MORNING: Final = Lighting(lamp="#ffe4d0", window="#ff98b8", room="#8070c8")
HAUNTED: Final = Lighting(lamp="#ffb890", window="#d03878", room="#40183c", mist="#b040c0")
OVERRUN: Final = Lighting(lamp="#d8ff70", window="#7838d0", room="#381058", mist="#70ff40")

OWN_COLOURS: Final = {
    "south": Livery(words.msg("Gold"), "#ffb81f", _star(5, "#5a2c08")),
    "north": Livery(words.msg("Silver"), "#d3defa", _star(4, "#1d3468")),
}

NIGHT: Final = Look(
    sides=(
        Livery(words.msg("Heroes"), "#ffb81f", _star(5, "#5a2c08")),
        Livery(words.msg("Zombies"), "#35b060", _DEAD_FACE, gait="walk"),
    ),
    owners=OWN_COLOURS,
    lighting=Lighting(lamp="#ffe2b0", window="#6f8cff", room="#3c2078", mist="#38d878"),
    round_name=words.msg("Night"),
    prologue=words.msg("Night falls…"),
)


def advance_markers(state: State) -> list[Marker]:
    """Return an arrow from each zombie on the board to its next place, with an alarm if that is the bowl."""
    after, markers = advance(state).discs, []
    for zombie in state.discs_at("board", ZOMBIES):
        start, moved = (zombie.x, zombie.y), after[zombie.id]
        if moved.place == "board":
            markers.append(Marker((moved.x, moved.y), "#065030", start))
        else:
            markers.append(Marker((0.0, 0.0), "#e0103c", start, alarm=True))
    return markers
