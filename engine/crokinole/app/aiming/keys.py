"""This module lines up a shot from the keyboard, or from a gamepad, whose buttons arrive as keys."""

from typing import Final

from crokinole.app.aiming.stance import Stance
from crokinole.app.input.events import InputEvent
from crokinole.app.input.gamepad import Sticks

FULL_HOLD: Final = 3.0  # seconds from no power to full
SPIN_STEP: Final = 20.0

# For each key, this is the field of the stance that it changes, its step, and its fine step.
_STEPS: Final = {
    "arrow_left": ("along", -2.0, -0.25),
    "arrow_right": ("along", 2.0, 0.25),
    "arrow_up": ("aim", -1.0, -0.1),
    "arrow_down": ("aim", 1.0, 0.1),
    "w": ("depth", 4.0, 1.0),
    "s": ("depth", -4.0, -1.0),
    "z": ("mark", -0.02, -0.005),
    "x": ("mark", 0.02, 0.005),
    "q": ("spin", SPIN_STEP, 5.0),
    "e": ("spin", -SPIN_STEP, -5.0),
}


def adjust_by_key(stance: Stance, event: InputEvent, mirrored: bool) -> bool:
    """Nudge the lined-up shot's start, aim, spin or power if the event is a key for that.

    Return whether it was; `mirrored` swaps left and right.
    """
    if not event.pressed_or_repeated(*_STEPS):
        return False
    field, step, fine_step = _STEPS[event.key]
    # A gamepad has sticks for large changes, so its direction pad makes the fine steps.
    if event.shift or (event.pad is not None and field != "spin"):
        step = fine_step
    if mirrored and field in ("along", "aim"):
        step = -step
    stance.nudge(**{field: step})
    return True


def adjust_by_sticks(stance: Stance, sticks: Sticks, seconds: float, mirrored: bool) -> None:
    """Apply `seconds` of a gamepad's tilt: the left stick slides the disc, the right sets aim or power.

    `mirrored` swaps left and right.
    """
    signed_seconds = -seconds if mirrored else seconds
    stance.nudge(along=60 * sticks.left_x * signed_seconds, depth=30 * sticks.left_y * signed_seconds)
    # No thumb pushes dead straight, so the right stick does one thing at a time.
    if abs(sticks.right_x) >= abs(sticks.right_y):
        stance.nudge(aim=35 * sticks.right_x * signed_seconds)
    else:
        stance.nudge(mark=0.4 * sticks.right_y * seconds)


def held_power(seconds: float) -> float:
    """Return the power, 0 to 1, after the shoot key is held for `seconds`. It rises and falls by turns."""
    return 1 - abs(seconds / FULL_HOLD % 2 - 1)
