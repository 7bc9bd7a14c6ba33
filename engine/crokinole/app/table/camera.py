"""The eye: at a seat, orbiting, above the board, leaning in a chair, or close to a disc."""

import math
from dataclasses import replace
from typing import Final, NamedTuple

from crokinole.app.input.events import InputEvent
from crokinole.app.scene import SEAT_DISTANCE, SEAT_PITCH, Vec, View, seat_view, sizes
from crokinole.app.table.fitting import Fit
from crokinole.board import Board, Point
from crokinole.limits import Eye
from crokinole.shots import bearing, half_turn, polar

_GLIDE: Final = 0.9  # seconds
_NUDGE: Final = 0.2
_ABOVE: Final = 90.0
_EYE_HEIGHT: Final = 620.0
_HALF_HEIGHT: Final = 0.328  # the tangent of half the field of view at zoom 1


class Gaze(NamedTuple):
    """A view as numbers that can be blended."""

    bearing: float
    pitch: float = SEAT_PITCH
    zoom: float = 1.0
    seated: float = 0.0  # 1 while the rules keep the eye in its chair
    lean: float = 0.0
    back: float = _EYE_HEIGHT
    close: float = 0.0  # 1 in a close-up of (x, y)
    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0
    shift: float = 0.0
    drop: float = 0.0


def ease(share: float) -> float:
    return share * share * (3 - 2 * share)


class Camera:
    def __init__(self, seat: str, board: Board) -> None:
        self.seat, self.instant, self._board = seat, False, board
        self._chair: Eye | None = None
        self._from = self._to = self._now = Gaze(bearing(seat))
        self._share, self._seconds = 1.0, _GLIDE
        self.dragged: Point | None = None

    @property
    def gliding(self) -> bool:
        return self._share < 1

    @property
    def seated(self) -> bool:
        return self._chair is not None

    @property
    def overhead(self) -> bool:
        return self._to.pitch == _ABOVE

    @property
    def bearing(self) -> float:
        return self._to.bearing

    def sit(self, seat: str, chair: Eye | None = None) -> None:
        """Go to a seat, keeping the player's own pitch and zoom."""
        if (seat, chair) != (self.seat, self._chair):
            self.seat, self._chair = seat, chair
            back = chair.back if chair else self._to.back
            self._go(self._to._replace(bearing=bearing(seat), seated=float(bool(chair)), lean=0, back=back))

    def close_up(self, point: Point | None) -> None:
        if point:
            self._now = self._now._replace(x=point[0], y=point[1]) if not self._now.close else self._now
            self._go(self._to._replace(close=1.0, x=point[0], y=point[1]), 0.6)
        elif self._to.close:
            self._go(self._to._replace(close=0.0), 0.6)

    def toggle_overhead(self) -> str:
        """Switch between the seat and the view from above. Returns why not, if the rules forbid it."""
        if self._chair:
            return "You stay in your chair in this game: no view from above. Lean with A and D."
        pitch = SEAT_PITCH if self.overhead else _ABOVE
        self._go(self._to._replace(bearing=bearing(self.seat), pitch=pitch, zoom=1.0), 0.6)
        return ""

    def handle(self, event: InputEvent, scale: float) -> bool:
        """Take the event if it steers the view."""
        if event.kind in ("down", "up") and event.key in ("mouse2", "mouse3"):
            self.dragged = event.at if event.kind == "down" else None
        elif event.kind == "move" and self.dragged:
            across, down = ((now - was) / scale for now, was in zip(event.at, self.dragged, strict=True))
            self.dragged = event.at
            self._orbit(-0.3 * across, 0.2 * down, 0.0)
        elif event.struck("a", "d"):
            self._orbit(10 if event.key == "d" else -10, 0, _NUDGE)
        elif event.struck("wheel_up", "wheel_down", "+", "=", "-"):
            zoom = self._to.zoom * (1 / 1.12 if event.key in ("wheel_down", "-") else 1.12)
            self._go(self._to._replace(zoom=min(max(zoom, 0.7), 3.0)), _NUDGE)
        elif event.pressed("0"):
            self._go(
                self._to._replace(
                    bearing=bearing(self.seat), pitch=SEAT_PITCH, zoom=1.0, lean=0.0, close=0.0
                ),
                0.6,
            )
        else:
            return False
        return True

    def tick(self, seconds: float) -> bool:
        if not self.gliding:
            return False
        self._share = min(self._share + seconds / self._seconds, 1.0) if self._seconds else 1.0
        self._now = Gaze(*_mix(self._from, self._to, ease(self._share)))
        return True

    @property
    def default_view(self) -> View:
        """The view that it is going to, without the player's own orbit and zoom, and filling the window."""
        to = self._to
        return self.view(
            Gaze(bearing(self.seat), _ABOVE if self.overhead else SEAT_PITCH, 1.0, to.seated, 0.0, to.back)
        )

    @property
    def fit(self) -> Fit:
        return Fit(self._to.scale, self._to.shift, self._to.drop)

    def set_fit(self, fit: Fit) -> None:
        if fit != self.fit:
            self._go(self._to._replace(**fit._asdict()), self._seconds if self.gliding else _NUDGE)

    def view(self, gaze: Gaze | None = None) -> View:
        gaze = gaze or self._now
        view = seat_view(gaze.bearing, gaze.pitch, SEAT_DISTANCE * sizes.scale(self._board))
        if gaze.seated:
            view = _blend(view, _from_chair(gaze, self._board), gaze.seated)
        view = View(view.eye, view.target, view.heading, view.zoom * gaze.zoom)
        if gaze.close:
            back = polar(30, gaze.bearing)  # nearly overhead, since a line is called from above
            near = View((gaze.x + back[0], gaze.y + back[1], 290), (gaze.x, gaze.y, 0), view.heading)
            view = _blend(view, near, gaze.close)
        return replace(view, scale=gaze.scale, shift=gaze.shift, drop=gaze.drop)

    def _orbit(self, around: float, up: float, seconds: float) -> None:
        to = self._to
        if self._chair:
            self._go(
                to._replace(lean=min(max(to.lean + 5 * around, -self._chair.lean), self._chair.lean)), seconds
            )
        else:
            self._go(
                to._replace(bearing=to.bearing + around, pitch=min(max(to.pitch + up, 12), _ABOVE)), seconds
            )

    def _go(self, gaze: Gaze, seconds: float = _GLIDE) -> None:
        # The short way round; and straight across the table, to the left, as play goes.
        self._from = self._now._replace(
            bearing=gaze.bearing + half_turn(self._now.bearing - gaze.bearing - 1) + 1
        )
        self._to, self._share, self._seconds = gaze, 0.0, 0.0 if self.instant else seconds


def _from_chair(gaze: Gaze, board: Board) -> View:
    """The view from the shoulder's place, wide enough for the whole board."""
    rim = sizes.board_reach(board) + 5
    near, far = math.atan2(_EYE_HEIGHT, gaze.back - rim), math.atan2(_EYE_HEIGHT, gaze.back + rim)
    (x, y), (right_x, right_y) = polar(gaze.back, gaze.bearing), polar(gaze.lean, gaze.bearing + 90)
    target = polar(gaze.back - _EYE_HEIGHT / math.tan((near + far) / 2), gaze.bearing)
    zoom = _HALF_HEIGHT * 0.76 / math.tan((near - far) / 2)
    return View((x + right_x, y + right_y, _EYE_HEIGHT), (*target, 0), gaze.bearing - 180, zoom)


def _mix(one: tuple[float, ...], other: tuple[float, ...], share: float) -> list[float]:
    return [b if share >= 1 else a + (b - a) * share for a, b in zip(one, other, strict=True)]


def between(one: Vec, other: Vec, share: float) -> Vec:
    x, y, z = _mix(one, other, share)
    return x, y, z


def _blend(one: View, other: View, share: float) -> View:
    zoom = one.zoom + (other.zoom - one.zoom) * share
    return View(
        between(one.eye, other.eye, share), between(one.target, other.target, share), one.heading, zoom
    )
