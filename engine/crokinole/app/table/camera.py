"""This module moves the camera: to a seat, round the table, overhead, into a chair, or close to a disc."""

import math
from dataclasses import replace
from typing import Final, NamedTuple

from crokinole.app.input.events import InputEvent
from crokinole.app.scene import SEAT_DISTANCE, SEAT_PITCH, Vec, View, seat_view, sizes
from crokinole.app.table.framing import framing_for
from crokinole.app.ui.keymap import Keymap
from crokinole.board import Board, Point
from crokinole.limits import Eye
from crokinole.messages import msg
from crokinole.shots import normalise_angle, polar_point, seat_bearing

_GLIDE_SECONDS: Final = 0.9
_NUDGE_SECONDS: Final = 0.2
_OVERHEAD_PITCH: Final = 90.0
_EYE_HEIGHT: Final = 620.0
_HALF_HEIGHT: Final = 0.328  # the tangent of half the field of view at zoom 1


class ViewParameters(NamedTuple):
    """`ViewParameters` describe a view as numbers, which can be blended while the camera glides."""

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
    drop: float = 0.0


def ease(share: float) -> float:
    """Return an animation's progress, from 0 to 1, smoothed so that it starts and ends slowly."""
    return share * share * (3 - 2 * share)


class Camera:
    """A `Camera` glides towards the view that was last asked for, by the game or by the player."""

    def __init__(self, seat: str, board: Board) -> None:
        self.seat, self._board = seat, board
        self.instant = False  # it jumps instead of gliding
        self._chair: Eye | None = None
        self._size: Point = (1280, 720)  # of the window
        self._from = self._to = self._now = self._framed(ViewParameters(seat_bearing(seat)))
        self._progress, self._seconds = 1.0, _GLIDE_SECONDS
        self.dragged: Point | None = None  # where the pointer last was, while it drags the view

    @property
    def gliding(self) -> bool:
        """Return whether the camera is still on its way to a new view."""
        return self._progress < 1

    @property
    def seated(self) -> bool:
        """Return whether the rules keep the camera in a chair, from which the player can only lean."""
        return self._chair is not None

    @property
    def overhead(self) -> bool:
        """Return whether the camera looks straight down, or is on its way to do so."""
        return self._to.pitch == _OVERHEAD_PITCH

    @property
    def bearing(self) -> float:
        """Return the direction from the centre in which the camera will end up, in degrees from east."""
        return self._to.bearing

    def sit(self, seat: str, chair: Eye | None = None) -> None:
        """Move the camera smoothly to a seat, keeping the player's pitch and zoom.

        `chair` is the fixed viewpoint there, in a game whose rules make the players stay seated.
        """
        if (seat, chair) != (self.seat, self._chair):
            self.seat, self._chair = seat, chair
            back = chair.back if chair else self._to.back
            self._glide_to(
                self._to._replace(bearing=seat_bearing(seat), seated=float(bool(chair)), lean=0, back=back)
            )

    def close_up(self, point: Point | None) -> None:
        """Glide in to look closely at a point on the board, or with None glide back out."""
        if point:
            if not self._now.close:
                self._now = self._now._replace(x=point[0], y=point[1])
            self._glide_to(self._to._replace(close=1.0, x=point[0], y=point[1]), 0.6)
        elif self._to.close:
            self._glide_to(self._to._replace(close=0.0), 0.6)

    def toggle_overhead(self, keys: Keymap) -> str:
        """Switch between the seat's view and the view from above, and return "".

        If the rules forbid that, change nothing and return a message that says so.
        """
        if self._chair:
            return msg(
                "You stay in your chair in this game: no view from above. Lean with {left} and {right}.",
                left=keys.name_for("a"),
                right=keys.name_for("d"),
            )
        pitch = SEAT_PITCH if self.overhead else _OVERHEAD_PITCH
        self._glide_to(self._to._replace(bearing=seat_bearing(self.seat), pitch=pitch, zoom=1.0), 0.6)
        return ""

    def handle(self, event: InputEvent, scale: float) -> bool:
        """Orbit, zoom or reset the view if the event asks for that, and return whether it did."""
        if event.kind in ("down", "up") and event.key in ("mouse2", "mouse3"):
            self.dragged = event.at if event.kind == "down" else None
        elif event.kind == "move" and self.dragged:
            across, down = ((now - was) / scale for now, was in zip(event.at, self.dragged, strict=True))
            self.dragged = event.at
            self._orbit(-0.3 * across, 0.2 * down, 0.0)
        elif event.pressed_or_repeated("a", "d"):
            self._orbit(10 if event.key == "d" else -10, 0, _NUDGE_SECONDS)
        elif event.pressed_or_repeated("wheel_up", "wheel_down", "+", "=", "-"):
            zoom = self._to.zoom * (1 / 1.12 if event.key in ("wheel_down", "-") else 1.12)
            self._glide_to(self._to._replace(zoom=min(max(zoom, 0.7), 3.0)), _NUDGE_SECONDS)
        elif event.pressed("0"):
            self._glide_to(
                self._to._replace(
                    bearing=seat_bearing(self.seat), pitch=SEAT_PITCH, zoom=1.0, lean=0.0, close=0.0
                ),
                0.6,
            )
        else:
            return False
        return True

    def tick(self, seconds: float) -> bool:
        """Move the camera on by that much time, and return whether it moved."""
        if not self.gliding:
            return False
        self._progress = min(self._progress + seconds / self._seconds, 1.0) if self._seconds else 1.0
        self._now = ViewParameters(*_mix_numbers(self._from, self._to, ease(self._progress)))
        return True

    def frame_in(self, size: Point) -> bool:
        """Frame the board in a window of that size, at once. Return whether the size is a new one."""
        if size == self._size:
            return False
        self._size = size
        self._to = self._framed(self._to)
        self._from, self._now = (self._framed(view) for view in (self._from, self._now))
        return True

    def _framed(self, parameters: ViewParameters) -> ViewParameters:
        """Return the view with the scale and drop that put the board in its place in the window.

        They are those of the seat's standard view, or of the one from above, whatever the orbit and zoom.
        """
        pitch = _OVERHEAD_PITCH if parameters.pitch == _OVERHEAD_PITCH else SEAT_PITCH
        standard = ViewParameters(seat_bearing(self.seat), pitch, 1.0, parameters.seated, 0, parameters.back)
        framing = framing_for(self._board, self.view(standard), self._size)
        return parameters._replace(**framing._asdict())

    def view(self, parameters: ViewParameters | None = None) -> View:
        """Return the view that these parameters describe, or by default the camera's present view."""
        parameters = parameters or self._now
        view = seat_view(
            parameters.bearing, parameters.pitch, SEAT_DISTANCE * sizes.relative_size(self._board)
        )
        if parameters.seated:
            view = _blend_views(view, _view_from_chair(parameters, self._board), parameters.seated)
        view = View(view.eye, view.target, view.heading, view.zoom * parameters.zoom)
        if parameters.close:
            back = polar_point(30, parameters.bearing)  # nearly overhead, since a line is called from above
            near = View(
                (parameters.x + back[0], parameters.y + back[1], 290),
                (parameters.x, parameters.y, 0),
                view.heading,
            )
            view = _blend_views(view, near, parameters.close)
        return replace(view, scale=parameters.scale, drop=parameters.drop)

    def _orbit(self, around: float, up: float, seconds: float) -> None:
        """Turn the camera round the table and tilt it, by degrees. In a chair, lean sideways instead."""
        to = self._to
        if self._chair:
            self._glide_to(
                to._replace(lean=min(max(to.lean + 5 * around, -self._chair.lean), self._chair.lean)), seconds
            )
        else:
            self._glide_to(
                to._replace(bearing=to.bearing + around, pitch=min(max(to.pitch + up, 12), _OVERHEAD_PITCH)),
                seconds,
            )

    def _glide_to(self, parameters: ViewParameters, seconds: float = _GLIDE_SECONDS) -> None:
        """Start a glide of that many seconds from the present view to the one that is given."""
        # Turn the short way round. To the opposite seat, turn to the left, as play does.
        self._from = self._now._replace(
            bearing=parameters.bearing + normalise_angle(self._now.bearing - parameters.bearing - 1) + 1
        )
        # A drag of the view keeps its framing, or the picture would jump as the view came overhead.
        self._to = self._framed(parameters) if seconds > _NUDGE_SECONDS else parameters
        self._progress, self._seconds = 0.0, 0.0 if self.instant else seconds


def _view_from_chair(parameters: ViewParameters, board: Board) -> View:
    """Return the view from a seated player's eye, wide enough for the whole board."""
    rim = sizes.board_reach(board) + 5
    near, far = math.atan2(_EYE_HEIGHT, parameters.back - rim), math.atan2(_EYE_HEIGHT, parameters.back + rim)
    (x, y), (right_x, right_y) = (
        polar_point(parameters.back, parameters.bearing),
        polar_point(parameters.lean, parameters.bearing + 90),
    )
    target = polar_point(parameters.back - _EYE_HEIGHT / math.tan((near + far) / 2), parameters.bearing)
    zoom = _HALF_HEIGHT * 0.76 / math.tan((near - far) / 2)
    return View((x + right_x, y + right_y, _EYE_HEIGHT), (*target, 0), parameters.bearing - 180, zoom)


def _mix_numbers(one: tuple[float, ...], other: tuple[float, ...], share: float) -> list[float]:
    """Return the numbers that each lie `share` of the way from those in `one` to those in `other`."""
    return [b if share >= 1 else a + (b - a) * share for a, b in zip(one, other, strict=True)]


def between(one: Vec, other: Vec, share: float) -> Vec:
    """Return the point that lies `share` of the way from `one` to `other`."""
    x, y, z = _mix_numbers(one, other, share)
    return x, y, z


def _blend_views(one: View, other: View, share: float) -> View:
    """Return the view that lies `share` of the way from `one` to `other`, with the heading of `one`."""
    zoom = one.zoom + (other.zoom - one.zoom) * share
    return View(
        between(one.eye, other.eye, share), between(one.target, other.target, share), one.heading, zoom
    )
