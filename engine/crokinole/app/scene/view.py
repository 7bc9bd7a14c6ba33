"""This module says where the camera is, and maps points of the scene to pixels and back."""

import math
from dataclasses import dataclass
from typing import Final

from crokinole.app.scene import sizes
from crokinole.app.scene.layout import Vec
from crokinole.board import BOARD, Point
from crokinole.shots import polar_point

SEAT_PITCH: Final = 35.0
SEAT_DISTANCE: Final = 1080.0
NEAR_FAR: Final = (20.0, 12_000.0)  # how near and how far the eye sees

# Tangents of half the field of view at zoom 1. A narrow window sees higher, and a wide one wider.
_HALF_HEIGHT: Final = 0.328
_HALF_WIDTH: Final = 0.57  # takes in the bowls, the discs in hand and the dice
_TALL_HALF_WIDTH: Final = 0.42  # takes in only the board
# How far up the window, from -1 to 1, the board's near and far edges may reach: the rest is the HUD's.
_NEAR_EDGE: Final = -0.81
_FAR_EDGE: Final = 0.78


@dataclass(frozen=True, slots=True)
class View:
    """A `View` is a camera at `eye` that looks at `target`, which appears in the middle of the window.

    `heading` is the way the camera faces, in degrees anticlockwise from east: 90 from the south seat. It
    decides which way is up when the eye is straight above the target. To make room for panels, `scale`
    shrinks the whole picture, and `shift` and `drop` move it right and down by shares of the window.
    """

    eye: Vec
    target: Vec
    heading: float
    zoom: float = 1.0
    scale: float = 1.0
    shift: float = 0.0
    drop: float = 0.0


def seat_view(bearing: float, pitch: float = SEAT_PITCH, distance: float = SEAT_DISTANCE) -> View:
    """Return the view from the seat at `bearing` (south is 270), looking down by `pitch` degrees.

    At the default distance from the centre, or any greater, the standard board fits at every pitch.
    """
    back, up = polar_point(SEAT_DISTANCE, pitch)
    rim = sizes.board_radius(BOARD)
    near = max(math.atan2(up - z, back - rim) for z in (sizes.TABLE_Z, BOARD.rail_height))
    far = math.atan2(up - BOARD.rail_height, back + rim)
    half = max(_HALF_HEIGHT, 2 * math.tan((near - far) / 2) / (_FAR_EDGE - _NEAR_EDGE))
    # Perspective swells the near half, so the eye aims short of the centre.
    dip = near - math.atan(-_NEAR_EDGE * half)
    scale = distance / SEAT_DISTANCE
    eye = (*polar_point(back * scale, bearing), up * scale)
    short = max(0.0, back - up / math.tan(dip)) * min(scale, 1.0)
    return View(eye, (*polar_point(short, bearing), 0.0), bearing - 180, _HALF_HEIGHT / half)


class Projection:
    """This class projects a `View` onto a window of a given size, and so maps points to pixels and back."""

    def __init__(self, view: View, size: tuple[int, int]) -> None:
        self.view = view
        self.size = width, height = max(size[0], 1), max(size[1], 1)
        wide = min(max(_HALF_WIDTH * width / height / 1.25, _TALL_HALF_WIDTH), _HALF_WIDTH)
        # A steep view zooms out to fit the board's depth, which a narrow window has room for already.
        self.half_height = max(_HALF_HEIGHT / view.zoom, wide * height / width / max(view.zoom, 1.0))
        self.half_height /= view.scale
        self._middle = width * (0.5 + view.shift), height * (0.5 + view.drop)
        self.half_width = self.half_height * width / height
        self.pixel = 2 * self.half_height / height  # a pixel's width at a millimetre from the eye
        dx, dy, dz = _minus(view.target, view.eye)
        level = math.hypot(dx, dy)
        facing = math.atan2(dy, dx) if level > 1e-3 * abs(dz) else math.radians(view.heading)
        dip = math.atan2(-dz, level)
        cos, sin = math.cos(facing), math.sin(facing)
        self.right: Vec = (sin, -cos, 0.0)
        self.forward: Vec = (cos * math.cos(dip), sin * math.cos(dip), -math.sin(dip))
        self.up: Vec = (cos * math.sin(dip), sin * math.sin(dip), math.cos(dip))

    def to_screen(self, point: Vec) -> Point:
        """Return where a 3D point appears in the window, in pixels from the top left.

        A point behind the camera lands far outside the window.
        """
        ray = _minus(point, self.view.eye)
        scale = max(_dot(ray, self.forward), 1e-3) * self.pixel
        return self._middle[0] + _dot(ray, self.right) / scale, self._middle[1] - _dot(ray, self.up) / scale

    def to_board(self, px: float, py: float, z: float = 0.0) -> Point | None:
        """Return the point at height `z` under that pixel, or None if the pixel is beyond the horizon."""
        across, up = (px - self._middle[0]) * self.pixel, (self._middle[1] - py) * self.pixel
        dx, dy, dz = (self.forward[k] + across * self.right[k] + up * self.up[k] for k in range(3))
        x, y, height = self.view.eye
        if dz * (z - height) <= 0:
            return None
        return x + dx * (z - height) / dz, y + dy * (z - height) / dz


def _minus(a: Vec, b: Vec) -> Vec:
    """Return the vector `a` minus the vector `b`."""
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def _dot(a: Vec, b: Vec) -> float:
    """Return the dot product of two vectors."""
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
