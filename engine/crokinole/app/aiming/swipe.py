"""This module lets a player shoot by swiping the mouse through the disc, as a finger would flick it."""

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
from crokinole.messages import msg
from crokinole.motion import Physics
from crokinole.shots import MAX_SPEED, MAX_SPIN, aim_at

SLIDE_REACH: Final = 20.0  # mm; narrow, so that the pointer can get behind the disc without moving it
_SPEED_WINDOW: Final = 0.12  # the last seconds of a swipe, which give its speed
_MAX_PAUSE: Final = 0.25  # seconds; after a longer one, the swipe starts afresh
_MIN_SPEED: Final = 0.25  # m/s
_SPINLESS_OFFSET: Final = 3.0  # mm off centre that still count as a clean strike

Sample = tuple[float, Point]  # a time, and a point on the board


def read_swipe(
    swipe: Sequence[Sample], start: Point, radius: float, sensitivity: float
) -> tuple[float, float, float] | str:
    """Return the aim, speed and spin of a swipe through the disc at `start`, or why it is no shot.

    The swipe is measured on the board, so the same gesture gives the same shot at any window size.
    """
    recent = _samples_since(swipe, swipe[-1][0] - _SPEED_WINDOW)
    (began, first), (ended, last) = recent[0], recent[-1]
    speed = math.dist(first, last) / (ended - began) / 1000 * sensitivity if ended > began else 0.0
    if speed < _MIN_SPEED:
        return msg("Too gentle: swipe briskly through the disc, and let go while still moving.")
    points = _forward_part(swipe, (last[0] - first[0], last[1] - first[1]))
    (x, y), (dx, dy) = _fit_line(points)
    right_of_centre = (x - start[0]) * dy - (y - start[1]) * dx
    began_ahead, ended_ahead = (
        (end[0] - start[0]) * dx + (end[1] - start[1]) * dy for end in (points[0], last)
    )
    if abs(right_of_centre) > radius + 4 or began_ahead > radius or ended_ahead < -radius:
        return msg("That missed the disc: press behind it, and swipe through it.")
    aim = aim_at(start, (start[0] + dx, start[1] + dy))
    if abs(aim) > WIDEST_POINTER_AIM:
        return msg(
            "That would go straight off the board: press behind the disc, and swipe towards the middle."
        )
    speed = min(speed, MAX_SPEED)
    off_centre = math.copysign(max(abs(right_of_centre) - _SPINLESS_OFFSET, 0), right_of_centre) / radius
    spin = min(max(off_centre * speed * 1000 / radius, -MAX_SPIN), MAX_SPIN)
    return aim, speed, spin


def report_times(moves: Sequence[InputEvent]) -> list[float]:
    """Return an estimate of when the mouse reported each move. The first is where it stood before the swipe.

    A frame's moves arrive together, and the first and last frames of a swipe are only partly filled.
    But a mouse reports at a steady rate, which can be measured from the frames in between.
    """
    frame_ends = [
        index for index in range(1, len(moves) - 1) if moves[index + 1].polled > moves[index].polled
    ]
    if len(frame_ends) < 2:
        times = [move.time for move in moves]
        return [max(times[0], 2 * times[1] - times[2]), *times[1:]] if len(times) > 2 else times
    # Only the recent frames are measured, but at least two.
    recent_from = moves[frame_ends[-1]].polled - 2 * _SPEED_WINDOW
    old_frames = sum(moves[index].polled < recent_from for index in frame_ends)
    frame_ends = frame_ends[min(old_frames, len(frame_ends) - 2) :]
    interval = linear_regression(frame_ends, [moves[index].polled for index in frame_ends]).slope
    return [index * interval for index in range(len(moves))]


def _samples_since(swipe: Sequence[Sample], time: float) -> Sequence[Sample]:
    """Return the part of a swipe that starts with its last sample at or before `time`."""
    return swipe[max((index for index, (when, _) in enumerate(swipe) if when <= time), default=0) :]


def _forward_part(swipe: Sequence[Sample], forwards: Point) -> list[Point]:
    """Return a mouse swipe's points since it last moved against the vector `forwards`, so no wind-up."""
    points = [swipe[-1][1]]
    for (_, earlier), (_, later) in reversed(list(pairwise(swipe))):
        if (later[0] - earlier[0]) * forwards[0] + (later[1] - earlier[1]) * forwards[1] < 0:
            break
        points.append(earlier)
    return points[::-1]


def _fit_line(points: Sequence[Point]) -> tuple[Point, Point]:
    """Return the centre of the points, and the unit vector of the line that fits them, from first to last."""
    x, y = (sum(point[axis] for point in points) / len(points) for axis in (0, 1))
    spread = sum(complex(px - x, py - y) ** 2 for px, py in points)
    angle = math.atan2(spread.imag, spread.real) / 2
    dx, dy = math.cos(angle), math.sin(angle)
    is_forwards = (points[-1][0] - points[0][0]) * dx + (points[-1][1] - points[0][1]) * dy >= 0
    return (x, y), (dx, dy) if is_forwards else (-dx, -dy)


class Swipe:
    """A `Swipe` is a mouse gesture whose path through the disc gives the shot's aim, speed and spin."""

    def __init__(self, context: AppContext, stance: Stance, physics: Physics, pressed: InputEvent) -> None:
        self._context, self._stance, self._physics = context, stance, physics
        self._moves: list[tuple[InputEvent, Point]] = []
        self._before = stance.aim, stance.spin
        self.move(pressed)

    def move(self, event: InputEvent) -> None:
        """Add the point on the board that the pointer has moved to, to the swipe's path."""
        if point := self._context.table.to_board(*event.at, self._stance.board.disc_height / 2):
            # If the player paused before moving, the swipe starts where they paused.
            if len(self._moves) > 1 and event.polled - self._moves[-1][0].polled > _MAX_PAUSE:
                del self._moves[:-1]
            self._moves.append((event, point))

    def cancel(self) -> None:
        """Put the aim and the spin back to what they were before the swipe."""
        self._stance.aim, self._stance.spin = self._before

    def finish(self) -> str:
        """Set the stance's aim, power and spin from the swipe and return "", or return why it is no shot."""
        stance, times = self._stance, report_times([event for event, _ in self._moves])
        samples = list(zip(times, (point for _, point in self._moves), strict=True)) or [(0, (0, 0))]
        sensitivity = self._context.settings.flick_sensitivity
        shot_or_reason = read_swipe(samples, stance.start, stance.radius, sensitivity)
        if isinstance(shot_or_reason, str):
            return shot_or_reason
        stance.aim, speed, stance.spin = shot_or_reason
        stance.power = power_of(speed, self._physics, stance.board)
        return ""
