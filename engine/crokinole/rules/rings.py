"""This module makes line calls: it says which ring a disc lies in, and what it is worth there.

A `radius` is a disc's own, or None for that of the board's discs.
"""

from itertools import pairwise
from typing import Final

from crokinole.board import BOARD, Board
from crokinole.discs import Disc
from crokinole.messages import msg
from crokinole.state import ShotRules

# The places that count, as indexes into `ring_values`.
HOLE, INNER, MIDDLE, OUTER = range(4)
STANDARD_VALUES: Final = ShotRules().ring_values


def ring_bounds(board: Board) -> list[tuple[float, float]]:
    """Return the inner and outer radius of each of the three rings, the inner ring first."""
    return list(pairwise((board.hole_radius, board.fifteen_line, board.ten_line, board.outer_line)))


def line_reach(rules: ShotRules, board: Board, radius: float | None = None) -> float:
    """Return how near a disc's centre must be to the middle of a scoring line to touch it, in mm."""
    rounded_off = board.disc_edge if rules.line_call == "base" else 0
    return (radius or board.disc_radius) - rounded_off + board.line_width / 2


def ring_at(r: float, rules: ShotRules, board: Board, radius: float | None = None) -> int | None:
    """Return the ring of a disc at rest `r` mm from the centre, or None if it is out.

    A disc that touches a line is in the ring outside it.
    """
    # The nanometre keeps a disc put exactly on a line's edge from falling either way by rounding.
    edge = r + line_reach(rules, board, radius) + 1e-9
    if edge < board.fifteen_line:
        return INNER
    if edge < board.ten_line:
        return MIDDLE
    return OUTER if edge < board.outer_line else None


def ring_of(disc: Disc, rules: ShotRules, board: Board) -> int | None:
    """Return `HOLE` for a 20, the ring of a disc on the board, or None for one that is out or in hand."""
    if disc.place == "board":
        return ring_at(disc.r, rules, board, disc.radius)
    return HOLE if disc.place in ("hole", "bowl") else None


def reaches_fifteen(r: float, rules: ShotRules, board: Board, radius: float | None = None) -> bool:
    """Return whether a disc `r` mm from the centre touches the 15 line or is inside it."""
    return r <= board.fifteen_line + line_reach(rules, board, radius) + 1e-9


def disc_value(disc: Disc, rules: ShotRules, board: Board = BOARD) -> int:
    """Return what `disc` counts on that `board` by the standard rules: one of the `ring_values`, or 0.

    A disc that touches a line counts the ring outside it, and a neutral one counts nothing.

    >>> disc_value(Disc(0, 0).set_down(0, 150), ShotRules())
    10
    """
    ring = None if disc.neutral else ring_of(disc, rules, board)
    return 0 if ring is None else rules.ring_values[ring]


def goes_by_number(ring: int, rules: ShotRules) -> bool:
    """Return whether a ring and its line may be called by their usual number, as in "the 15 line".

    They may if the ring counts that number, and nothing else does.
    """
    usual = STANDARD_VALUES[ring]
    return rules.ring_values[ring] == usual and rules.ring_values.count(usual) == 1


def inner_line_name(rules: ShotRules) -> str:
    """Return what players call the line round the inner ring."""
    return msg("the 15 line") if goes_by_number(INNER, rules) else msg("the inner line")


def nearer_counts_more(rules: ShotRules) -> bool:
    """Return whether the hole and each ring count more than the ring outside them."""
    return all(nearer > farther for nearer, farther in pairwise(rules.ring_values))


def closest_call(r: float, rules: ShotRules, board: Board, radius: float | None = None) -> float:
    """Return how far a disc `r` mm from the centre would have to move to change its ring, in mm."""
    lines = (board.fifteen_line, board.ten_line, board.outer_line)
    return min(abs(r + line_reach(rules, board, radius) - line) for line in lines)
