"""Where discs, bowls and dice lie when nothing is moving."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from crokinole.app.scene import sizes
from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc
from crokinole.shots import polar

Vec = tuple[float, float, float]
Quat = tuple[float, float, float, float]

FLAT: Final[Quat] = (1.0, 0.0, 0.0, 0.0)
BEARINGS: Final = (("south", 270.0), ("north", 90.0), ("west", 180.0), ("east", 0.0))


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a disc's centre is, and its rotation as (w, x, y, z)."""

    pos: Vec
    quat: Quat = FLAT


def turned(degrees: float) -> Quat:
    """A turn about the vertical."""
    return math.cos(math.radians(degrees) / 2), 0.0, 0.0, math.sin(math.radians(degrees) / 2)


def bowl_places(discs: Iterable[Disc], seats: Mapping[str, int], board: Board) -> dict[int, Point]:
    """The centre of each side's bowl."""
    homes = _homes(discs, seats)
    _, offset = _arrangement(homes, seats)
    ring = sizes.board_reach(board) + sizes.bowl_radius(board) + 32.0
    return {side: polar(ring, bearing + offset) for side, bearing in homes.items()}


def dice_places(count: int, bearing: float, board: Board) -> list[Point]:
    """Where dice come to rest: left of the board from that seat, where no hand or bowl is."""
    inner, step = sizes.board_reach(board) + 66, sizes.DIE_SIZE * 1.55
    angles = (-85, -67, *range(-94, 266, 15))  # far enough apart that none hides another
    return [polar(inner + step * (k > 1), bearing + angles[k % len(angles)]) for k in range(count)]


def resting_places(
    discs: Sequence[Disc], seats: Mapping[str, int], board: Board = BOARD
) -> dict[int, Placement]:
    """Where every disc lies, by id. `seats` gives the side of each occupied seat."""
    ordered = sorted(discs, key=lambda disc: disc.id)
    places = {disc.id: _in_play(disc, board) for disc in ordered if disc.place in ("board", "hole")}
    places.update(_in_gutter([disc for disc in ordered if disc.place == "gutter"], board))
    places.update(_in_hands(ordered, seats, board))
    for side, centre in bowl_places(ordered, seats, board).items():
        places.update(_in_bowl([d for d in ordered if d.place == "bowl" and d.side == side], centre, board))
    return places


def _homes(discs: Iterable[Disc], seats: Mapping[str, int]) -> dict[int, float]:
    """The bearing of each side's first seat. A side with none borrows an empty one."""
    homes: dict[int, float] = {}
    for name, side in seats.items():
        homes.setdefault(side, dict(BEARINGS)[name])
    by_emptiness = sorted(BEARINGS, key=lambda seat: seat[0] in seats)
    spare = [bearing for _, bearing in by_emptiness if bearing not in homes.values()]
    homes.update(zip(sorted({disc.side for disc in discs} - homes.keys()), spare, strict=False))
    return homes


def _arrangement(homes: Mapping[int, float], seats: Mapping[str, int]) -> tuple[float, float]:
    """Degrees to a seat's right at which its hand starts, to run away from its bowl, and the bowl stands.

    Two facing players keep their bowls on the board's flanks. Only its corners show from all four seats.
    """
    bearings = {*homes.values(), *(dict(BEARINGS)[name] for name in seats)}
    return (61.0, 75.0) if len({bearing % 180 for bearing in bearings}) == 1 else (57.0, 43.5)


def _apart(board: Board) -> float:
    return 2 * board.disc_radius + 0.4


def _in_play(disc: Disc, board: Board) -> Placement:
    if disc.pose is not None:
        return Placement((disc.x, disc.y, disc.pose.z), disc.pose.quat)
    return Placement(
        (disc.x, disc.y, board.disc_height / 2 - (board.hole_depth if disc.place == "hole" else 0.0))
    )


def _in_hands(
    discs: Sequence[Disc], seats: Mapping[str, int], board: Board
) -> Iterator[tuple[int, Placement]]:
    homes = _homes(discs, seats)
    start, bowl = _arrangement(homes, seats)
    pitch = _apart(board) + 3.0
    hands: defaultdict[float, list[Disc]] = defaultdict(list)
    for disc in discs:
        hands[dict(BEARINGS).get(disc.owner or "", homes[disc.side])].append(disc)
    for bearing, hand in hands.items():
        # In a corner it is a narrow block, which keeps it away from the next seat.
        columns = max(2, math.ceil(len(hand) / 4), min(4, math.ceil(len(hand) / 2)) if start < bowl else 0)
        for slot, disc in enumerate(hand):
            if disc.place == "hand":
                row, column = divmod(slot, columns)
                ring = sizes.board_reach(board) + 48.0 + row * pitch
                along = math.degrees(column * pitch / ring)
                x, y = polar(ring, bearing + start + math.copysign(along, start - bowl))
                yield disc.id, Placement((x, y, sizes.TABLE_Z + board.disc_height / 2), turned(bearing - 270))


def _in_bowl(discs: Sequence[Disc], centre: Point, board: Board) -> Iterator[tuple[int, Placement]]:
    """Seven piles, filled a layer at a time. A disc prefers its own pile, so a newcomer moves few."""
    piles = [(0.0, 0.0), *(polar(_apart(board), 60 * k) for k in range(6))]
    heights = [0] * len(piles)
    for disc in discs:
        pile = min(((disc.id + k) % len(piles) for k in range(len(piles))), key=heights.__getitem__)
        # Each layer is set a little aside, so that the ones under it show.
        dx, dy = polar(2.5 if heights[pile] else 0.0, 140.0 * heights[pile])
        z = sizes.BOWL_FLOOR_Z + board.disc_height / 2 + heights[pile] * board.disc_height
        yield disc.id, Placement((centre[0] + piles[pile][0] + dx, centre[1] + piles[pile][1] + dy, z))
        heights[pile] += 1


def _in_gutter(discs: Sequence[Disc], board: Board) -> dict[int, Placement]:
    inner = board.surface_radius + board.disc_radius + 0.2
    outer = board.rail_radius - board.disc_radius - 0.2
    spots: dict[int, tuple[float, float]] = {}  # radius and angle

    def precedence(disc: Disc) -> int:
        """Those that came to rest in the gutter stay put, and the others fit round them."""
        return 0 if disc.r >= inner - 1 else 1 if disc.r else 2

    for disc in sorted(discs, key=precedence):
        corner = (outer + 0.2) * board.rail_stretch(disc.x, disc.y) - 0.2
        radius = min(max(disc.r, inner), corner) if precedence(disc) == 0 else max(outer - 2, inner)
        wanted = math.atan2(disc.y, disc.x) if disc.r else math.pi / 2
        angle = _free_angle(radius, wanted, spots.values(), _apart(board) if disc.r else _apart(board) + 6)
        if angle != wanted and radius > outer:  # there is no way round from a corner
            radius, angle = outer, _free_angle(outer, wanted, spots.values(), _apart(board))
        spots[disc.id] = radius, wanted if angle is None else angle
        if angle is None:  # the gaps are all too small: close them up
            order = sorted(spots, key=lambda key: spots[key][1] % math.tau)
            spots = {key: (outer, k * _apart(board) / (outer - 1)) for k, key in enumerate(order)}
    return {
        key: Placement(
            (radius * math.cos(angle), radius * math.sin(angle), -board.gutter_depth + board.disc_height / 2)
        )
        for key, (radius, angle) in spots.items()
    }


def _free_angle(radius: float, wanted: float, taken: Iterable[Point], apart: float) -> float | None:
    """The angle nearest to `wanted` at which a disc at that radius is clear of the others."""
    cosines = [(angle, (radius**2 + r**2 - apart**2) / (2 * radius * r)) for r, angle in taken]
    arcs = [(angle, math.acos(cosine)) for angle, cosine in cosines if cosine < 1]
    choices = [wanted, *(angle + way * half for angle, half in arcs for way in (1, -1))]
    for choice in sorted(choices, key=lambda angle: abs(math.remainder(angle - wanted, math.tau))):
        if all(abs(math.remainder(choice - angle, math.tau)) >= half - 1e-9 for angle, half in arcs):
            return choice
    return None
