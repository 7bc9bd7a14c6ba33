"""This module keeps a clock from starting on a player who may not be looking at the table."""

import math
from typing import Final

from crokinole.app.aiming import Aiming
from crokinole.app.input.events import InputEvent
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.messages import msg

_IDLE_SECONDS: Final = 60  # with no input, after which the player may have walked away
_BUTTON_HEIGHT: Final = 44


def is_timed(stage: Stage, aiming: Aiming) -> bool:
    """Return whether the time that a shot takes matters: it has a limit, or the rules show it passing."""
    referee, state, stance = stage.referee, stage.state, aiming.stance
    has_limit = referee.limits(state, stance.pick.seat, stance.start).seconds < math.inf
    return has_limit or referee.describe(state, 0) != referee.describe(state, _IDLE_SECONDS)


class ReadyCheck:
    """A `ReadyCheck` asks before a timed shot, unless the player has plainly been following the game."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._display = stage, stage.context.display
        self.is_following = False  # whether the player has seen the game go on as it was played
        self.is_asking = False

    def wait(self, aiming: Aiming) -> Script:
        """Wait until the player says that they are ready for this shot, if that needs asking."""
        stage, display = self._stage, self._display
        is_idle = display.clock() - display.touched_at > _IDLE_SECONDS
        if is_timed(stage, aiming) and (is_idle or not self.is_following):
            banner, self.is_asking = stage.banner, True
            stage.say(banner.heading, msg("The clock starts when you are ready."), seat=banner.seat)
            display.guard_input()
            while self.is_asking:
                yield False
            stage.banner = banner
        self.is_following = True

    def draw(self, canvas: Canvas, floor: float) -> None:
        """Draw the button that starts the clock above the y value `floor`, while the check is asking."""
        if self.is_asking:
            label = msg("I am ready ({key})", key=canvas.keys.name_for("space"))
            width = canvas.measure(label, bold=True) + 40
            button = Rect((canvas.width - width) / 2, floor - _BUTTON_HEIGHT, width, _BUTTON_HEIGHT)
            canvas.button(button, label, self.stop_asking, lit=True)

    def handle(self, event: InputEvent) -> bool:
        """Take Space or Enter as the answer, while the check is asking. Return whether it did."""
        if is_answer := self.is_asking and event.pressed("space", "enter"):
            self.stop_asking()
        return is_answer

    def stop_asking(self) -> None:
        """Take the question away, which lets any script that waits for it go on."""
        self.is_asking = False
