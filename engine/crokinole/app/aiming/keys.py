"""The keys, and a gamepad, whose buttons arrive as keys."""

from typing import Final

from crokinole.app.aiming.stance import Stance
from crokinole.app.input.events import InputEvent
from crokinole.app.input.gamepad import Sticks

FULL_HOLD: Final = 3.0  # seconds from no power to full

# What each key changes: by a step, and by a fine one.
_STEPS: Final = {
    "arrow_left": ("along", -2.0, -0.25),
    "arrow_right": ("along", 2.0, 0.25),
    "arrow_up": ("aim", -1.0, -0.1),
    "arrow_down": ("aim", 1.0, 0.1),
    "w": ("depth", 4.0, 1.0),
    "s": ("depth", -4.0, -1.0),
    "z": ("mark", -0.02, -0.005),
    "x": ("mark", 0.02, 0.005),
    "q": ("spin", 20.0, 5.0),
    "e": ("spin", -20.0, -5.0),
}


def steer(stance: Stance, event: InputEvent, mirrored: bool) -> bool:
    """Take the event if it is one of the keys that line up a shot."""
    if not event.struck(*_STEPS):
        return False
    what, step, fine = _STEPS[event.key]
    # A gamepad has sticks for the long way, so its cross makes the fine steps.
    careful = event.shift or (event.pad is not None and what != "spin")
    stance.nudge(**{what: (fine if careful else step) * (-1 if mirrored and what in ("along", "aim") else 1)})
    return True


def lean_on_sticks(stance: Stance, sticks: Sticks, seconds: float, mirrored: bool) -> None:
    across = -seconds if mirrored else seconds
    stance.nudge(along=60 * sticks.left_x * across, depth=30 * sticks.left_y * across)
    # No thumb pushes dead straight, so the right stick does one thing at a time.
    if abs(sticks.right_x) >= abs(sticks.right_y):
        stance.nudge(aim=35 * sticks.right_x * across)
    else:
        stance.nudge(mark=0.4 * sticks.right_y * seconds)


def held_power(seconds: float) -> float:
    """For an exact hand, the power after holding that long: up to full, and down again for another try."""
    return 1 - abs(seconds / FULL_HOLD % 2 - 1)
