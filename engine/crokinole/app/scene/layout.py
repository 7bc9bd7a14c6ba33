"""This module works out where discs, bowls and dice lie when nothing is moving."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from crokinole.app.scene import sizes
from crokinole.board import BOARD, Board, Point
from crokinole.discs import NO_SIDE, Disc
from crokinole.physics.gutter_lean import gutter_lean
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
        zip(sorted({disc.side for disc in discs} - {NO_SIDE, *side_bearings}), spare, strict=False)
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


def _disc_spacing(board: Board, discs: Iterable[Disc] = ()) -> float:
    """Return the distance between centres at which the board's discs, or any of these, lie side by side."""
    return 2 * max([board.disc_radius, *(disc.radius_on(board) for disc in discs)]) + 0.4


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
    by_bearing: defaultdict[float, list[Disc]] = defaultdict(list)
    for disc in discs:
        if not disc.neutral:
            by_bearing[dict(BEARINGS).get(disc.owner or "", side_bearings[disc.side])].append(disc)
    for bearing, own_discs in by_bearing.items():
        # Beside a bowl in a corner, the discs form a narrow block, which stays clear of the next seat.
        columns = max(
            2, math.ceil(len(own_discs) / 4), min(4, math.ceil(len(own_discs) / 2)) if start < bowl else 0
        )
        block = _Block(bearing + start, start > bowl, columns, max(columns, 6 if start < bowl else 3))
        for disc_id, pos in _fill_block(block, own_discs, board):
            yield disc_id, Placement(pos, yaw_rotation(bearing - 270))


class _Block(NamedTuple):
    """A `_Block` is rows of slots for discs on the table, which curve round the board from `bearing`."""

    bearing: float
    anticlockwise: bool
    columns: int
    widest: int  # how many of the board's own discs there is room for in a row


def _fill_block(block: _Block, discs: Sequence[Disc], board: Board) -> Iterator[tuple[int, Vec]]:
    """Give each disc a slot of the block, and yield the id and centre of each that is in hand.

    The block has room for four rows of the board's own discs. Discs that do not fit are stacked.
    """
    spacing = _disc_spacing(board, discs) + 3.0
    share = (_disc_spacing(board) + 3.0) / spacing
    rows = max(int(4.3 * share), 1)
    columns = max(min(max(block.columns, math.ceil(len(discs) / rows)), int(block.widest * share)), 2)
    heights: Counter[int] = Counter()
    for number, disc in enumerate(discs):
        if disc.place == "hand":
            row, column = divmod(slot := number % (rows * columns), columns)
            ring = sizes.board_reach(board) + 48.0 + row * spacing
            along = math.degrees(column * spacing / ring)
            x, y = polar_point(ring, block.bearing + (along if block.anticlockwise else -along))
            yield disc.id, (x, y, sizes.TABLE_Z + board.disc_height * (heights[slot] + 0.5))
            heights[slot] += 1


def _place_in_bowl(discs: Sequence[Disc], centre: Point, board: Board) -> Iterator[tuple[int, Placement]]:
    """Yield the id and placement of each of these discs, stacked in the bowl at `centre`.

    The piles are filled a layer at a time. Each disc prefers the pile that its id gives, so adding a disc
    moves few others.
    """
    piles = _bowl_piles(_disc_spacing(board, discs), board)
    heights = [0] * len(piles)
    for disc in discs:
        pile = min(((disc.id + k) % len(piles) for k in range(len(piles))), key=heights.__getitem__)
        # Each layer is set a little aside, so that the ones under it show.
        dx, dy = polar_point(2.5 if heights[pile] else 0.0, 140.0 * heights[pile])
        z = sizes.BOWL_FLOOR_Z + board.disc_height / 2 + heights[pile] * board.disc_height
        yield disc.id, Placement((centre[0] + piles[pile][0] + dx, centre[1] + piles[pile][1] + dy, z))
        heights[pile] += 1


def _bowl_piles(spacing: float, board: Board) -> list[Point]:
    """Return where piles stand in a bowl, `spacing` apart: seven of the board's own discs, or fewer."""
    if spacing == _disc_spacing(board):
        return [(0.0, 0.0), *(polar_point(spacing, 60 * k) for k in range(6))]
    ring = sizes.bowl_floor_radius(board) - spacing / 2
    if 2 * ring < spacing:
        return [(0.0, 0.0)]
    count = int(math.pi / math.asin(spacing / 2 / ring))
    return [polar_point(ring, 360 * k / count) for k in range(count)]


class _Spot(NamedTuple):
    """A `_Spot` is where a disc of that `radius` lies in the gutter: `r` from the centre, at `angle`."""

    r: float
    angle: float  # in radians
    radius: float
    layer: int = 0  # how many discs it lies on


def _place_in_gutter(discs: Sequence[Disc], board: Board) -> dict[int, Placement]:
    """Return a placement in the gutter for each disc, by id: near where it lay, and clear of the others."""
    spots: dict[int, _Spot] = {}

    def precedence(disc: Disc) -> int:
        """Rank a disc: 0 if it stopped in the gutter, 1 if it was put there, and 2 if it was never played."""
        if disc.r >= _gutter_range(disc.radius_on(board), board)[0] - 1:
            return 0
        return 1 if disc.r else 2

    # The discs that stopped in the gutter stay put, and the others fit round them.
    for disc in sorted(discs, key=precedence):
        radius = disc.radius_on(board)
        inner, outer = _gutter_range(radius, board)
        corner = (outer + 0.2) * board.rail_stretch(disc.x, disc.y) - 0.2
        r = min(max(disc.r, inner), corner) if precedence(disc) == 0 else max(outer - 2, inner)
        wanted = math.atan2(disc.y, disc.x) if disc.r else math.pi / 2
        angle = _free_angle(_Spot(r, wanted, radius), spots.values(), 0.4 if disc.r else 6.4)
        if angle != wanted and r > outer:  # there is no way round from a corner
            r, angle = outer, _free_angle(_Spot(outer, wanted, radius), spots.values(), 0.4)
        spots[disc.id] = _Spot(r, wanted if angle is None else angle, radius)
        if angle is None:
            spots = _closed_up(spots, board)
    return {disc_id: _lying_in_gutter(spot, board) for disc_id, spot in spots.items()}


def _gutter_range(radius: float, board: Board) -> tuple[float, float]:
    """Return the least and the most that a disc of that radius can be from the centre, in the gutter."""
    if lean := gutter_lean(radius, board):
        return lean.r, lean.r
    outer = board.rail_radius - radius - 0.2
    return min(board.surface_radius + radius + 0.2, outer), outer


def _closed_up(spots: Mapping[int, _Spot], board: Board) -> dict[int, _Spot]:
    """Return the spots in their order round the gutter, with no gaps. Any that are over lie on top."""
    closed, angle, layer = {}, 0.0, 0
    for disc_id, spot in sorted(spots.items(), key=lambda item: item[1].angle % math.tau):
        r = _gutter_range(spot.radius, board)[1]
        half = math.asin((spot.radius + 0.2) / (r - 1))
        if angle + 2 * half > math.tau:
            angle, layer = 0.0, layer + 1
        closed[disc_id] = _Spot(r, angle + half, spot.radius, layer)
        angle += 2 * half
    return closed


def _lying_in_gutter(spot: _Spot, board: Board) -> Placement:
    """Return the placement of a disc in the gutter. One that is too wide leans on the surface's edge."""
    cos, sin = math.cos(spot.angle), math.sin(spot.angle)
    x, y, raised = spot.r * cos, spot.r * sin, spot.layer * board.disc_height
    lean = gutter_lean(spot.radius, board)
    if not lean or spot.r > board.surface_radius + spot.radius:  # an octagon's corner has more room
        return Placement((x, y, raised - board.gutter_depth + board.disc_height / 2))
    tip = math.sin(lean.tilt / 2)
    return Placement((x, y, raised + lean.z), (math.cos(lean.tilt / 2), -sin * tip, cos * tip, 0.0))


def _free_angle(wanted: _Spot, taken: Iterable[_Spot], gap: float) -> float | None:
    """Return the angle nearest to that of `wanted` at which its disc is `gap` clear of all others, if any."""
    arcs = []
    for other in taken:
        apart = wanted.radius + other.radius + gap
        cosine = (wanted.r**2 + other.r**2 - apart**2) / (2 * wanted.r * other.r)
        if cosine < 1:
            arcs.append((other.angle, math.acos(cosine)))
    choices = [wanted.angle, *(angle + sign * half for angle, half in arcs for sign in (1, -1))]
    for choice in sorted(choices, key=lambda angle: abs(math.remainder(angle - wanted.angle, math.tau))):
        if all(abs(math.remainder(choice - angle, math.tau)) >= half - 1e-9 for angle, half in arcs):
            return choice
    return None
