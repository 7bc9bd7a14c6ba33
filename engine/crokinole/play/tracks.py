"""This module packs a disc's track into small numbers for a record, on a grid too fine to see."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Final

from crokinole.motion import Frame

# The grid's steps in a second, in a millimetre (x, y and z), and in a quaternion's unit.
_GRID: Final = (1e5, 100, 100, 100, 1e4, 1e4, 1e4, 1e4)


def pack_track(track: Sequence[Frame]) -> list[list[int]]:
    """Return a disc's playback frames packed for saving, as eight lists of whole numbers.

    There is one list for the time, three for the position and four for the rotation, each rounded to a fixed
    grid.

    Each list has its first value, in steps of the grid, and then the change at each later frame.
    """
    # Of the frames that fall on one instant, the last stands.
    frames = {round(frame[0] * _GRID[0]): frame for frame in track}.values()
    columns = (
        [round(value * steps_per_unit) for value in column]
        for column, steps_per_unit in zip(zip(*frames, strict=True), _GRID, strict=True)
    )
    return [[after - before for before, after in pairwise([0, *column])] for column in columns]


def unpack_track(columns: Sequence[Sequence[int]]) -> tuple[Frame, ...]:
    """Return a disc's playback frames, decoded from the lists of whole numbers that `pack_track` made.

    Raise ValueError if the lengths of those `columns` do not match.
    """
    values = (
        [value / steps_per_unit for value in accumulate(column)]
        for column, steps_per_unit in zip(columns, _GRID, strict=True)
    )
    return tuple(zip(*values, strict=True))
