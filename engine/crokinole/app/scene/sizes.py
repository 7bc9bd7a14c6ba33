"""The measurements that only the picture needs, in millimetres. The shaders get them all by name."""

from typing import Final

from crokinole.board import BOARD

GUTTER_Z: Final = -BOARD.gutter_depth
TABLE_Z: Final = GUTTER_Z - 11.0
TABLE_RADIUS: Final = 600.0
FLOOR_Z: Final = TABLE_Z - 730.0

RAIL_THICKNESS: Final = 15.0
BOARD_RADIUS: Final = BOARD.rail_radius + RAIL_THICKNESS

BOWL_FLOOR_RADIUS: Final = 3 * BOARD.disc_radius + 3.0
BOWL_RADIUS: Final = BOWL_FLOOR_RADIUS + 16.0
BOWL_RIM: Final = 3.0  # the radius of the bead round its top
BOWL_FLOOR_Z: Final = TABLE_Z + 7.0
BOWL_TOP_Z: Final = TABLE_Z + 22.0

DIE_SIZE: Final = 54.0

# The room is square. Its north and south walls each have a window, to the right as one faces it.
WALL: Final = 1750.0
WINDOW_LEFT: Final = 330.0
WINDOW_RIGHT: Final = 1330.0
WINDOW_SILL: Final = FLOOR_Z + 330.0
WINDOW_TOP: Final = FLOOR_Z + 2250.0
LAMP_X: Final = -300.0
LAMP_Y: Final = 130.0
LAMP_Z: Final = 950.0
