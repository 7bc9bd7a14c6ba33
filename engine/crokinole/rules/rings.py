"""This module makes line calls: it says what a disc is worth where it lies."""

from crokinole.board import BOARD, Board
from crokinole.discs import Disc
from crokinole.state import ShotRules

TWENTY = 20


def line_reach(rules: ShotRules, board: Board) -> float:
    """Return how near a disc's centre must be to the middle of a scoring line to touch it, in mm."""
    rounded_off = board.disc_edge if rules.line_call == "base" else 0
    return board.disc_radius - rounded_off + board.line_width / 2


def ring_value(r: float, rules: ShotRules, board: Board) -> int:
    """Return what a disc at rest `r` mm from the centre is worth. On a line it scores the lower ring."""
    # The nanometre keeps a disc put exactly on a line's edge from falling either way by rounding.
    edge = r + line_reach(rules, board) + 1e-9
    if edge < board.fifteen_line:
        return 15
    if edge < board.ten_line:
        return 10
    return 5 if edge < board.outer_line else 0


def reaches_fifteen(r: float, rules: ShotRules, board: Board) -> bool:
    """Return whether a disc `r` mm from the centre touches the 15 line or is inside it."""
    return r <= board.fifteen_line + line_reach(rules, board) + 1e-9


def disc_value(disc: Disc, rules: ShotRules, board: Board = BOARD) -> int:
    """Return what `disc` counts on that `board` by the standard rules: 20, 15, 10, 5 or 0.

    A disc that touches a line counts the lower ring.

    >>> disc_value(Disc(0, 0).set_down(0, 150), ShotRules())
    10
    """
    if disc.place in ("hole", "bowl"):
        return TWENTY
    return ring_value(disc.r, rules, board) if disc.place == "board" else 0


def closest_call(r: float, rules: ShotRules, board: Board) -> float:
    """Return how far a disc `r` mm from the centre would have to move to change its value, in mm."""
    lines = (board.fifteen_line, board.ten_line, board.outer_line)
    return min(abs(r + line_reach(rules, board) - line) for line in lines)
