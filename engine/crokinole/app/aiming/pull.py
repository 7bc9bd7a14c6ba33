"""The mouse, pulled back from the disc like a sling."""

import math
from typing import Final

from crokinole.app.aiming.stance import Stance
from crokinole.app.events import InputEvent
from crokinole.app.table.movement import FLAT
from crokinole.app.table.venue import Venue
from crokinole.board import Point
from crokinole.shots import aim_at

FULL_PULL: Final = 165  # points on the canvas: there is just that much room under the disc
_LEAST_PULL: Final = 60
FINE: Final = 0.2
CLING: Final = 5.0  # degrees
REACH: Final = 45.0  # mm either side of the line, within which the disc follows the pointer


class Pull:
    """One pull, from the press on."""

    def __init__(self, venue: Venue, stance: Stance, pressed: Point, advised: float | None) -> None:
        """The aim clings to an `advised` one, which no hand could find again to a tenth of a degree."""
        self._advised = advised
        self._venue, self._stance, self._pointer = venue, stance, pressed
        self._grip = self._hand = venue.table.to_screen((*stance.start, FLAT))
        # From above, or zoomed in, the disc stands nearer the window's edge, and full power must still fit.
        self._full = min(
            max(venue.display.canvas.height - self._grip[1] / venue.display.canvas.scale - 4, _LEAST_PULL),
            FULL_PULL,
        )
        stance.power = 0.0

    def move(self, event: InputEvent) -> None:
        share = FINE if event.shift else 1.0
        self._hand = (
            self._hand[0] + (event.at[0] - self._pointer[0]) * share,
            self._hand[1] + (event.at[1] - self._pointer[1]) * share,
        )
        self._pointer = event.at
        drawn = math.dist(self._hand, self._grip) / self._venue.display.canvas.scale
        self._stance.power = min(drawn / self._full, 1.0)
        behind, (x, y) = self._venue.table.to_board(*self._hand, FLAT), self._stance.start
        if behind and drawn > 4:
            self._stance.aim = aim_at((x, y), (2 * x - behind[0], 2 * y - behind[1]))
            if self._advised is not None and abs(self._stance.aim - self._advised) < CLING:
                self._stance.aim = self._advised

    def release(self) -> str:
        """Why there is no shot, or nothing."""
        return ""
