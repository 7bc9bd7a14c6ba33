"""This module reads, checks and writes the [[discs]] and [[posts]] of a setup file."""

import math
from typing import Annotated, Final, Literal, NamedTuple

import msgspec
from msgspec import Meta

from crokinole.board import Board, Point
from crokinole.discs import MASS_RANGE, NO_SIDE, RADIUS_RANGE, Disc, Pose
from crokinole.errors import BadInput
from crokinole.exercises.fitting import fitted_disc, fitted_point
from crokinole.files.rows import parse_rows
from crokinole.files.toml import TomlTable, error_context
from crokinole.messages import msg
from crokinole.motion import Physics
from crokinole.physics import unsteady
from crokinole.rules.checks import MAX_DISCS
from crokinole.rules.placement import placement_fault, post_fault
from crokinole.state import MAX_EXTRA_POSTS, State

Side = Annotated[int, Meta(ge=0, le=3)]
SeatName = Literal["south", "west", "north", "east"]
DiscId = Annotated[int, Meta(ge=0, lt=MAX_DISCS)]
_RADIUS: Final = Meta(ge=RADIUS_RANGE[0], le=RADIUS_RANGE[1])
_MASS: Final = Meta(ge=MASS_RANGE[0], le=MASS_RANGE[1])


class DiscKind(msgspec.Struct, kw_only=True):
    """`DiscKind` is the base of a row that may give its disc a size and a mass of its own."""

    radius: Annotated[float, _RADIUS] | None = None
    mass: Annotated[float, _MASS] = 1.0


class _DiscRow(DiscKind):
    """A `_DiscRow` is one [[discs]] row of a setup file."""

    side: Side | None = None
    x: float | None = None
    y: float | None = None
    place: Literal["board", "bowl", "gutter", "hand"] = "board"
    pose: Pose | None = None
    neutral: bool = False
    id: DiscId | None = None
    owner: SeatName | None = None


class ListedDisc(NamedTuple):
    """A `ListedDisc` is the disc of a [[discs]] row, with the `id` in its game if the row gives that."""

    disc: Disc
    id: int | None = None


class _PostRow(msgspec.Struct):
    """A `_PostRow` is one [[posts]] row of a setup file."""

    x: float
    y: float


def pieces_from(table: TomlTable, fit_to: Board | None) -> tuple[tuple[Disc, ...], tuple[Point, ...]]:
    """Return the discs and the extra posts that a setup file's table lists, or raise BadInput.

    With `fit_to`, they are carried over from the standard board to that one.
    """
    listed, posts = listed_pieces(table, fit_to, MAX_DISCS - 1)
    for number, (disc, named) in enumerate(listed):
        if named is not None or disc.owner or disc.place == "hand":
            with error_context(f"[[discs]] {number}"):
                raise BadInput(msg("id, owner and a place in hand are only for a whole position of a game"))
    return tuple(row.disc for row in listed), posts


def listed_pieces(
    table: TomlTable, fit_to: Board | None, most: int = MAX_DISCS
) -> tuple[list[ListedDisc], tuple[Point, ...]]:
    """Return what `pieces_from` does, for a file that may list the `most` discs and give their ids."""
    disc_rows = parse_rows(table, "discs", _DiscRow, most)
    discs = [_disc_from(number, row) for number, row in enumerate(disc_rows)]
    posts = [(row.x, row.y) for row in parse_rows(table, "posts", _PostRow, MAX_EXTRA_POSTS)]
    if fit_to:
        discs = [fitted_disc(disc, fit_to) for disc in discs]
        posts = [fitted_point(post, fit_to) for post in posts]
    return [ListedDisc(disc, row.id) for disc, row in zip(discs, disc_rows, strict=True)], tuple(posts)


def check_pieces(state: State, physics: Physics) -> None:
    """Raise BadInput if a post or a disc overlaps something, or a disc would not stay where it is."""
    on_board, board = state.discs_at("board"), state.board
    with error_context("[[posts]]"):
        if fault := post_fault(state.posts, state):
            raise BadInput(fault)
    with error_context("[[discs]]"):
        if fault := placement_fault(on_board, on_board, board, state.posts):
            raise BadInput(fault)
        if falling := unsteady(state.discs, physics, board, state.posts):
            disc = state.discs[falling[0]]
            raise BadInput(
                msg(
                    "disc {disc} would not stay at x = {x:g}, y = {y:g}. "
                    "A disc laid flat stays up from {radius:g} mm off the centre to the edge of the surface.",
                    disc=disc.id,
                    x=disc.x,
                    y=disc.y,
                    radius=board.hanger_distance(disc.radius_on(board)),
                )
            )


def disc_row(disc: Disc) -> TomlTable:
    """Return the [[discs]] row of a disc. Off the board, where it last lay is left out."""
    row: TomlTable = {"neutral": True} if disc.neutral else {"side": disc.side}
    row |= kind_keys(disc.radius, disc.mass)
    if disc.place == "board":
        row |= {"x": disc.x, "y": disc.y}
        return row | ({"pose": {"z": disc.pose.z, "quat": list(disc.pose.quat)}} if disc.pose else {})
    if disc.place in ("hole", "bowl"):
        return row | {"place": "gutter" if disc.neutral else "bowl"}
    return row | {"place": disc.place}


def kind_keys(radius: float | None, mass: float) -> TomlTable:
    """Return a key for a disc's radius and one for its mass, each unless it is the standard disc's."""
    return ({} if radius is None else {"radius": radius}) | ({} if mass == 1 else {"mass": mass})


def _disc_from(number: int, row: _DiscRow) -> Disc:
    """Return the disc with id `number` that a [[discs]] row describes. Raise BadInput if the row is wrong."""
    with error_context(f"[[discs]] {number}"):
        side = side_of_row(row.side, row.neutral)
        if row.neutral and row.place == "bowl":
            raise BadInput(msg("a neutral disc has no bowl: its place is the board or the gutter"))
        if row.place == "board":
            if row.x is None or row.y is None:
                raise BadInput(
                    msg("{key} is missing: it must be a number of mm", key="x" if row.x is None else "y")
                )
        elif (row.x, row.y, row.pose) != (None, None, None):
            if row.place == "bowl":
                raise BadInput(msg("a disc in the bowl has no x, y or pose"))
            if row.place == "hand":
                raise BadInput(msg("a disc in hand has no x, y or pose"))
            raise BadInput(msg("a disc in the gutter has no x, y or pose"))
        if row.pose and abs(math.hypot(*row.pose.quat) - 1) > 0.01:
            raise BadInput(msg("the quat of its pose must have length 1"))
        x, y = row.x or 0.0, row.y or 0.0
        return Disc(number, side, row.place, x, y, row.pose, row.owner, row.radius, row.mass, row.neutral)


def side_of_row(side: int | None, neutral: bool) -> int:
    """Return the side of a row's disc. Raise BadInput unless the row gives a side or is neutral, not both."""
    if neutral and side is not None:
        raise BadInput(msg("a neutral disc belongs to no side, so leave side out"))
    if side is None and not neutral:
        raise BadInput(msg("side is missing: it must be a whole number from 0 to 3, or write neutral = true"))
    return NO_SIDE if side is None else side
