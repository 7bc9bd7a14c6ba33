"""This module shows dice that tumble onto the table and stop with the rolled face up."""

import math
from collections.abc import Sequence
from typing import Final

from panda3d.core import LQuaternion, LVector3, Texture

from crokinole.app.scene import sizes
from crokinole.app.scene.die_names import name_drawing
from crokinole.app.scene.impostors import Impostor, Impostors
from crokinole.app.scene.layout import Placement, dice_places
from crokinole.app.scene.painting import paint_strip
from crokinole.look import Die
from crokinole.shots import polar_point

_ROLL_DISTANCE: Final = 220.0  # mm


class Dice:
    """A `Dice` draws the dice that are now on the table."""

    def __init__(self, impostors: Impostors) -> None:
        self._impostors = impostors
        self._rolled: list[tuple[Die, int]] = []
        self._shown: Sequence[Impostor] = ()

    def show(self, dice: Sequence[tuple[Die, int]], progress: float, bearing: float) -> None:
        """Show each die `progress` (0 to 1) of the way through a roll that ends with the given face up.

        The dice come from the seat at `bearing`.
        """
        if list(dice) != self._rolled:
            self._rolled = list(dice)
            self._shown = self._impostors.make_dice(
                [(die.colour, _face_texture(die, face)) for die, face in dice]
            )
        remaining = 1 - min(max(progress, 0.0), 1.0)
        for k, (x, y) in enumerate(dice_places(len(dice), bearing, self._impostors.board)):
            to_go = remaining ** (2.0 + 0.3 * (k % 2))
            back_x, back_y = polar_point(1.0, bearing + 5)
            turn = LQuaternion()
            turn.set_from_axis_angle(to_go * (560 + 110 * k), LVector3(-back_y, back_x, 0.45).normalized())
            # A rolling cube rides up over its edges.
            extent = sum(abs(turn.xform(axis).z) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
            bounce = 130 * to_go * abs(math.cos((1 - remaining) * math.pi * 3.5))
            z = sizes.TABLE_Z + sizes.DIE_SIZE / 2 * (1 + 0.82 * (extent - 1)) + bounce
            at = x + back_x * _ROLL_DISTANCE * to_go, y + back_y * _ROLL_DISTANCE * to_go, z
            self._shown[k].move(Placement(at, (turn[0], turn[1], turn[2], turn[3])), "DIE")


def _face_texture(die: Die, top: int) -> Texture:
    """Return a texture of six faces for a cube, however many the die has, starting with the face `top`."""
    faces = [die.faces[(top + k) % len(die.faces)] for k in range(6)]
    drawings = {face: face.drawing or name_drawing(face.name, die.colour) for face in set(faces)}
    return paint_strip([drawings[face] for face in faces], 128, die.colour)
