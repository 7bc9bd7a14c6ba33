"""What narrows a shot: the aims that can be had, the error they carry, and where the eye may be."""

import math

import msgspec

from crokinole.shots import half_turn

Range = tuple[float, float]
ANY_AIM: Range = (-180.0, 180.0)


class Eye(msgspec.Struct, frozen=True):
    """The shooter's eye stays `back` mm behind the centre, and at most `lean` mm to either side."""

    lean: float
    back: float


class Limit(msgspec.Struct, frozen=True, kw_only=True):
    """One variant's limit on the shots from one start, as `limit_shot` answers it.

    `allowed` and `easy` are ranges of aim in degrees, low end first. An aim outside `allowed` is refused with
    `reason`. The aim's error grows from none at the edge of `easy` to a standard deviation of `wobble`
    degrees at the edge of `allowed`. `eye` keeps the view in a chair.

    >>> Limit(allowed=(-20, 20), easy=(-10, 10), wobble=2).error(15)
    1.0
    """

    allowed: Range = ANY_AIM
    easy: Range = ANY_AIM
    wobble: float = 0.0
    eye: Eye | None = None
    reason: str = "That shot is not allowed."

    def error(self, aim: float) -> float:
        """The standard deviation of the error that this limit adds to `aim`."""
        aim = min(max(half_turn(aim), self.allowed[0]), self.allowed[1])
        for easy, allowed, sign in zip(self.easy, self.allowed, (-1, 1), strict=True):
            if (aim - easy) * sign > 0:
                return self.wobble * (aim - easy) / (allowed - easy)
        return 0.0


class Limits(msgspec.Struct, frozen=True):
    """Every variant's limit at once."""

    each: tuple[Limit, ...] = ()

    @property
    def allowed(self) -> Range:
        return _overlap([limit.allowed for limit in self.each])

    @property
    def easy(self) -> Range:
        return _overlap([self.allowed, *(limit.easy for limit in self.each)])

    @property
    def eye(self) -> Eye | None:
        eyes = [limit.eye for limit in self.each if limit.eye]
        return Eye(min(eye.lean for eye in eyes), max(eye.back for eye in eyes)) if eyes else None

    def error(self, aim: float) -> float:
        return math.hypot(*(limit.error(aim) for limit in self.each))

    def refusal(self, aim: float) -> str:
        for limit in self.each:
            if not limit.allowed[0] - 1e-9 <= half_turn(aim) <= limit.allowed[1] + 1e-9:
                return limit.reason or Limit().reason
        return ""


def _overlap(ranges: list[Range]) -> Range:
    lows, highs = zip(ANY_AIM, *ranges, strict=True)
    return max(lows), min(highs)
