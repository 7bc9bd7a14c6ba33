"""This module turns the markers that a game's rules ask for into guides and labels on the board."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from crokinole.app.scene import Fan, Guide, Line, Ring, Vec
from crokinole.app.ui import style
from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.errors import CrokinoleError
from crokinole.look import Marker
from crokinole.rules.placement import disc_centred_at
from crokinole.rules.referee import Referee
from crokinole.shots import polar_point
from crokinole.state import State

_NUDGE: Final = 3.0  # mm that a disc may move, and still be in its ring


@dataclass(frozen=True)
class Label:
    """A `Label` is a word or a number that floats over a place on the table."""

    at: Vec
    text: str
    colour: str = style.TEXT
    bulk: float = 0.0  # mm by which the radius of what it labels is more than an ordinary disc's


class LastingMarkers:
    """`LastingMarkers` are the markers of a state that are no forecasts, as `guides` and `labels`.

    One that marks a spot is always on show, and one that rings a disc only while the disc lies there.
    """

    def __init__(self, referee: Referee, state: State) -> None:
        self._state, self._moved = state, set[int]()
        self._rings: list[tuple[Marker, Disc | None]] = []  # each with any disc that it rings
        # A game need only have markers when a player decides, and a failure is reported then.
        with suppress(CrokinoleError):
            lasting = [marker for marker in referee.markers(state) if not is_forecast(marker)]
            self._rings = [(marker, disc_centred_at(marker.at, state)) for marker in lasting]
        self._ringed = {disc.id: (disc.x, disc.y) for _, disc in self._rings if disc}
        self._choose_shown()

    def follow(self, disc: int, at: Vec) -> bool:
        """Note where a disc is now drawn, and return whether that hides a marker or brings one back."""
        has_moved = disc in self._ringed and math.dist(self._ringed[disc], at[:2]) > _NUDGE
        if has_moved == (disc in self._moved):
            return False
        self._moved ^= {disc}
        self._choose_shown()
        return True

    def _choose_shown(self) -> None:
        """Make the guides and labels of the markers whose discs, if they have any, have not moved."""
        shown = [marker for marker, disc in self._rings if not (disc and disc.id in self._moved)]
        self.guides = [guide for marker in shown for guide in marker_guides(marker, self._state)]
        self.labels = marker_labels(shown, self._state)


def is_forecast(marker: Marker) -> bool:
    """Return whether a marker tells what is to come, which the next move may make untrue."""
    return marker.start is not None or marker.alarm


def point_ahead(start: Point, degrees: float, distance: float) -> Point:
    """Return the point that lies `distance` mm from `start`, in a direction anticlockwise from east."""
    x, y = polar_point(distance, degrees)
    return start[0] + x, start[1] + y


def radius_at(point: Point, state: State) -> float:
    """Return the radius of the disc that lies at that point, or that of the board's discs if none does."""
    disc = disc_centred_at(point, state)
    return disc.radius_on(state.board) if disc else state.board.disc_radius


def spot_guides(marker: Marker, state: State) -> list[Guide]:
    """Return shapes that draw a marker on the board as a filled spot, wide enough to show round a disc.

    They include its arrow and its spiked warning ring, if it has them.
    """
    spot = Fan(marker.at, 0, 360, 0, marker.radius or radius_at(marker.at, state) + 8, marker.colour, 0.85)
    return [spot, *_arrow_and_alarm(marker, state)]


def marker_guides(marker: Marker, state: State) -> list[Guide]:
    """Return shapes that draw a marker on the board: a ring, and any arrow and spiked warning ring."""
    round_the_hole = marker.at == (0, 0)
    radius = marker.radius or radius_at(marker.at, state) + (3 if round_the_hole else 0)
    return [Ring(marker.at, radius, 3, marker.colour, 0.95), *_arrow_and_alarm(marker, state)]


def marker_labels(markers: Sequence[Marker], state: State) -> list[Label]:
    """Return a floating text label for each of these board markers that has text, without repeats."""
    labels = (
        Label((*mark.at, 0), mark.text, mark.colour, radius_at(mark.at, state) - state.board.disc_radius)
        for mark in markers
        if mark.text
    )
    return list(dict.fromkeys(labels))


def _arrow_and_alarm(marker: Marker, state: State) -> list[Guide]:
    """Return the shapes of a board marker's dashed arrow and spiked warning ring, where it has them."""
    radius, guides = marker.radius or radius_at(marker.at, state), list[Guide]()
    at_start = radius_at(marker.start or marker.at, state)
    if marker.start and (length := math.dist(marker.start, marker.at)) > radius + at_start + 6:
        direction = math.degrees(math.atan2(marker.at[1] - marker.start[1], marker.at[0] - marker.start[0]))
        ends = [
            point_ahead(marker.start, direction, at_start + 2),
            point_ahead(marker.start, direction, length - radius - 2),
        ]
        guides.append(Line(ends, 3, marker.colour, 0.9, dashed=True, arrow=True))
    if marker.alarm:
        centre, radius = marker.start or marker.at, marker.radius or at_start
        spikes = [point_ahead(centre, 15 * k, radius + (15 if k % 2 else 5)) for k in range(25)]
        guides += [Fan(centre, 0, 360, 0, radius + 15, marker.colour, 0.3), Line(spikes, 2.5, marker.colour)]
    return guides
