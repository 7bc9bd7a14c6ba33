"""Line calls: what a disc is worth where it lies."""

from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.state import ShotRules

TWENTY = 20
_RINGS = ((BOARD.fifteen_line, 15), (BOARD.ten_line, 10), (BOARD.outer_line, 5))


def line_reach(rules: ShotRules) -> float:
    """A disc whose centre is within this of a line's middle touches the line."""
    rounded_off = BOARD.disc_edge if rules.line_call == "base" else 0
    return BOARD.disc_radius - rounded_off + BOARD.line_width / 2


def ring_value(r: float, rules: ShotRules) -> int:
    """What a disc at rest `r` from the centre is worth. On a line it scores the lower ring."""
    # The nanometre keeps a disc put exactly on a line's edge from falling either way by rounding.
    edge = r + line_reach(rules) + 1e-9
    for line, value in _RINGS:
        if edge < line:
            return value
    return 0


def reaches_fifteen(r: float, rules: ShotRules) -> bool:
    """Whether a disc `r` from the centre touches the 15 line or is inside it."""
    return r <= BOARD.fifteen_line + line_reach(rules) + 1e-9


def disc_value(disc: Disc, rules: ShotRules) -> int:
    """What a disc counts by the standard rules: 20, 15, 10, 5 or 0. On a line it takes the lower.

    >>> disc_value(Disc(0, 0).set_down(0, 150), ShotRules())
    10
    """
    if disc.place in ("hole", "bowl"):
        return TWENTY
    return ring_value(disc.r, rules) if disc.place == "board" else 0


def closest_call(r: float, rules: ShotRules) -> float:
    """How far a disc `r` from the centre is from being worth something else, in mm."""
    return min(abs(r + line_reach(rules) - line) for line, _ in _RINGS)
