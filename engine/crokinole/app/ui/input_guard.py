"""This module keeps a press that was meant for one screen from acting on the next."""

import math
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.board import Point

PAUSE: Final = 0.4  # seconds: longer than a double click, or than a reaction to what was on show before
LONG_PAUSE: Final = 1.0  # for a result, and for a question whose answer cannot be taken back
_MAX_PAUSES: Final = 5  # somebody who still presses after this many has seen the change, and means it
_GUARDED_KEYS: Final = ("space", "enter", "mouse1")
_MOVE_THRESHOLD: Final = 12  # pixels that the pointer must move for a click to count as newly aimed


class InputGuard:
    """An `InputGuard` drops Space, Enter and clicks after a change on screen, until they briefly stop.

    Any other key ends the guard at once, and moving the pointer ends it for clicks, because the player has
    then seen the change. A key that was already down does not repeat.
    """

    def __init__(self) -> None:
        self.until = -math.inf  # when the guard ends, unless another press comes first
        self._pause, self._deadline = PAUSE, -math.inf
        self._pointer: Point | None = None  # the pointer's place at the change, until it moves away
        self._down: set[str] = set()
        self._down_before: set[str] = set()

    def start(self, now: float, pointer: Point, pause: float = PAUSE) -> None:
        """Start ignoring Space, Enter and clicks, until none has come for `pause` seconds.

        This is for when the screen has just changed.
        """
        self.until, self._pause, self._pointer = now + pause, pause, pointer
        self._deadline, self._down_before = now + _MAX_PAUSES * pause, set(self._down)

    def admits(self, event: InputEvent, now: float) -> bool:
        """Return whether to pass an input event on, and not drop it as a press meant for the last screen.

        This also tracks which keys are down, and extends or ends the time in which presses are dropped.
        """
        if self._pointer and math.dist(event.at, self._pointer) > _MOVE_THRESHOLD:
            self._pointer = None
        if event.kind == "repeat":
            return event.key not in self._down_before
        if event.kind == "up":
            self._down.discard(event.key)
        if event.kind != "down":
            return True
        self._down.add(event.key)
        self._down_before.discard(event.key)
        if now < self.until and event.key in _GUARDED_KEYS and (self._pointer or event.key != "mouse1"):
            self.until = min(now + self._pause, self._deadline)
            return False
        self.until = -math.inf
        return True
