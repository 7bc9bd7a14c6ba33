"""This module says which poses each gesture of a carved figure passes through."""

import math
from typing import Final, Literal, NamedTuple

from crokinole.app.scene import Vec
from crokinole.app.scene.figures.fit import fit_for
from crokinole.app.scene.figures.poses import Pose
from crokinole.app.table.camera import between
from crokinole.board import Board, Point
from crokinole.shots import normalise_angle, polar_point, seat_bearing

Gesture = Literal["rest", "think", "aim", "flick", "cheer", "wince", "win", "lose"]


class Key(NamedTuple):
    """A `Key` is a pose that a gesture passes through, and the seconds that it takes to get there."""

    seconds: float
    pose: Pose


_REST: Final = Pose()
_THINKING: Final = Pose(lean=0.14, nod=13, tilt=9, look=-9, west_paw=(-34, 470, -5), east_paw=(44, 500, 22))
_PAWS_UP: Final = Pose(rise=2, nod=-2, west_paw=(-122, 556, 108), east_paw=(122, 556, 108), mood="glad")
_WAVING: Final = (
    _PAWS_UP._replace(rise=-6, tilt=-9, west_paw=(-146, 550, 70), east_paw=(104, 556, 122)),
    _PAWS_UP._replace(rise=-6, tilt=9, west_paw=(-104, 556, 122), east_paw=(146, 550, 70)),
)
_WINCING: Final = Pose(rise=-4, nod=8, west_paw=(-70, 526, 42), east_paw=(70, 526, 42), mood="sad")
_SLUMPED: Final = Pose(
    lean=0.1, rise=-10, nod=7, tilt=13, west_paw=(-40, 470, -5), east_paw=(76, 530, 26), mood="sad"
)
_KEYS: Final = {
    "rest": [Key(0.35, _REST)],
    "think": [Key(0.45, _THINKING)],
    "cheer": [
        Key(0.2, _PAWS_UP),
        *(Key(0.22, pose) for pose in _WAVING),
        Key(0.22, _PAWS_UP),
        Key(0.3, _PAWS_UP),
        Key(0.3, _REST),
    ],
    "wince": [
        Key(0.18, _WINCING),
        *(Key(0.18, _WINCING._replace(look=look)) for look in (-14, 14, 0)),
        Key(0.45, _WINCING),
        Key(0.35, _REST),
    ],
    "win": [Key(0.25, _PAWS_UP), *(Key(0.25, pose) for pose in 3 * _WAVING), Key(0.3, _PAWS_UP)],
    "lose": [Key(0.3, _WINCING), Key(0.3, _WINCING), Key(0.7, _SLUMPED)],
}
_PAW_LENGTH: Final = 33.0  # from its middle to its tip
_FARTHEST: Final = 50.0  # degrees round the table that a figure can reach


def keys_of(
    gesture: Gesture, seat: str, at: Point | None, board: Board, radius: float | None = None
) -> list[Key]:
    """Return the keys of a gesture. `at` is the disc that is shot, by default in the middle of the line.

    `radius` is that disc's, if it has its own.
    """
    if gesture not in ("aim", "flick"):
        return _KEYS[gesture]
    at = at or polar_point(board.outer_line, seat_bearing(seat))
    radius = radius or board.disc_radius
    if gesture == "aim":
        return [
            Key(0.4, _reaching(seat, at, board, radius - 5)),
            Key(0.35, _reaching(seat, at, board, radius + 5)),
        ]
    # It holds its follow-through while the discs slide, since a moving figure would slow those frames.
    return [Key(0.05, _reaching(seat, at, board, radius - 26))]


def without_movement(keys: list[Key]) -> list[Key]:
    """Return a gesture for reduced motion: at once its first pose if it ends at rest, or else its last."""
    first, last = keys[0].pose, keys[-1].pose
    if last != _REST or first == last:
        return [Key(0, last)]
    return [Key(0, first), Key(sum(key.seconds for key in keys), first), Key(0, last)]


def blend_poses(one: Pose, other: Pose, share: float) -> Pose:
    """Return the pose that is `share` of the way from `one` to `other`. The face changes early on."""
    return Pose(
        *between(one[:3], other[:3], share),
        *between(one[3:6], other[3:6], share),
        between(one.west_paw, other.west_paw, share),
        between(one.east_paw, other.east_paw, share),
        other.mood if share > 0.3 else one.mood,
    )


def _reaching(seat: str, at: Point, board: Board, gap: float) -> Pose:
    """Return the pose that leans over the table, with the tip of a paw `gap` behind the point `at`."""
    round_table = normalise_angle(math.degrees(math.atan2(at[1], at[0])) - seat_bearing(seat))
    side = 1 if round_table <= 0 else -1  # the east paw takes the discs on that side
    slide = 0.5 * min(max(round_table, -_FARTHEST), _FARTHEST) + 4 * side
    fit = fit_for(board)
    behind = math.hypot(*at) + _PAW_LENGTH * fit.scale + gap
    shooting = fit.to_figure((*polar_point(behind, 90 + round_table - slide), 20 * fit.scale))
    propping: Vec = (-side * 104, 452, -5)
    west, east = (propping, shooting)[::side]
    return Pose(1, 0, slide, nod=14, tilt=6 * side, look=0.12 * shooting[0], west_paw=west, east_paw=east)
