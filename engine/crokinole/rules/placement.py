"""This module says why discs cannot lie where a setup or a plugin has put them, in words for a player."""

import math
from collections.abc import Iterable
from itertools import combinations

from crokinole.board import Board
from crokinole.discs import Disc
from crokinole.messages import msg
from crokinole.physics.overlap import depth_in_posts, overlap_depth


def placement_fault(discs: Iterable[Disc], on_board: Iterable[Disc], board: Board) -> str:
    """Return why one of `discs` cannot lie where it is among the discs `on_board`, or "" if all can."""
    ids, lying = {disc.id for disc in discs}, list(on_board)
    flat = [disc for disc in lying if not disc.pose]
    return _tilted_disc_fault(ids, lying, board) or _flat_disc_fault(ids, flat, board)


def _tilted_disc_fault(ids: set[int], lying: list[Disc], board: Board) -> str:
    """Return a message if a tilted disc among `ids` overlaps a post or another disc, or else ""."""
    for disc in lying:
        if not (disc.pose and disc.id in ids):
            continue
        # Saved positions may have a leaner a little inside its prop, so that much is allowed.
        if depth_in_posts(disc, board) > board.disc_edge / 2:
            return msg("disc {disc} overlaps a post", disc=disc.id)
        for other in lying:
            if other is not disc and overlap_depth(disc, other, board) > board.disc_edge:
                return msg("discs {disc} and {other} overlap", disc=disc.id, other=other.id)
    return ""


def _flat_disc_fault(ids: set[int], flat: list[Disc], board: Board) -> str:
    """Return a message if an untilted disc among `ids` is off the board or overlaps something, or "".

    It is checked against the posts and the other untilted discs, which are `flat`.
    """
    slack = 0.1  # physics leaves touching discs a hair inside each other
    post_gap, disc_gap = board.disc_radius + board.post_radius, 2 * board.disc_radius
    for disc in flat:
        if disc.id not in ids:
            continue
        if disc.r > board.surface_radius:
            return msg(
                "disc {disc} is off the board: at most {most} mm from the centre",
                disc=disc.id,
                most=board.surface_radius,
            )
        if any(math.dist((disc.x, disc.y), post) < post_gap - slack for post in board.posts):
            return msg(
                "disc {disc} overlaps a post: their centres must be {gap:g} mm apart",
                disc=disc.id,
                gap=post_gap,
            )
    for disc, other in combinations(flat, 2):
        apart = math.dist((disc.x, disc.y), (other.x, other.y))
        if ids & {disc.id, other.id} and apart < disc_gap - slack:
            return msg(
                "discs {disc} and {other} overlap: centres must be {gap} mm apart",
                disc=disc.id,
                other=other.id,
                gap=disc_gap,
            )
    return ""
