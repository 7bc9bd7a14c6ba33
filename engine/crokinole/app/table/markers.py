"""A game's markers, as marks on the board."""

import math

from crokinole.app.scene import Fan, Guide, Line, Ring
from crokinole.board import Board, Point
from crokinole.look import Marker
from crokinole.shots import polar


def ahead(start: Point, degrees: float, distance: float) -> Point:
    x, y = polar(distance, degrees)
    return start[0] + x, start[1] + y


def spot_guides(marker: Marker, board: Board) -> list[Guide]:
    """A spot in the marker's colour, wide enough to show round the disc that fills it."""
    return [Fan(marker.at, 0, 360, 0, marker.radius or board.disc_radius + 8, marker.colour, 0.85)]


def marker_guides(marker: Marker, board: Board) -> list[Guide]:
    radius = marker.radius or board.disc_radius
    guides: list[Guide] = [
        Ring(marker.at, marker.radius or radius + 3 * (marker.at == (0, 0)), 3, marker.colour, 0.95)
    ]
    if marker.start and (length := math.dist(marker.start, marker.at)) > radius + board.disc_radius + 6:
        way = math.degrees(math.atan2(marker.at[1] - marker.start[1], marker.at[0] - marker.start[0]))
        ends = [
            ahead(marker.start, way, board.disc_radius + 2),
            ahead(marker.start, way, length - radius - 2),
        ]
        guides.append(Line(ends, 3, marker.colour, 0.9, dashed=True, arrow=True))
    if marker.alarm:
        centre = marker.start or marker.at
        spikes = [ahead(centre, 15 * k, radius + (15 if k % 2 else 5)) for k in range(25)]
        guides += [Fan(centre, 0, 360, 0, radius + 15, marker.colour, 0.3), Line(spikes, 2.5, marker.colour)]
    return guides
