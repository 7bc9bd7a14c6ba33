"""Sizes and materials, in millimetres and seconds. A disc's mass is 1."""

import math
from typing import Final

from crokinole.board import BOARD

GRAVITY: Final = 9810.0
LONGEST_SHOT: Final = 8.0

RADIUS: Final = BOARD.disc_radius
DIAMETER: Final = 2 * RADIUS
HALF_HEIGHT: Final = BOARD.disc_height / 2
# A disc is a sharp cylinder of this radius and half height, grown all round by its rounded edge.
BASE: Final = RADIUS - BOARD.disc_edge
CORE: Final = HALF_HEIGHT - BOARD.disc_edge
# However a disc is turned, no part of it is farther than this from its centre.
REACH: Final = math.hypot(BASE, CORE) + BOARD.disc_edge
SPIN_INERTIA: Final = RADIUS**2 / 2
TILT_INERTIA: Final = RADIUS**2 / 4 + BOARD.disc_height**2 / 12

# Heights of the centre of a disc that lies flat.
ON_SURFACE: Final = HALF_HEIGHT
IN_HOLE: Final = HALF_HEIGHT - BOARD.hole_depth
IN_GUTTER: Final = HALF_HEIGHT - BOARD.gutter_depth

EDGE: Final = BOARD.surface_radius
LIP_ROUNDING: Final = 0.3
# Farther out than this, the wood under a disc surrounds its centre, so it cannot tip into the hole.
# Statics gives 12.4, and friction on a sliding disc moves its weight forward by about 0.6.
TIPPING: Final = 13.0

# Tuned, not measured.
DISC_FRICTION: Final = 0.09
POST_FRICTION: Final = 0.18
RAIL_FRICTION: Final = 0.25
RAIL_RESTITUTION: Final = 0.40
FLOOR_FRICTION: Final = 0.35  # nobody waxes the floor of the hole, and its grip is what holds a leaner
GUTTER_FRICTION: Final = 0.45
