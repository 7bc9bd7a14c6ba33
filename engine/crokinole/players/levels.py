"""How steady each computer player's hand is, and how long it may think."""

from typing import Final

import msgspec
from msgspec.structs import replace

from crokinole.limits import Limits
from crokinole.physics.curves import interpolate
from crokinole.shots import MAX_SPIN, Shot

_FEEBLEST: Final = 0.05  # m/s
_EASY_SPEED: Final = 1.2  # m/s; above any open 20, so those are sunk at each level's own rate
_FOR_POWER: Final = 0.15  # what each further m/s adds to the errors, as a share
_FOR_SPIN: Final = 0.5  # and what the most spin adds


class Likes(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a player with a style adds, in tally points, to a shot that ends so."""

    twenty: float = 0.0
    peel: float = 0.0  # their disc goes, and so does its own
    stick: float = 0.0  # their disc goes, and its own stays near
    hide: float = 0.0
    double: float = 0.0
    bank: float = 0.0  # it gets to their disc off a post, or by way of its own


class Level(msgspec.Struct, frozen=True, cache_hash=True):
    aim_error: float  # standard deviation, in degrees
    speed_error: float  # standard deviation, as a share of the speed
    twenties: float = 0.5  # the share of open 20s that these errors are calibrated to sink
    budget: int = 0  # simulated shots for one move; with none, it plays by eye
    replies: bool = False  # whether it also simulates the answers to its best few shots
    likes: Likes | None = None
    roams: bool = False  # whether it changes where it stands

    def slip(self, shot: Shot, limits: Limits, in_aim: float, in_speed: float) -> Shot:
        """The shot when this hand is off by so many standard deviations."""
        strain = 1 + _FOR_POWER * max(shot.speed - _EASY_SPEED, 0.0) + _FOR_SPIN * abs(shot.spin) / MAX_SPIN
        aim = shot.aim + in_aim * self.aim_error * strain
        speed = shot.speed * (1 + in_speed * self.speed_error * strain)
        return limits.nearest(replace(shot, aim=aim, speed=max(speed, _FEEBLEST)))


LEVELS: Final = {
    "novice": Level(2.56, 0.104, 0.30),
    "club": Level(1.62, 0.072, 0.55, budget=90),
    "expert": Level(1.2, 0.054, 0.76, budget=220),
    "champion": Level(0.94, 0.042, 0.90, budget=500, replies=True),
}
# What a person is taken for, until their strokes have been measured.
PERSON: Final = LEVELS["club"]

_SHAKIEST: Final = Level(5.0, 0.17, 0.1)
_STEADIEST: Final = Level(0.45, 0.02, 1.0)


def hand_in_form(form: float | None) -> Level:
    """The hand of a person who would sink that share of open 20s."""
    if form is None:
        return PERSON
    # In twentieths, since the forecast remembers its work for each hand.
    twenties, scale = min(max(round(form * 20) / 20, 0.1), 0.98), (_SHAKIEST, *LEVELS.values(), _STEADIEST)
    aim = interpolate([(it.twenties, it.aim_error) for it in scale], twenties)
    return Level(
        aim, interpolate([(it.twenties, it.speed_error) for it in scale], twenties), twenties, PERSON.budget
    )
