"""This module works out where discs, bowls and dice lie when nothing is moving."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from crokinole.app.scene import sizes
from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc
from crokinole.shots import polar_point

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]

FLAT: Final[Quat] = (1.0, 0.0, 0.0, 0.0)
BEARINGS: Final = (("south", 270.0), ("north", 90.0), ("west", 180.0), ("east", 0.0))


@dataclass(frozen=True, slots=True)
class Placement:
    """A `Placement` is the position of a disc's centre, and its rotation as a quaternion (w, x, y, z)."""

    pos: Vec
    quat: Quat = FLAT


def yaw_rotation(degrees: float) -> Quat:
    """Return the quaternion for a rotation of that many degrees about the vertical."""
    return math.cos(math.radians(degrees) / 2), 0.0, 0.0, math.sin(math.radians(degrees) / 2)


def bowl_places(discs: Iterable[Disc], seats: Mapping[str, int], board: Board) -> dict[int, Point]:
    """Return the centre of each side's bowl of 20s, by side."""
    side_bearings = _side_bearings(discs, seats)
    _, offset = _discs_and_bowl_angles(side_bearings, seats)
    ring = sizes.board_reach(board) + sizes.bowl_radius(board) + 32.0
    return {side: polar_point(ring, bearing + offset) for side, bearing in side_bearings.items()}


def dice_places(count: int, bearing: float, board: Board) -> list[Point]:
    """Return where `count` dice come to rest: left of the board from the seat at `bearing`.

    No bowl and no disc in hand lies there.
    """
    inner, step = sizes.board_reach(board) + 66, sizes.DIE_SIZE * 1.55
    angles = (-61, -84, *range(-94, 266, 15))  # far enough apart that none hides another
    return [
        polar_point(inner if k < 2 else inner + step, bearing + angles[k % len(angles)]) for k in range(count)
    ]


def resting_places(
    discs: Sequence[Disc], seats: Mapping[str, int], board: Board = BOARD
) -> dict[int, Placement]:
    """Return the placement of every disc at rest, by id. `seats` gives the side of each occupied seat."""
    ordered = sorted(discs, key=lambda disc: disc.id)
    places = {disc.id: _place_in_play(disc, board) for disc in ordered if disc.place in ("board", "hole")}
    places.update(_place_in_gutter([disc for disc in ordered if disc.place == "gutter"], board))
    places.update(_place_in_hand(ordered, seats, board))
    for side, centre in bowl_places(ordered, seats, board).items():
        twenties = [disc for disc in ordered if disc.place == "bowl" and disc.side == side]
        places.update(_place_in_bowl(twenties, centre, board))
    return places


def _side_bearings(discs: Iterable[Disc], seats: Mapping[str, int]) -> dict[int, float]:
    """Return the direction in degrees from the board's centre to each side's first seat, by side.

    A side that has discs but no seat is given the direction of a spare seat, an empty one if possible.
    """
    side_bearings: dict[int, float] = {}
    for name, side in seats.items():
        side_bearings.setdefault(side, dict(BEARINGS)[name])
    by_emptiness = sorted(BEARINGS, key=lambda seat: seat[0] in seats)
    spare = [bearing for _, bearing in by_emptiness if bearing not in side_bearings.values()]
    side_bearings.update(
        zip(sorted({disc.side for disc in discs} - side_bearings.keys()), spare, strict=False)
    )
    return side_bearings


def _discs_and_bowl_angles(
    side_bearings: Mapping[int, float], seats: Mapping[str, int]
) -> tuple[float, float]:
    """Return two angles to the right of a seat, in degrees: to its unplayed discs, and to its 20s bowl.

    The rows of discs run away from the bowl. Two facing players have their bowls at the sides of the board.
    Otherwise the bowls are at the corners, since only those show from all four seats.
    """
    bearings = {*side_bearings.values(), *(dict(BEARINGS)[name] for name in seats)}
    return (61.0, 75.0) if len({bearing % 180 for bearing in bearings}) == 1 else (57.0, 43.5)


def _disc_spacing(board: Board) -> float:
    """Return the distance between the centres of two discs that are laid side by side."""
    return 2 * board.disc_radius + 0.4


def _place_in_play(disc: Disc, board: Board) -> Placement:
    """Return the placement of a disc that is on the playing surface or in the hole."""
    if disc.pose is not None:
        return Placement((disc.x, disc.y, disc.pose.z), disc.pose.quat)
    depth = board.hole_depth if disc.place == "hole" else 0.0
    return Placement((disc.x, disc.y, board.disc_height / 2 - depth))


def _place_in_hand(
    discs: Sequence[Disc], seats: Mapping[str, int], board: Board
) -> Iterator[tuple[int, Placement]]:
    """Yield the id and placement of each disc in hand, laid out in rows on the table beside its seat."""
    side_bearings = _side_bearings(discs, seats)
    start, bowl = _discs_and_bowl_angles(side_bearings, seats)
    spacing = _disc_spacing(board) + 3.0
    by_bearing: defaultdict[float, list[Disc]] = defaultdict(list)
    for disc in discs:
        by_bearing[dict(BEARINGS).get(disc.owner or "", side_bearings[disc.side])].append(disc)
    for bearing, own_discs in by_bearing.items():
        # Beside a bowl in a corner, the discs form a narrow block, which stays clear of the next seat.
        columns = max(
            2, math.ceil(len(own_discs) / 4), min(4, math.ceil(len(own_discs) / 2)) if start < bowl else 0
        )
        for slot, disc in enumerate(own_discs):
            if disc.place == "hand":
                row, column = divmod(slot, columns)
                ring = sizes.board_reach(board) + 48.0 + row * spacing
                along = math.degrees(column * spacing / ring)
                x, y = polar_point(ring, bearing + start + math.copysign(along, start - bowl))
                yield (
                    disc.id,
                    Placement((x, y, sizes.TABLE_Z + board.disc_height / 2), yaw_rotation(bearing - 270)),
                )


def _place_in_bowl(discs: Sequence[Disc], centre: Point, board: Board) -> Iterator[tuple[int, Placement]]:
    """Yield the id and placement of each of these discs, stacked in the bowl at `centre`.

    There are seven piles, filled a layer at a time. Each disc prefers the pile that its id gives, so adding a
    disc moves few others.
    """
    piles = [(0.0, 0.0), *(polar_point(_disc_spacing(board), 60 * k) for k in range(6))]
    heights = [0] * len(piles)
    for disc in discs:
        pile = min(((disc.id + k) % len(piles) for k in range(len(piles))), key=heights.__getitem__)
        # Each layer is set a little aside, so that the ones under it show.
        dx, dy = polar_point(2.5 if heights[pile] else 0.0, 140.0 * heights[pile])
        z = sizes.BOWL_FLOOR_Z + board.disc_height / 2 + heights[pile] * board.disc_height
        yield disc.id, Placement((centre[0] + piles[pile][0] + dx, centre[1] + piles[pile][1] + dy, z))
        heights[pile] += 1


def _place_in_gutter(discs: Sequence[Disc], board: Board) -> dict[int, Placement]:
    """Return a placement in the gutter for each disc, by id: near where it lay, and clear of the others."""
    inner = board.surface_radius + board.disc_radius + 0.2
    outer = board.rail_radius - board.disc_radius - 0.2
    spots: dict[int, tuple[float, float]] = {}  # radius and angle

    def precedence(disc: Disc) -> int:
        """Rank a disc: 0 if it stopped in the gutter, 1 if it was put there, and 2 if it was never played."""
        if disc.r >= inner - 1:
            return 0
        return 1 if disc.r else 2

    # The discs that stopped in the gutter stay put, and the others fit round them.
    for disc in sorted(discs, key=precedence):
        corner = (outer + 0.2) * board.rail_stretch(disc.x, disc.y) - 0.2
        radius = min(max(disc.r, inner), corner) if precedence(disc) == 0 else max(outer - 2, inner)
        wanted = math.atan2(disc.y, disc.x) if disc.r else math.pi / 2
        angle = _free_angle(
            radius, wanted, spots.values(), _disc_spacing(board) if disc.r else _disc_spacing(board) + 6
        )
        if angle != wanted and radius > outer:  # there is no way round from a corner
            radius, angle = outer, _free_angle(outer, wanted, spots.values(), _disc_spacing(board))
        spots[disc.id] = radius, wanted if angle is None else angle
        if angle is None:  # the gaps are all too small: close them up
            order = sorted(spots, key=lambda disc_id: spots[disc_id][1] % math.tau)
            spots = {
                disc_id: (outer, k * _disc_spacing(board) / (outer - 1)) for k, disc_id in enumerate(order)
            }
    return {
        disc_id: Placement(
            (radius * math.cos(angle), radius * math.sin(angle), -board.gutter_depth + board.disc_height / 2)
        )
        for disc_id, (radius, angle) in spots.items()
    }


def _free_angle(radius: float, wanted: float, taken: Iterable[Point], apart: float) -> float | None:
    """Return the angle nearest to `wanted` at which a disc at that radius is `apart` from all others.

    `taken` has the radius and angle of each other disc. Return None if there is no such angle.
    """
    cosines = [(angle, (radius**2 + r**2 - apart**2) / (2 * radius * r)) for r, angle in taken]
    arcs = [(angle, math.acos(cosine)) for angle, cosine in cosines if cosine < 1]
    choices = [wanted, *(angle + sign * half for angle, half in arcs for sign in (1, -1))]
    for choice in sorted(choices, key=lambda angle: abs(math.remainder(angle - wanted, math.tau))):
        if all(abs(math.remainder(choice - angle, math.tau)) >= half - 1e-9 for angle, half in arcs):
            return choice
    return None
