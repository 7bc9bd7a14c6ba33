"""This module turns the markers that a game's rules ask for into guides on the board."""

import math

from crokinole.app.scene import Fan, Guide, Line, Ring
from crokinole.board import Board, Point
from crokinole.look import Marker
from crokinole.shots import polar_point


def point_ahead(start: Point, degrees: float, distance: float) -> Point:
    """Return the point that lies `distance` mm from `start`, in a direction anticlockwise from east."""
    x, y = polar_point(distance, degrees)
    return start[0] + x, start[1] + y


def spot_guides(marker: Marker, board: Board) -> list[Guide]:
    """Return shapes that draw a marker on the board as a filled spot, wide enough to show round a disc.

    They include its arrow and its spiked warning ring, if it has them.
    """
    spot = Fan(marker.at, 0, 360, 0, marker.radius or board.disc_radius + 8, marker.colour, 0.85)
    return [spot, *_arrow_and_alarm(marker, board)]


def marker_guides(marker: Marker, board: Board) -> list[Guide]:
    """Return shapes that draw a marker on the board: a ring, and any arrow and spiked warning ring."""
    round_the_hole = marker.at == (0, 0)
    radius = marker.radius or board.disc_radius + (3 if round_the_hole else 0)
    return [Ring(marker.at, radius, 3, marker.colour, 0.95), *_arrow_and_alarm(marker, board)]


def _arrow_and_alarm(marker: Marker, board: Board) -> list[Guide]:
    """Return the shapes of a board marker's dashed arrow and spiked warning ring, where it has them."""
    radius, guides = marker.radius or board.disc_radius, list[Guide]()
    if marker.start and (length := math.dist(marker.start, marker.at)) > radius + board.disc_radius + 6:
        direction = math.degrees(math.atan2(marker.at[1] - marker.start[1], marker.at[0] - marker.start[0]))
        ends = [
            point_ahead(marker.start, direction, board.disc_radius + 2),
            point_ahead(marker.start, direction, length - radius - 2),
        ]
        guides.append(Line(ends, 3, marker.colour, 0.9, dashed=True, arrow=True))
    if marker.alarm:
        centre = marker.start or marker.at
        spikes = [point_ahead(centre, 15 * k, radius + (15 if k % 2 else 5)) for k in range(25)]
        guides += [Fan(centre, 0, 360, 0, radius + 15, marker.colour, 0.3), Line(spikes, 2.5, marker.colour)]
    return guides
