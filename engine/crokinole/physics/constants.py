"""This module holds the physical constants. Lengths are in mm, times in seconds, masses in standard discs."""

from typing import Final

GRAVITY: Final = 9810.0
LONGEST_SHOT: Final = 8.0

# These are tuned, not measured.
DISC_FRICTION: Final = 0.09
POST_FRICTION: Final = 0.18
RAIL_FRICTION: Final = 0.25
RAIL_RESTITUTION: Final = 0.40
FLOOR_FRICTION: Final = 0.35  # nobody waxes the floor of the hole, and its grip is what holds a leaner
GUTTER_FRICTION: Final = 0.45
