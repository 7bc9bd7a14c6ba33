"""The two dice, and the spots that a roll names."""

import math
from random import Random
from typing import Final, NamedTuple

from crokinole import Board, Die, Face, Marker, Point, Stroke, start_point

_FIVE_RING, _TEN_RING = 5, 10
_BLACK, _LAVENDER, _ORANGE, _TEAL = "#17141a", "#9a78dc", "#f07d18", "#129a96"


class Pip(NamedTuple):
    """One zombie: the ring that it comes to, and degrees clockwise from the side that it comes from."""

    ring: int
    turn: int
    colour: str


_NOON: Final = (Pip(_FIVE_RING, 0, _BLACK),)
_ELEVEN_AND_ONE: Final = (Pip(_FIVE_RING, -30, _LAVENDER), Pip(_FIVE_RING, 30, _LAVENDER))
_PATTERNS: Final = {
    1: _NOON,
    2: (Pip(_TEN_RING, 0, _BLACK),),
    3: _ELEVEN_AND_ONE,
    4: (Pip(_FIVE_RING, -15, _ORANGE), Pip(_FIVE_RING, 15, _ORANGE)),
    5: _ELEVEN_AND_ONE + _NOON,
    6: (Pip(_FIVE_RING, -90, _TEAL), Pip(_FIVE_RING, 90, _TEAL), *_NOON),
}
_COMPASS: Final = ("north", "east", "south", "west")
NUMBERS: Final = ("none", "one", "two", "three", "four", "five", "six")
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

    def words(self, count: int) -> str:
        """Return where the first `count` zombies come in, such as "three from the north and east"."""
        # A spot belongs to the side that it is nearest to, whichever side the die names.
        quarters = {round(degrees / 90) % 4 for degrees, _ in self._pips()[:count]}
        *others, last = (_COMPASS[quarter] for quarter in (0, 2, 1, 3) if quarter in quarters)
        return f"{NUMBERS[count]} from the {', '.join(others)}{' and ' if others else ''}{last}"

    def _pips(self) -> list[tuple[int, Pip]]:
        """Return each zombie's pip with its degrees from north: farthest from south first, then eastern."""
        clock = {
            180 - (180 - _CLOCK[side] - pip.turn) % 360: pip
            for side in self.direction
            for pip in _PATTERNS[self.face]
        }
        return sorted(clock.items(), key=lambda spot: (abs(spot[0]), -spot[0]))

    def markers(self, board: Board) -> list[Marker]:
        """Where zombies come in, in their pips' colours: farthest from the south seat first, then eastern."""
        depths = {ring: board.outer_line - r for ring, r in ring_middles(board).items()}
        return [
            Marker(start_point("north", -degrees, depths[pip.ring], board), pip.colour)
            for degrees, pip in self._pips()
        ]

    def spots(self, board: Board) -> list[Point]:
        return [marker.at for marker in self.markers(board)]


def ring_middles(board: Board) -> dict[int, float]:
    """By its value, the radius of the middle of each ring that zombies come to."""
    return {
        _FIVE_RING: (board.ten_line + board.outer_line) / 2,
        _TEN_RING: (board.fifteen_line + board.ten_line) / 2,
    }


def _picture(face: int) -> Face:
    """The board from above, with a pip where each zombie comes."""
    pips = []
    for pip in _PATTERNS[face]:
        r, turn = 0.7 if pip.ring == _FIVE_RING else 0.28, math.radians(pip.turn)
        pips.append(Stroke(((r * math.sin(turn), r * math.cos(turn)),), 0.33, pip.colour))
    return Face(str(face), tuple(pips))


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
    Die("Location", tuple(_picture(face) for face in _PATTERNS)),
    Die("Direction", tuple(_arrows(direction) for direction in DIRECTIONS), "#4a7a2c"),
)
