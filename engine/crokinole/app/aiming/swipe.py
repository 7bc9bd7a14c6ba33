"""The mouse, flicked through the disc as a finger would be."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import linear_regression
from typing import Final

from crokinole.app.aiming.power import power_of
from crokinole.app.aiming.stance import WIDEST_POINTER_AIM, Stance
from crokinole.app.input.events import InputEvent
from crokinole.app.table.context import AppContext
from crokinole.board import Point
from crokinole.motion import Physics
from crokinole.shots import MAX_SPEED, MAX_SPIN, aim_at

REACH: Final = 20.0  # narrow, so that the pointer can get behind the disc without moving it
_LAST: Final = 0.12  # the seconds of a stroke that give its speed
_WAIT: Final = 0.25
_FEEBLE: Final = 0.25  # m/s
_SQUARE: Final = 3.0  # mm off centre that still count as a clean strike

Sample = tuple[float, Point]  # a time, and a point on the board


def read_stroke(
    stroke: Sequence[Sample], start: Point, radius: float, sensitivity: float
) -> tuple[float, float, float] | str:
    """The aim, speed and spin of a stroke through the disc of that `radius` at `start`, or why it is no shot.

    It is measured on the board, so the same gesture gives the same shot at any window size.
    """
    recent = _since(stroke, stroke[-1][0] - _LAST)
    (began, first), (ended, last) = recent[0], recent[-1]
    if ended <= began or (speed := math.dist(first, last) / (ended - began) / 1000 * sensitivity) < _FEEBLE:
        return "Too gentle: swipe briskly through the disc, and let go while still moving."
    # Back to the start of the forward stroke: a wind-up before it is no part of the aim.
    points = [last]
    for (_, one), (_, other) in reversed(list(pairwise(stroke))):
        if sum((other[at] - one[at]) * (last[at] - first[at]) for at in (0, 1)) < 0:
            break
        points.append(one)
    (x, y), (dx, dy) = _fitted(points[::-1])
    right = (x - start[0]) * dy - (y - start[1]) * dx
    before, past = ((end[0] - start[0]) * dx + (end[1] - start[1]) * dy for end in (points[-1], last))
    if abs(right) > radius + 4 or before > radius or past < -radius:
        return "That missed the disc: press behind it, and swipe through it."
    speed = min(speed, MAX_SPEED)
    off_centre = math.copysign(max(abs(right) - _SQUARE, 0), right) / radius
    spin = min(max(off_centre * speed * 1000 / radius, -MAX_SPIN), MAX_SPIN)
    if abs(aim := aim_at(start, (start[0] + dx, start[1] + dy))) > WIDEST_POINTER_AIM:
        return "That would go straight off the board: press behind the disc, and swipe towards the middle."
    return aim, speed, spin


def report_times(moves: Sequence[InputEvent]) -> list[float]:
    """When the mouse reported each of these. The first is where it stood before the stroke.

    A frame's moves arrive together, and the first and last frames of a stroke are only partly filled.
    But a mouse reports at a steady rate, which the frames in between give away.
    """
    ends = [at for at in range(1, len(moves) - 1) if moves[at + 1].polled > moves[at].polled]
    if ends:
        ends = ends[
            max(
                min(sum(moves[at].polled < moves[ends[-1]].polled - 2 * _LAST for at in ends), len(ends) - 2),
                0,
            ) :
        ]
    if len(ends) < 2:
        times = [move.time for move in moves]
        return [max(times[0], 2 * times[1] - times[2]), *times[1:]] if len(times) > 2 else times
    interval = linear_regression(ends, [moves[at].polled for at in ends]).slope
    return [at * interval for at in range(len(moves))]


def _since(stroke: Sequence[Sample], time: float) -> Sequence[Sample]:
    """The stroke from the last sample at or before `time`."""
    return stroke[max((at for at, (when, _) in enumerate(stroke) if when <= time), default=0) :]


def _fitted(points: Sequence[Point]) -> tuple[Point, Point]:
    """The middle and the direction of the line that fits the points best."""
    x, y = (sum(point[at] for point in points) / len(points) for at in (0, 1))
    spread = sum(complex(px - x, py - y) ** 2 for px, py in points)
    angle = math.atan2(spread.imag, spread.real) / 2
    dx, dy = math.cos(angle), math.sin(angle)
    forward = (points[-1][0] - points[0][0]) * dx + (points[-1][1] - points[0][1]) * dy >= 0
    return (x, y), (dx, dy) if forward else (-dx, -dy)


class Swipe:
    """One swipe, from the press on."""

    def __init__(self, context: AppContext, stance: Stance, physics: Physics, pressed: InputEvent) -> None:
        self._context, self._stance, self._physics = context, stance, physics
        self._moves: list[tuple[InputEvent, Point]] = []
        self._before = stance.aim, stance.spin
        self.move(pressed)

    def move(self, event: InputEvent) -> None:
        if point := self._context.table.to_board(*event.at, self._stance.board.disc_height / 2):
            # A hand that waited before it moved starts its stroke here.
            if len(self._moves) > 1 and event.polled - self._moves[-1][0].polled > _WAIT:
                del self._moves[:-1]
            self._moves.append((event, point))

    def cancel(self) -> None:
        self._stance.aim, self._stance.spin = self._before

    def release(self) -> str:
        """Why there is no shot, or nothing."""
        sensitivity = self._context.settings.flick_sensitivity
        times = report_times([event for event, _ in self._moves])
        read = read_stroke(
            list(zip(times, (point for _, point in self._moves), strict=True)) or [(0, (0, 0))],
            self._stance.start,
            self._stance.board.disc_radius,
            sensitivity,
        )
        if isinstance(read, str):
            return read
        self._stance.aim, speed, self._stance.spin = read
        self._stance.power = power_of(speed, self._physics, self._stance.board)
        return ""
