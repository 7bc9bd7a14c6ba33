"""Dice that tumble onto the table and settle with the rolled face up."""

import math
from collections.abc import Sequence
from typing import Final

from panda3d.core import LQuaternion, LVector3, Texture

from crokinole.app.scene import sizes
from crokinole.app.scene.impostors import Impostor, Impostors
from crokinole.app.scene.layout import Placement, dice_places
from crokinole.app.scene.lettered import lettered
from crokinole.app.scene.painting import paint_strip
from crokinole.look import Die
from crokinole.shots import polar

_THROW: Final = 220.0  # how far they roll


class Dice:
    """The dice now on the table."""

    def __init__(self, impostors: Impostors) -> None:
        self._impostors = impostors
        self._rolled: list[tuple[Die, int]] = []
        self._shown: Sequence[Impostor] = ()

    def show(self, dice: Sequence[tuple[Die, int]], progress: float, bearing: float) -> None:
        """Shows each die with that face up, `progress` of the way through its roll from that seat."""
        if list(dice) != self._rolled:
            self._rolled = list(dice)
            self._shown = self._impostors.make_dice([(die.colour, _faces(die, face)) for die, face in dice])
        left = 1 - min(max(progress, 0.0), 1.0)
        for k, (x, y) in enumerate(dice_places(len(dice), bearing, self._impostors.board)):
            to_go = left ** (2.0 + 0.3 * (k % 2))
            back_x, back_y = polar(1.0, bearing + 5)
            turn = LQuaternion()
            turn.set_from_axis_angle(to_go * (560 + 110 * k), LVector3(-back_y, back_x, 0.45).normalized())
            # A rolling cube rides up over its edges.
            reach = sum(abs(turn.xform(axis).z) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
            bounce = 130 * to_go * abs(math.cos((1 - left) * math.pi * 3.5))
            z = sizes.TABLE_Z + sizes.DIE_SIZE / 2 * (1 + 0.82 * (reach - 1)) + bounce
            at = x + back_x * _THROW * to_go, y + back_y * _THROW * to_go, z
            self._shown[k].move(Placement(at, (turn[0], turn[1], turn[2], turn[3])), "DIE")


def _faces(die: Die, top: int) -> Texture:
    """Six faces for a cube, however many the die has, starting with the one rolled."""
    faces = [die.faces[(top + k) % len(die.faces)] for k in range(6)]
    drawings = {face: face.drawing or lettered(face.name, die.colour) for face in set(faces)}
    return paint_strip([drawings[face] for face in faces], 128, die.colour)
