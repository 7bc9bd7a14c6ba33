"""This module describes limits on a shot: its ranges, its aim error, its time and the shooter's eye."""

import math
from functools import cached_property
from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.messages import msg
from crokinole.shots import MAX_ALONG, MAX_SPEED, MAX_SPIN, Shot, normalise_angle

Range = tuple[float, float]
ANY_AIM: Range = (-180.0, 180.0)
BOUNDED: Final = ("along", "depth", "speed", "spin")  # the numbers of a shot that have a range by that name


class Eye(msgspec.Struct, frozen=True):
    """An `Eye` keeps the shooter's view `back` mm behind the centre, and at most `lean` mm to either side."""

    lean: float
    back: float


class Limit(msgspec.Struct, frozen=True, kw_only=True):
    """A `Limit` is one variant's restriction on the shots from one start, as `limit_shot` answers it.

    `allowed` and `easy` are ranges of aim in degrees, low end first. `speed`, `spin`, `along` and `depth` are
    ranges of those numbers of a `Shot`. A shot outside any range is refused with `reason`. The aim's error
    grows from none at the edge of `easy` to a standard deviation of `wobble` degrees at the edge of
    `allowed`. `eye` keeps the view in a chair. A person who takes longer than `seconds` forfeits the disc.

    >>> Limit(allowed=(-20, 20), easy=(-10, 10), wobble=2).error(15)
    1.0
    """

    allowed: Range = ANY_AIM
    easy: Range = ANY_AIM
    wobble: float = 0.0
    eye: Eye | None = None
    reason: str = msg("That shot is not allowed.")
    speed: Range = (0.0, MAX_SPEED)
    spin: Range = (-MAX_SPIN, MAX_SPIN)
    along: Range = (-MAX_ALONG, MAX_ALONG)
    depth: Range = (-30.0, 30.0)
    seconds: float | None = None

    def error(self, aim: float) -> float:
        """Return the standard deviation, in degrees, of the error that this limit adds to `aim`."""
        aim = clamp(normalise_angle(aim), self.allowed)
        for easy, allowed, sign in zip(self.easy, self.allowed, (-1, 1), strict=True):
            if (aim - easy) * sign > 0:
                return self.wobble * (aim - easy) / (allowed - easy)
        return 0.0


_NO_LIMIT: Final = Limit()


class Limits(msgspec.Struct, frozen=True, dict=True):
    """`Limits` combines every variant's `Limit`: a shot must satisfy all of them."""

    members: tuple[Limit, ...] = ()

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """Return the (low, high) range that all limits allow for each number of a shot, by name.

        The range of aim is under "allowed".
        """
        return {
            name: _intersection([getattr(limit, name) for limit in (_NO_LIMIT, *self.members)])
            for name in ("allowed", *BOUNDED)
        }

    @property
    def allowed(self) -> Range:
        """Return the range of aim that every limit allows, in degrees."""
        return self.ranges["allowed"]

    @property
    def easy(self) -> Range:
        """Return the range of aim to which no limit adds an error, in degrees."""
        return _intersection([self.allowed, *(limit.easy for limit in self.members)])

    @property
    def eye(self) -> Eye | None:
        """Return the tightest limits on where the shooter's viewpoint may be, or None if it is free."""
        eyes = [limit.eye for limit in self.members if limit.eye]
        return Eye(min(eye.lean for eye in eyes), max(eye.back for eye in eyes)) if eyes else None

    @property
    def seconds(self) -> float:
        """Return the shortest time that any limit gives for the shot, or infinity if none is timed."""
        return min((limit.seconds for limit in self.members if limit.seconds is not None), default=math.inf)

    def error(self, aim: float) -> float:
        """Return the standard deviation, in degrees, of the error that all the limits add to `aim`."""
        return math.hypot(*[limit.error(aim) for limit in self.members]) if self.members else 0.0

    def refusal(self, shot: Shot) -> str:
        """Return the reason of the first limit that refuses `shot`, or "" if all of them allow it."""
        for limit in self.members:
            numbers = [(getattr(shot, name), getattr(limit, name)) for name in BOUNDED]
            for number, (low, high) in ((normalise_angle(shot.aim), limit.allowed), *numbers):
                if not low - 1e-9 <= number <= high + 1e-9:
                    return limit.reason or _NO_LIMIT.reason
        return ""

    def nearest_allowed(self, shot: Shot) -> Shot:
        """Return `shot` with its aim, speed and spin each brought within the range that is allowed."""
        ranges = self.ranges
        aims, speeds, spins = ranges["allowed"], ranges["speed"], ranges["spin"]
        if (
            aims[0] <= shot.aim <= aims[1]
            and speeds[0] <= shot.speed <= speeds[1]
            and spins[0] <= shot.spin <= spins[1]
        ):
            return shot
        return replace(
            shot, aim=clamp(shot.aim, aims), speed=clamp(shot.speed, speeds), spin=clamp(shot.spin, spins)
        )


def clamp(number: float, within: Range) -> float:
    """Return `number`, or the nearer end of the range `within` if it lies outside."""
    low, high = within
    if number < low:
        number = low
    return float(high if high < number else number)


def _intersection(ranges: list[Range]) -> Range:
    """Return the range that lies within all of `ranges`."""
    lows, highs = zip(*ranges, strict=True)
    return max(lows), min(highs)
