"""Turns a game's `Lighting` into what the shaders need."""

from typing import Final

from crokinole.app.scene.layout import Vec
from crokinole.app.scene.painting import rgb
from crokinole.look import Lighting

_DIMMEST_LAMP: Final = 0.42  # below this the board is hard to read


def lights(lighting: Lighting) -> dict[str, Vec | float]:
    """The three lights in linear colour, and `dusk`: how far the dark has drained the wood of its own."""
    lamp, window, room = map(_linear, (lighting.lamp, lighting.window, lighting.room))
    red, green, blue = (part + 0.01 for part in lamp)
    gain = max(1.0, _DIMMEST_LAMP / _brightness((red, green, blue)))
    return {
        "lamp": (red * gain, green * gain, blue * gain),
        "window": window,
        "room": room,
        "dusk": max(0.0, 1 - _brightness(room) / 0.45),
    }


def _linear(colour: str) -> Vec:
    red, green, blue = rgb(colour)
    return red * red, green * green, blue * blue


def _brightness(colour: Vec) -> float:
    return 0.25 * colour[0] + 0.65 * colour[1] + 0.1 * colour[2]
