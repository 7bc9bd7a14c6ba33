"""Dice that tumble onto the table and settle with the rolled face up."""

import math
from collections.abc import Sequence
from typing import Final

from panda3d.core import LQuaternion, LVector3, NodePath

from crokinole.app.scene import sizes
from crokinole.app.scene.layout import dice_places, polar
from crokinole.app.scene.painting import paint_strip
from crokinole.app.scene.pieces import Pieces
from crokinole.look import Die

_THROW: Final = 300.0  # how far they roll


class Dice:
    """The dice now on the table."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        self._rolled: list[tuple[Die, int]] = []
        self._nodes: list[NodePath] = []

    def show(self, dice: Sequence[tuple[Die, int]], progress: float, bearing: float) -> None:
        """Shows each die with that face up, `progress` of the way through its roll from that seat."""
        if list(dice) != self._rolled:
            for node in self._nodes:
                node.remove_node()
            self._rolled = list(dice)
            self._nodes = [self._make(die, face) for die, face in dice]
        left = 1 - min(max(progress, 0.0), 1.0)
        for k, (x, y) in enumerate(dice_places(len(dice), bearing)):
            to_go = left ** (2.0 + 0.3 * (k % 2))
            back_x, back_y = polar(1.0, bearing - 14)
            turn = LQuaternion()
            turn.set_from_axis_angle(to_go * (560 + 110 * k), LVector3(-back_y, back_x, 0.45).normalized())
            # A rolling cube rides up over its edges.
            reach = sum(abs(turn.xform(axis).z) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
            bounce = 130 * to_go * abs(math.cos((1 - left) * math.pi * 3.5))
            z = sizes.TABLE_Z + sizes.DIE_SIZE / 2 * (1 + 0.82 * (reach - 1)) + bounce
            self._nodes[k].set_pos_quat((x + back_x * _THROW * to_go, y + back_y * _THROW * to_go, z), turn)

    def _make(self, die: Die, face: int) -> NodePath:
        faces = [die.faces[(face + k) % len(die.faces)].drawing for k in range(6)]
        return self._pieces.make_die(die.colour, paint_strip(faces, 128, die.colour))
