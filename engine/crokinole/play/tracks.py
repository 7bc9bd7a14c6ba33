"""The discs' tracks as a record holds them: on a grid finer than the eye, and stored as small numbers."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Final

from crokinole.motion import Frame

# Grid lines to the second, to the millimetre, and to a quaternion's unit.
_GRID: Final = (1e5, 100, 100, 100, 1e4, 1e4, 1e4, 1e4)


def packed(track: Sequence[Frame]) -> list[list[int]]:
    """A list for each of a frame's eight numbers: its first value on the grid, and then each change."""
    # Of the frames that fall on one instant, the last stands.
    frames = {round(frame[0] * _GRID[0]): frame for frame in track}.values()
    columns = (
        [round(value * lines) for value in column]
        for column, lines in zip(zip(*frames, strict=True), _GRID, strict=True)
    )
    return [[after - before for before, after in pairwise([0, *column])] for column in columns]


def unpacked(columns: Sequence[Sequence[int]]) -> tuple[Frame, ...]:
    """The track that `packed` was given, on the grid. Raises ValueError if the lists do not match."""
    values = (
        [value / lines for value in accumulate(column)] for column, lines in zip(columns, _GRID, strict=True)
    )
    return tuple(zip(*values, strict=True))
