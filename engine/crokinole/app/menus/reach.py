"""This module draws, for a rule card, the fan of angles that a player can reach, and names its parts."""

from typing import Final, NamedTuple

from crokinole.app.menus.diagram import INK, Diagram
from crokinole.board import Point
from crokinole.limits import Range
from crokinole.look import Drawing, Stroke
from crokinole.messages import msg
from crokinole.play.shooting import Flick
from crokinole.rules.referee import Referee
from crokinole.shots import polar_point, shot_heading, start_point
from crokinole.state import State

_EASY: Final = "#1f8f3a"  # darker than the amber, so that the two differ by more than hue
_AMBER: Final = "#f7a81e"
_CONE: Final = "#d8400c"
_FAN_LENGTH: Final = 0.42  # as shares of the outer line's radius
_CONE_LENGTH: Final = 1.38


class LegendLine(NamedTuple):
    """A `LegendLine` is a small picture of one part of the fan, with the words for it."""

    picture: Drawing
    text: str


def _wedge(at: Point, headings: Range, length: float, colour: str, width: float = 0) -> Stroke:
    """Return a filled wedge with its point `at` a place, between two directions in degrees."""
    first, last = headings
    arc = [polar_point(length, first + (last - first) * step / 24) for step in range(25)]
    return Stroke((at, *((at[0] + x, at[1] + y) for x, y in arc)), width, colour, fill=True)


class Reach:
    """A `Reach` is the fan of one lined-up shot: its easy and strained aims, and the cone of its error."""

    def __init__(self, flick: Flick, state: State, referee: Referee) -> None:
        shot, self._size = flick.shot, state.board.outer_line
        self._start = start_point(flick.pick.seat, shot.along, shot.depth, state.board)
        limits = referee.limits(state, flick.pick.seat, self._start)
        self._allowed, self._easy, self._aim = limits.allowed, limits.easy, shot.aim
        self._spread = 2 * limits.error(shot.aim)  # as at the table

    def draw(self, diagram: Diagram) -> None:
        """Draw the fan and the cone on a diagram."""
        start, aim = self._start, self._aim
        fan = [
            _wedge(start, self._headings(aims), _FAN_LENGTH * self._size, diagram.faded(colour, 0.92))
            for aims, colour in ((self._allowed, _AMBER), (self._easy, _EASY))
            if aims[0] <= aims[1]
        ]
        diagram.strokes(fan)
        cone = self._headings((aim - self._spread, aim + self._spread))
        diagram.strokes([_wedge(start, cone, _CONE_LENGTH * self._size, _CONE if self._spread else INK, 2)])

    def legend(self) -> list[LegendLine]:
        """Return a line for each part that the fan has."""
        parts = [
            (self._easy[0] <= self._easy[1], _EASY, 34, msg("Green is easy.")),
            (self._easy != self._allowed, _AMBER, 34, msg("Amber is strained.")),
            (self._spread > 0, _CONE, 11, msg("The cone is the wobble.")),
        ]
        return [
            LegendLine((_wedge((0, -0.85), (90 - half, 90 + half), 1.65, colour, 0.1),), text)
            for is_drawn, colour, half, text in parts
            if is_drawn
        ]

    def _headings(self, aims: Range) -> Range:
        """Return the directions on the board of the two ends of a range of aims."""
        return shot_heading(self._start, aims[0]), shot_heading(self._start, aims[1])
