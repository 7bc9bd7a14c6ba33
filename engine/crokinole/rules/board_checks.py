"""This module checks that a board's sizes and colours, each valid by itself, go together.

A reason gives each key as an argument, so that the window can show the key's label in its place.
"""

import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import Final

from crokinole.board import Board
from crokinole.messages import msg
from crokinole.rules.colours import COLOURS, disc_liveries, nearest_colour_id

_EDGE_ROUNDING: Final = 1.2  # mm: the gutter's wall is upright only from this far below the surface, as drawn


def board_fault(board: Board) -> str:
    """Return the first reason why `board` cannot be built or played, or "" if there is none.

    The reason starts with the key to change.
    """
    faults = chain(
        _hole_faults(board), _gutter_and_post_faults(board), _ring_faults(board), _colour_faults(board)
    )
    return next(faults, "")


def _hole_faults(board: Board) -> Iterator[str]:
    """Yield a message for each of the disc's or the hole's dimensions that does not suit the others."""
    if _is_above(board.disc_height, most := board.disc_radius):
        yield msg(
            "{key} must be at most {most:.5g}, not {value:g}, or a disc of that {other_key} would roll",
            key="disc_height",
            other_key="disc_radius",
            most=most,
            value=board.disc_height,
        )
    if _is_above(board.disc_edge, most := board.disc_height / 2 - 0.5):
        yield msg(
            "{key} must be at most {most:.5g}, not {value:g}, to fit within the {other_key}",
            key="disc_edge",
            other_key="disc_height",
            most=most,
            value=board.disc_edge,
        )
    if _is_below(board.hole_radius, least := board.disc_radius + 0.5):
        yield msg(
            "{key} must be at least {least:.5g}, not {value:g}, for a disc of that {other_key} to drop in",
            key="hole_radius",
            other_key="disc_radius",
            least=least,
            value=board.hole_radius,
        )
    if _is_above(board.hole_radius, most := 1.7 * board.disc_radius):
        yield msg(
            "{key} must be at most {most:.5g}, not {value:g}, for the hole to hold only one disc of that "
            "{other_key}",
            key="hole_radius",
            other_key="disc_radius",
            most=most,
            value=board.hole_radius,
        )
    if _is_above(board.hole_depth, most := board.disc_height + 0.5):
        yield msg(
            "{key} must be at most {most:.5g}, not {value:g}, or discs of that {other_key} would pile up in"
            " the hole",
            key="hole_depth",
            other_key="disc_height",
            most=most,
            value=board.hole_depth,
        )


def _gutter_and_post_faults(board: Board) -> Iterator[str]:
    """Yield each way in which the gutter or the posts are too small for the discs."""
    if _is_below(board.gutter_width, least := 2 * board.disc_radius + 2):
        yield msg(
            "{key} must be at least {least:.5g}, not {value:g}, for a disc of that {other_key} to lie in it",
            key="gutter_width",
            other_key="disc_radius",
            least=least,
            value=board.gutter_width,
        )
    # A disc in the gutter is widest at half its height. If it met the rounded edge there, it would ride up.
    if _is_below(board.gutter_depth, least := board.disc_height / 2 + _EDGE_ROUNDING):
        yield msg(
            "{key} must be at least {least:.5g}, not {value:g}, to hold a disc of that {other_key}",
            key="gutter_depth",
            other_key="disc_height",
            least=least,
            value=board.gutter_depth,
        )
    if _is_below(board.post_height, least := board.disc_height / 2 + board.post_radius + 2):
        yield msg(
            "{key} must be at least {least:.5g}, not {value:g}, to stop a disc",
            key="post_height",
            least=least,
            value=board.post_height,
        )


def _ring_faults(board: Board) -> Iterator[str]:
    """Yield a message for each scoring line that leaves too little room for a disc, innermost first.

    The gaps between the posts, and the surface beyond the outer line, are checked too.
    """
    ring_width = 2 * board.disc_radius + board.line_width + 2
    if _is_below(board.fifteen_line, least := board.hole_radius + ring_width + board.post_radius):
        yield msg(
            "{key} must be at least {least:.5g}, not {value:g}, to leave room for a disc beside a hole of "
            "that {other_key}",
            key="fifteen_line",
            other_key="hole_radius",
            least=least,
            value=board.fifteen_line,
        )
    if _is_below(board.fifteen_line, least := _least_post_circle(board)):
        yield msg(
            "{key} must be at least {least:.5g}, not {value:g}, for a disc to pass between posts of that "
            "{other_key} and {third_key}",
            key="fifteen_line",
            other_key="post_count",
            third_key="post_radius",
            least=least,
            value=board.fifteen_line,
        )
    if _is_below(board.ten_line, least := board.fifteen_line + ring_width):
        yield msg(
            "{key} must be at least {least:.5g}, not {value:g}, to leave room for a disc outside the "
            "{other_key}",
            key="ten_line",
            other_key="fifteen_line",
            least=least,
            value=board.ten_line,
        )
    if _is_below(board.outer_line, least := board.ten_line + ring_width):
        yield msg(
            "{key} must be at least {least:.5g}, not {value:g}, to leave room for a disc outside the "
            "{other_key}",
            key="outer_line",
            other_key="ten_line",
            least=least,
            value=board.outer_line,
        )
    if _is_below(board.surface_radius, least := board.outer_line + 5):
        yield msg(
            "{key} must be at least {least:.5g}, not {value:g}, to stand a disc on the {other_key}",
            key="surface_radius",
            other_key="outer_line",
            least=least,
            value=board.surface_radius,
        )


def _colour_faults(board: Board) -> Iterator[str]:
    """Yield a reason if one of the board's disc colours is unknown, or if two of them look alike."""
    for colour in board.disc_colours:
        if colour not in COLOURS and not re.fullmatch("#[0-9a-fA-F]{6}", colour):
            yield msg(
                '{key} cannot have {colour}. Allowed: {names}, or "#rrggbb"',
                key="disc_colours",
                colour=repr(colour),
                names=", ".join(COLOURS),
            )
            return
    colour_ids = [nearest_colour_id(livery.colour) for livery in disc_liveries(board)]
    for colour_id in colour_ids:
        if colour_ids.count(colour_id) > 1:
            yield msg(
                "{key} must be told apart, and two of them are {colour}", key="disc_colours", colour=colour_id
            )


def _least_post_circle(board: Board) -> float:
    """Return the radius of the smallest circle of posts that a disc can pass through, or 0 with no posts."""
    if not board.post_count:
        return 0.0
    return (board.disc_radius + board.post_radius + 2) / math.sin(math.pi / board.post_count)


def _is_below(value: float, least: float) -> bool:
    """Return whether `value` is less than `least` by more than a rounding error, or is not a number."""
    return not value >= least - 1e-9


def _is_above(value: float, most: float) -> bool:
    """Return whether `value` is more than `most` by more than a rounding error, or is not a number."""
    return not value <= most + 1e-9
