"""This module lets a player shoot by pulling the mouse back from the disc and letting go."""

import math
from typing import Final

from crokinole.app.aiming.stance import WIDEST_POINTER_AIM, Stance
from crokinole.app.input.events import InputEvent
from crokinole.app.table.context import AppContext
from crokinole.board import Point
from crokinole.limits import clamp
from crokinole.shots import polar_point, shot_heading

FULL_PULL: Final = 165  # points on the canvas: there is just that much room under the disc
_MIN_FULL_PULL: Final = 60
_SHIFT_FACTOR: Final = 0.2  # the share of the pointer's movement that counts while Shift is held
GRAB_RADIUS: Final = 120  # points from the disc, within which a drag is a pull
_CLICK_SLACK: Final = 6  # points that the pointer may stray during a click
SLIDE_REACH: Final = 45.0  # mm either side of the line, within which the disc follows the pointer


def aim_change_for_pull(sideways: float) -> float:
    """Return the degrees by which the aim turns when the mouse is dragged `sideways` screen points.

    Small drags turn it finely, and larger ones faster.
    """
    return sideways * (0.06 + 0.0012 * abs(sideways))


class Pull:
    """A `Pull` is a mouse gesture that sets the power by how far back from the disc it goes.

    Going sideways turns the aim, unless the aim is locked. Its vectors on the screen are complex numbers.
    """

    def __init__(self, context: AppContext, stance: Stance, pressed: Point) -> None:
        self._stance, self._pointer, self._aim_before = stance, pressed, stance.aim
        self._pressed, self.dragged = pressed, False  # until it is dragged, it may yet be a click
        self._scale, self._movement = context.display.canvas.scale, 0j
        (x, y), (dx, dy) = stance.start, polar_point(-20, shot_heading(stance.start, stance.aim))
        disc, behind_disc = (
            complex(*context.table.to_screen((*point, stance.board.disc_height / 2)))
            for point in ((x, y), (x + dx, y + dy))
        )
        self._backwards = (behind_disc - disc) / abs(behind_disc - disc)
        # From above, or zoomed in, the disc stands nearer the window's edge, and full power must still fit.
        from_top = disc.imag / self._scale
        to_edge = context.display.canvas.height - from_top if self._backwards.imag > 0 else from_top
        self._full_pull = min(max(to_edge - 4, _MIN_FULL_PULL), FULL_PULL)
        stance.power = 0.0

    def move(self, event: InputEvent) -> None:
        """Set the shot's power from how far the mouse is pulled back, and any unlocked aim from its drift."""
        factor = _SHIFT_FACTOR if event.shift else 1.0
        self._movement += (complex(*event.at) - complex(*self._pointer)) * factor / self._scale
        self._pointer = event.at
        self.dragged |= math.dist(event.at, self._pressed) > _CLICK_SLACK * self._scale
        stance, pulled = self._stance, self._movement / self._backwards
        back, sideways = pulled.real, pulled.imag
        if stance.aimed:
            stance.power = min(abs(pulled) / self._full_pull, 1.0) if back > 0 else 0.0
        else:
            stance.power = min(max(back, 0) / self._full_pull, 1.0)
            aim = self._aim_before + aim_change_for_pull(sideways)
            stance.aim = clamp(aim, (-WIDEST_POINTER_AIM, WIDEST_POINTER_AIM))

    def cancel(self) -> None:
        """Put the aim back to what it was before the mouse began to pull back from the disc."""
        self._stance.aim = self._aim_before
