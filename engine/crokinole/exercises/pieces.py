"""This module reads, checks and writes the [[discs]] and [[posts]] of a setup file."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta

from crokinole.board import Board, Point
from crokinole.discs import MASS_RANGE, NO_SIDE, RADIUS_RANGE, Disc, Pose
from crokinole.errors import BadInput
from crokinole.exercises.fitting import fitted_disc, fitted_point
from crokinole.files.fields import as_toml
from crokinole.files.rows import parse_rows
from crokinole.files.toml import TomlTable, error_context
from crokinole.messages import msg
from crokinole.motion import Physics
from crokinole.physics import unsteady
from crokinole.rules.checks import MAX_DISCS
from crokinole.rules.placement import placement_fault, post_fault
from crokinole.state import MAX_EXTRA_POSTS, State

Side = Annotated[int, Meta(ge=0, le=3)]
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
    place: Literal["board", "bowl", "gutter"] = "board"
    pose: Pose | None = None
    neutral: bool = False


class _PostRow(msgspec.Struct):
    """A `_PostRow` is one [[posts]] row of a setup file."""

    x: float
    y: float


def pieces_from(table: TomlTable, fit_to: Board | None) -> tuple[tuple[Disc, ...], tuple[Point, ...]]:
    """Return the discs and the extra posts that a setup file's table lists, or raise BadInput.

    With `fit_to`, they are carried over from the standard board to that one.
    """
    disc_rows = parse_rows(table, "discs", _DiscRow, MAX_DISCS - 1)
    discs = [_disc_from(number, row) for number, row in enumerate(disc_rows)]
    posts = [(row.x, row.y) for row in parse_rows(table, "posts", _PostRow, MAX_EXTRA_POSTS)]
    if fit_to:
        discs = [fitted_disc(disc, fit_to) for disc in discs]
        posts = [fitted_point(post, fit_to) for post in posts]
    return tuple(discs), tuple(posts)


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


def pieces_lines(discs: Iterable[Disc], posts: Iterable[Point]) -> Iterator[str]:
    """Yield the lines of a setup file for the extra `posts`, and for those `discs` that are not in hand."""
    for disc in discs:
        if disc.place == "hand":
            continue
        yield "[[discs]]"
        yield "neutral = true" if disc.neutral else f"side = {disc.side}"
        yield from kind_lines(disc.radius, disc.mass)
        if disc.place == "board":
            yield from (f"x = {as_toml(disc.x)}", f"y = {as_toml(disc.y)}")
            if disc.pose:
                yield f"pose = {{z = {as_toml(disc.pose.z)}, quat = {as_toml(disc.pose.quat)}}}"
        else:
            yield 'place = "gutter"' if disc.place == "gutter" or disc.neutral else 'place = "bowl"'
        yield ""
    for x, y in posts:
        yield from ("[[posts]]", f"x = {as_toml(x)}", f"y = {as_toml(y)}", "")


def kind_lines(radius: float | None, mass: float) -> Iterator[str]:
    """Yield a line for a disc's radius and one for its mass, each unless it is the standard disc's."""
    if radius is not None:
        yield f"radius = {as_toml(radius)}"
    if mass != 1:
        yield f"mass = {as_toml(mass)}"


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
            raise BadInput(msg("a disc in the gutter has no x, y or pose"))
        if row.pose and abs(math.hypot(*row.pose.quat) - 1) > 0.01:
            raise BadInput(msg("the quat of its pose must have length 1"))
        x, y = row.x or 0.0, row.y or 0.0
        return Disc(number, side, row.place, x, y, row.pose, None, row.radius, row.mass, row.neutral)


def side_of_row(side: int | None, neutral: bool) -> int:
    """Return the side of a row's disc. Raise BadInput unless the row gives a side or is neutral, not both."""
    if neutral and side is not None:
        raise BadInput(msg("a neutral disc belongs to no side, so leave side out"))
    if side is None and not neutral:
        raise BadInput(msg("side is missing: it must be a whole number from 0 to 3, or write neutral = true"))
    return NO_SIDE if side is None else side
