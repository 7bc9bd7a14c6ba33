"""The two dice, and the spots that a roll names."""

from random import Random
from typing import Final, NamedTuple

from crokinole import BOARD, Die, Face, Point, Stroke, start_point

_FIVE_RING = (BOARD.ten_line + BOARD.outer_line) / 2
_TEN_RING = (BOARD.fifteen_line + BOARD.ten_line) / 2

# For each face: the distance from the centre, and degrees clockwise from the side that it faces.
_PATTERNS: Final = {
    1: (_FIVE_RING, (0,)),
    2: (_TEN_RING, (0,)),
    3: (_FIVE_RING, (-30, 30)),
    4: (_FIVE_RING, (-15, 15)),
    5: (_FIVE_RING, (-30, 0, 30)),
    6: (_FIVE_RING, (-90, 0, 90)),
}
_CLOCK: Final = {"N": 0, "E": 90, "S": 180, "W": -90}
DIRECTIONS: Final = ("N", "S", "E", "W", "NS", "EW")


class Wave(NamedTuple):
    """One roll of both dice."""

    face: int
    direction: str

    def __str__(self) -> str:
        return f"{self.face}{self.direction}"

    @classmethod
    def drawn(cls, lot: Random) -> "Wave":
        # Of Random's methods, only random() is promised to give the same in every Python.
        return cls(1 + int(lot.random() * 6), DIRECTIONS[int(lot.random() * 6)])

    @classmethod
    def showing(cls, faces: tuple[int, ...]) -> "Wave":
        return cls(faces[0] + 1, DIRECTIONS[faces[1]])

    @property
    def faces(self) -> tuple[int, int]:
        """The roll as indexes into DICE."""
        return self.face - 1, DIRECTIONS.index(self.direction)

    def spots(self) -> list[Point]:
        """Where zombies come in: farthest from the south seat first, and of two, the eastern."""
        r, turns = _PATTERNS[self.face]
        clock = {180 - (180 - _CLOCK[side] - turn) % 360 for side in self.direction for turn in turns}
        ordered = sorted(clock, key=lambda degrees: (abs(degrees), -degrees))
        return [start_point("north", -degrees, BOARD.outer_line - r) for degrees in ordered]


def _pips(count: int) -> Face:
    pairs = [(0.52, 0.52), (-0.52, 0.52), (0.52, 0.0)][: count // 2]
    points = [(0.0, 0.0)] * (count % 2) + pairs + [(-x, -y) for x, y in pairs]
    return Face(str(count), tuple(Stroke((point,), 0.36, "#17141a") for point in points))


def _arrows(direction: str) -> Face:
    tail = -0.66 if len(direction) == 1 else 0.0
    strokes = []
    for side in direction:
        x, y = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}[side]
        head = [(0.8, 0.0), (0.28, 0.42), (0.28, -0.42)]
        strokes += [
            Stroke(((tail * x, tail * y), (0.4 * x, 0.4 * y)), 0.24, "#f4f7e4"),
            Stroke(
                tuple((on * x + off * y, on * y - off * x) for on, off in head), 0.04, "#f4f7e4", fill=True
            ),
        ]
    return Face(direction, tuple(strokes))


DICE: Final = (
    Die("Location", tuple(_pips(count) for count in _PATTERNS)),
    Die("Direction", tuple(_arrows(direction) for direction in DIRECTIONS), "#4a7a2c"),
)
