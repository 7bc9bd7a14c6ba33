"""The mouse, pulled back from the disc like a sling."""

import math
from typing import Final

from crokinole.app.aiming.stance import WIDEST_POINTER_AIM, Stance
from crokinole.app.input.events import InputEvent
from crokinole.app.table.context import AppContext
from crokinole.board import Point
from crokinole.limits import clamped
from crokinole.shots import heading, polar

FULL_PULL: Final = 165  # points on the canvas: there is just that much room under the disc
_LEAST_PULL: Final = 60
FINE: Final = 0.2
NEAR: Final = 120  # points from the disc, within which a drag is a pull
CLICK_SLACK: Final = 6  # points that the pointer may stray during a click
REACH: Final = 45.0  # mm either side of the line, within which the disc follows the pointer


def turn_for(aside: float) -> float:
    """The degrees that so many points to the side turn the aim: finely at first, and then faster."""
    return aside * (0.06 + 0.0012 * abs(aside))


class Pull:
    """One pull, from the press on. Back gives the power. Sideways turns the aim, unless that was set."""

    def __init__(self, context: AppContext, stance: Stance, pressed: Point) -> None:
        self._stance, self._pointer, self._aim = stance, pressed, stance.aim
        self._pressed, self.dragged = pressed, False  # until it is dragged, it may yet be a click
        self._scale, self._drawn = context.display.canvas.scale, 0j
        (x, y), (dx, dy) = stance.start, polar(-20, heading(stance.start, stance.aim))
        grip, behind = (
            complex(*context.table.to_screen((*it, stance.board.disc_height / 2)))
            for it in ((x, y), (x + dx, y + dy))
        )
        self._back = (behind - grip) / abs(behind - grip)
        # From above, or zoomed in, the disc stands nearer the window's edge, and full power must still fit.
        down = grip.imag / self._scale
        room = (context.display.canvas.height - down if self._back.imag > 0 else down) - 4
        self._full = min(max(room, _LEAST_PULL), FULL_PULL)
        stance.power = 0.0

    def move(self, event: InputEvent) -> None:
        share = FINE if event.shift else 1.0
        self._drawn += (complex(*event.at) - complex(*self._pointer)) * share / self._scale
        self._pointer, stance, pulled = event.at, self._stance, self._drawn / self._back
        self.dragged |= math.dist(event.at, self._pressed) > CLICK_SLACK * self._scale
        if stance.aimed:
            stance.power = min(abs(pulled) / self._full, 1.0) if pulled.real > 0 else 0.0
        else:
            stance.power = min(max(pulled.real, 0) / self._full, 1.0)
            stance.aim = clamped(self._aim + turn_for(pulled.imag), (-WIDEST_POINTER_AIM, WIDEST_POINTER_AIM))

    def cancel(self) -> None:
        self._stance.aim = self._aim

    def release(self) -> str:
        """Why there is no shot, or nothing."""
        return ""
