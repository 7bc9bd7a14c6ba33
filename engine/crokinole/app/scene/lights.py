"""This module turns a game's `Lighting` into inputs for the shaders."""

from typing import Final

from crokinole.app.scene.layout import Vec
from crokinole.app.scene.painting import rgb
from crokinole.look import Lighting

_DIMMEST_LAMP: Final = 0.42  # below this the board is hard to read


def light_inputs(lighting: Lighting) -> dict[str, Vec | float]:
    """Return the shader inputs for that lighting: the lights and the mist in linear colour, and `dusk`."""
    lamp, window, room = map(_linear_colour, (lighting.lamp, lighting.window, lighting.room))
    red, green, blue = (part + 0.01 for part in lamp)
    gain = max(1.0, _DIMMEST_LAMP / _brightness((red, green, blue)))
    return {
        "lamp": (red * gain, green * gain, blue * gain),
        "window": window,
        "room": room,
        "mist": _linear_colour(lighting.mist),
        "dusk": darkness(lighting),
    }


def darkness(lighting: Lighting) -> float:
    """Return how far night has fallen in that lighting, from 0 by day to 1."""
    return max(0.0, 1 - _brightness(_linear_colour(lighting.room)) / 0.45)


def _linear_colour(colour: str) -> Vec:
    """Return the colour "#rrggbb" as linear red, green and blue, taking gamma as 2."""
    red, green, blue = rgb(colour)
    return red * red, green * green, blue * blue


def _brightness(colour: Vec) -> float:
    """Return how bright a linear colour looks, where white is 1."""
    return 0.25 * colour[0] + 0.65 * colour[1] + 0.1 * colour[2]
