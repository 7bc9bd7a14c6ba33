"""How steady each computer player's hand is."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True)
class Level:
    aim_error: float  # standard deviation, in degrees
    speed_error: float  # standard deviation, as a share of the speed


LEVELS: Final = {"novice": Level(3.2, 0.12)}
