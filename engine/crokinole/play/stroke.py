"""The stroke: a needle swings while the disc is drawn, and the moment of letting go sets the error.

Nothing here is drawn by chance. Times are seconds since the player began to draw the disc.
"""

import math
from typing import Final, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from crokinole.limits import Limits
from crokinole.messages import msg
from crokinole.physics.curves import interpolate
from crokinole.shots import Shot, half_turn

Hand = Literal["exact", "easy", "real"]
Aids = Literal["none", "line", "contact", "path"]

HAND_NAMES: Final[dict[Hand, str]] = {"exact": msg("Exact"), "easy": msg("Easy"), "real": msg("Real")}
AIDS_NAMES: Final[dict[Aids, str]] = {
    "none": msg("None"),
    "line": msg("Line"),
    "contact": msg("Contact"),
    "path": msg("Path"),
}

DRAW: Final = 0.25  # the needle waits this long at the left
SWING: Final = 0.8  # from one side to the other
TRUE_AIM: Final = 1.75  # degrees: about the most that an open 20 forgives
_USUAL_SPEED: Final = 0.9  # m/s, an open 20 on the usual board
_PERFECT: Final = 0.008
_MOST_DOUBT: Final = 0.018  # half a frame, at 30 a second
# Degrees off the line, by the seconds that the stroke was mistimed.
_OFF_LINE: Final = ((_PERFECT, 0.0), (0.034, 2.3), (0.08, 3.1), (SWING / 2, 4.0))
# A bad stroke also catches the disc too hard or too softly, by turns. Were it steady, a player could
# line up a little wide, let go wherever the needle is slow, and never need to time anything.
_MOST_WEIGHT: Final = 0.25
_FULL_WEIGHT: Final = 0.12
_WEIGHT_PERIOD: Final = 0.2


class _Forgiveness(NamedTuple):
    timing: float  # the share of the mistiming that counts
    error: float  # and of the error that this gives


_HANDS: Final[dict[Hand, _Forgiveness]] = {"easy": _Forgiveness(0.4, 0.7), "real": _Forgiveness(1.0, 1.0)}


class PlayedStroke(msgspec.Struct, frozen=True):
    """How a person took a shot."""

    hand: Hand
    aids: Aids
    meant: Shot  # as it was lined up
    late: float | None = None  # seconds after the needle crossed the middle, if there was one


def needle(seconds: float) -> float:
    """Where the needle stands, from -1 at the left to 1 at the right."""
    return -math.cos(math.pi * max(seconds - DRAW, 0) / SWING)


def lateness(seconds: float) -> float:
    """How long after the needle's nearest crossing of the middle that is: negative if it is before."""
    return math.remainder(max(seconds - DRAW, 0) - SWING / 2, SWING)


def green(hand: Hand, speed: float) -> float:
    """How far from the middle the needle may stand for a stroke at that speed to be true."""
    forgives = _HANDS[hand]
    seconds = interpolate([(b, a) for a, b in _OFF_LINE], TRUE_AIM / forgives.error / _wildness(speed))
    return math.sin(math.pi * min(seconds / forgives.timing / _strain(speed) / SWING, 0.5))


def is_true(hand: Hand, late: float) -> bool:
    """Whether a stroke that was timed so would have sunk an open 20."""
    return abs(math.sin(math.pi * late / SWING)) <= green(hand, _USUAL_SPEED)


def stroked(meant: Shot, hand: Hand, seconds: float, limits: Limits, doubt: float = 0.0) -> Shot:
    """The shot that comes of letting go at that moment. It goes to the side that the needle is on.

    The moment may have been up to `doubt` earlier or later. If it may have been perfect, it was.
    """
    if hand == "exact":
        return meant
    forgives, late = _HANDS[hand], lateness(seconds)
    off = abs(late) * forgives.timing * _strain(meant.speed)
    if off <= _PERFECT or abs(late) <= min(doubt + 0.001, _MOST_DOUBT):
        return meant
    wide = interpolate(_OFF_LINE, off) * forgives.error * _wildness(meant.speed)
    turns = math.sin(math.tau * (off - _PERFECT) / _WEIGHT_PERIOD)
    weight = _MOST_WEIGHT * min((off - _PERFECT) / _FULL_WEIGHT, 1) * turns * forgives.error
    aim = half_turn(meant.aim + math.copysign(wide, needle(seconds)))
    return limits.nearest(replace(meant, aim=aim, speed=meant.speed * (1 + weight * math.copysign(1, late))))


def _strain(speed: float) -> float:
    """A hard shot must be timed more finely."""
    return min(max(math.sqrt(speed / _USUAL_SPEED), 0.75), 2.0)


def _wildness(speed: float) -> float:
    """And it goes wider when it is not."""
    return math.pow(_strain(speed), 0.3)
