"""This module defines the computer's levels: how steady each one's hand is, and how much it may search."""

from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.limits import Limits
from crokinole.physics.curves import interpolate
from crokinole.shots import MAX_SPIN, Shot

_MIN_SPEED: Final = 0.05  # m/s
_EASY_SPEED: Final = 1.2  # m/s; above any open 20, so those are sunk at each level's own rate
_ERROR_PER_SPEED: Final = 0.15  # the share by which the errors grow for each m/s above the easy speed
_ERROR_AT_MAX_SPIN: Final = 0.5  # the share by which the errors grow with the most spin


class Style(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A `Style` gives the bonus, in tally points, that a player adds to each way in which a shot can end."""

    twenty: float = 0.0
    peel: float = 0.0  # an opposing disc leaves the board, and so does the shot disc
    stick: float = 0.0  # an opposing disc leaves the board, and the shot disc stops near the impact
    hide: float = 0.0
    double: float = 0.0
    bank: float = 0.0  # an opposing disc is taken out off a post, or by way of one of the player's own


class Level(msgspec.Struct, frozen=True, cache_hash=True):
    """A `Level` describes how well a player shoots, and how a computer at that level chooses its shots."""

    aim_error: float  # standard deviation, in degrees
    speed_error: float  # standard deviation, as a share of the speed
    twenties: float = 0.5  # the share of open 20s that these errors are calibrated to sink
    budget: int = 0  # simulated shots for one move; with none, the shot is chosen by geometry alone
    simulates_replies: bool = False  # whether it also simulates the opponent's replies to its best few shots
    style: Style | None = None
    varies_start: bool = False  # whether it prefers a different part of the shooting line for each shot

    def with_errors(self, shot: Shot, limits: Limits, aim_sigmas: float, speed_sigmas: float) -> Shot:
        """Return `shot` with its aim and speed off by so many standard deviations, kept within `limits`."""
        speed, difficulty = shot.speed, 1.0
        if speed > _EASY_SPEED:
            difficulty += _ERROR_PER_SPEED * (speed - _EASY_SPEED)
        if shot.spin:
            difficulty += _ERROR_AT_MAX_SPIN * abs(shot.spin) / MAX_SPIN
        aim = shot.aim + aim_sigmas * self.aim_error * difficulty
        speed *= 1 + speed_sigmas * self.speed_error * difficulty
        speed = speed if speed > _MIN_SPEED else _MIN_SPEED
        return limits.nearest_allowed(replace(shot, aim=aim, speed=speed))


LEVELS: Final = {
    "novice": Level(2.56, 0.104, 0.30),
    "club": Level(1.62, 0.072, 0.55, budget=90),
    "expert": Level(1.2, 0.054, 0.76, budget=220),
    "champion": Level(0.94, 0.042, 0.90, budget=500, simulates_replies=True),
}
# The level that a person is assumed to have, until their strokes have been measured.
ASSUMED_LEVEL: Final = LEVELS["club"]

_SHAKIEST: Final = Level(5.0, 0.17, 0.1)
_STEADIEST: Final = Level(0.45, 0.02, 1.0)


def level_for_form(form: float | None) -> Level:
    """Return the skill `Level` of a player who sinks the share `form`, from 0 to 1, of open 20s.

    For None, return a club player's level.
    """
    if form is None:
        return ASSUMED_LEVEL
    # The share is rounded to twentieths, since the forecast caches its work for each level.
    twenties = min(max(round(form * 20) / 20, 0.1), 0.98)
    known = (_SHAKIEST, *LEVELS.values(), _STEADIEST)
    aim_error = interpolate([(level.twenties, level.aim_error) for level in known], twenties)
    speed_error = interpolate([(level.twenties, level.speed_error) for level in known], twenties)
    return Level(aim_error, speed_error, twenties, ASSUMED_LEVEL.budget)
