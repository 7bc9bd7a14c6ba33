"""This module lets a player aim by pressing the mouse on the board."""

from crokinole.app.aiming.stance import Stance
from crokinole.app.input.events import InputEvent
from crokinole.app.table.context import AppContext


class Pointing:
    """A `Pointing` is a mouse gesture that makes the aim follow the pointer while the button is down."""

    def __init__(self, context: AppContext, stance: Stance, pressed: InputEvent) -> None:
        self._table, self._stance = context.table, stance
        self._before = stance.aim, stance.aimed, stance.target
        self.on_target = False  # whether the pointer is somewhere that can be aimed at
        self.move(pressed)

    def move(self, event: InputEvent) -> None:
        """Aim at the spot under the pointer, or put the old aim back if that spot cannot be aimed at."""
        point = self._table.to_board(*event.at, self._stance.board.disc_height / 2)
        if point and self._stance.can_point_at(point):
            self._stance.point_at(point)
            self.on_target = True
        else:
            self.cancel()

    def cancel(self) -> None:
        """Put the aim back to what it was before the press."""
        self._stance.aim, self._stance.aimed, self._stance.target = self._before
        self.on_target = False
