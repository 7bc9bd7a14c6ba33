"""This package draws the 3D picture: the room, the board, the discs, the dice and marks on the surface."""

from crokinole.app.scene.guides import Fan, Guide, Line, Ring
from crokinole.app.scene.layout import Placement, Quat, Vec, resting_places
from crokinole.app.scene.painting import paint
from crokinole.app.scene.photograph import offscreen, photograph
from crokinole.app.scene.quality import Quality, frame_buffer, pick_quality
from crokinole.app.scene.table import Table
from crokinole.app.scene.view import SEAT_DISTANCE, SEAT_PITCH, View, seat_view

__all__ = [
    "SEAT_DISTANCE",
    "SEAT_PITCH",
    "Fan",
    "Guide",
    "Line",
    "Placement",
    "Quality",
    "Quat",
    "Ring",
    "Table",
    "Vec",
    "View",
    "frame_buffer",
    "offscreen",
    "paint",
    "photograph",
    "pick_quality",
    "resting_places",
    "seat_view",
]
