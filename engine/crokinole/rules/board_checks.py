"""Whether a board's sizes, each within its own range, go together."""

import math
import re
from collections.abc import Iterator
from typing import Final

from crokinole.board import Board
from crokinole.rules.colours import COLOURS, disc_liveries

_EDGE_ROUNDING: Final = 1.2  # mm: the gutter's wall is upright only from this far below the surface, as drawn


def unplayable(board: Board) -> str:
    """Why it cannot be built or played, starting with the key to change; or nothing."""
    for key, least, most, why in _bounds(board):
        value = getattr(board, key)
        if not least - 1e-9 <= value <= most + 1e-9:
            bound = f"at least {least:.5g}" if value < least else f"at most {most:.5g}"
            return f"{key} must be {bound}, not {value:g}, {why}"
    for colour in board.disc_colours:
        if colour not in COLOURS and not re.fullmatch("#[0-9a-fA-F]{6}", colour):
            return f'disc_colours cannot have {colour!r}. Allowed: {", ".join(COLOURS)}, or "#rrggbb"'
    names = [livery.name.lower() for livery in disc_liveries(board)]
    if twice := [name for name in names if names.count(name) > 1]:
        return f"disc_colours must be told apart, and two of them are {twice[0]}"
    return ""


def _bounds(board: Board) -> Iterator[tuple[str, float, float, str]]:
    """Each key with its least and its most, given those before it, and the reason."""
    radius, width, endless = board.disc_radius, 2 * board.disc_radius, math.inf
    yield "disc_height", 0, radius, "or a disc of that disc_radius would roll"
    yield "disc_edge", 0, board.disc_height / 2 - 0.5, "to fit within the disc_height"
    yield "hole_radius", radius + 0.5, endless, "for a disc of that disc_radius to drop in"
    yield "hole_radius", 0, 1.7 * radius, "for the hole to hold only one disc of that disc_radius"
    yield "hole_depth", 0, board.disc_height + 0.5, "or discs of that disc_height would pile up in the hole"
    yield "gutter_width", width + 2, endless, "for a disc of that disc_radius to lie in it"
    # A disc in the gutter is widest at half its height. If it met the rounded edge there, it would ride up.
    yield (
        "gutter_depth",
        board.disc_height / 2 + _EDGE_ROUNDING,
        endless,
        "to hold a disc of that disc_height",
    )
    yield "post_height", board.disc_height / 2 + board.post_radius + 2, endless, "to stop a disc"
    ring = width + board.line_width + 2
    inside = board.hole_radius + ring + board.post_radius
    yield "fifteen_line", inside, endless, "to leave room for a disc beside a hole of that hole_radius"
    if board.post_count:
        lane = (radius + board.post_radius + 2) / math.sin(math.pi / board.post_count)
        yield (
            "fifteen_line",
            lane,
            endless,
            "for a disc to pass between posts of that post_count and post_radius",
        )
    yield "ten_line", board.fifteen_line + ring, endless, "to leave room for a disc outside the fifteen_line"
    yield "outer_line", board.ten_line + ring, endless, "to leave room for a disc outside the ten_line"
    yield "surface_radius", board.outer_line + 5, endless, "to stand a disc on the outer_line"
