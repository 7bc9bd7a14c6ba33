"""This module says why discs and posts cannot be where a setup or a plugin put them, in a player's words."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Final

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.messages import msg
from crokinole.physics.overlap import depth_in_posts, overlap_depth
from crokinole.shots import MAX_ALONG, post_in_the_way, start_point
from crokinole.state import State

_SLACK: Final = 0.1  # mm: physics leaves touching discs a hair inside each other


def disc_centred_at(point: Point, state: State) -> Disc | None:
    """Return the disc on the board whose middle is at that point, if there is one."""
    return next((disc for disc in state.discs_at("board") if math.dist(point, (disc.x, disc.y)) < 1), None)


def placement_fault(
    discs: Iterable[Disc], on_board: Iterable[Disc], board: Board, posts: Sequence[Point] = ()
) -> str:
    """Return why one of `discs` cannot lie where it is among the discs `on_board`, or "" if all can.

    `posts` are any extra ones.
    """
    ids, lying = {disc.id for disc in discs}, list(on_board)
    flat = [disc for disc in lying if not disc.pose]
    return _tilted_disc_fault(ids, lying, board, posts) or _flat_disc_fault(ids, flat, board, posts)


def post_fault(placed: Sequence[Point], state: State) -> str:
    """Return why the extra posts of `state` cannot stand where they do, or "" if they can.

    Only those that are newly `placed` are held against the discs, since physics leaves a disc touching one.
    """
    if not state.posts:
        return ""
    for number, post in enumerate(state.posts):
        if fault := _standing_fault(number, state) or (_disc_under(number, state) if post in placed else ""):
            return fault
    for seat in state.seats:
        if not _has_room_to_shoot(seat, state):
            return msg("the posts leave {seat} no place to shoot from", seat=seat)
    return ""


def _standing_fault(number: int, state: State) -> str:
    """Return a message if that extra post is off the surface, or overlaps the hole or a post, or else ""."""
    board, post = state.board, state.posts[number]
    least, most = board.hole_radius + board.post_radius, board.surface_radius - board.post_radius
    if math.hypot(*post) > most:
        return msg(
            "post {post} is off the board: at most {most:g} mm from the centre", post=number, most=most
        )
    if math.hypot(*post) < least:
        return msg(
            "post {post} overlaps the hole: at least {least:g} mm from the centre", post=number, least=least
        )
    gap = 2 * board.post_radius
    if any(math.dist(post, other) < gap - 1e-9 for other in (*board.posts, *state.posts[:number])):
        return msg(
            "post {post} overlaps another post: their centres must be {gap:g} mm apart", post=number, gap=gap
        )
    return ""


def _disc_under(number: int, state: State) -> str:
    """Return a message if that extra post overlaps a disc on the board, or else ""."""
    board, post = state.board, state.posts[number]
    for disc in state.discs_at("board"):
        gap = disc.radius_on(board) + board.post_radius
        if math.dist(post, (disc.x, disc.y)) < gap - _SLACK and _post_overlap(disc, board, [post]):
            return msg(
                "post {post} overlaps disc {disc}: their centres must be {gap:g} mm apart",
                post=number,
                disc=disc.id,
                gap=gap,
            )
    return ""


def _post_overlap(disc: Disc, board: Board, posts: Sequence[Point]) -> bool:
    """Return whether a disc, flat or tilted, overlaps one of the board's posts or of the extra `posts`."""
    if disc.pose:
        # Saved positions may have a leaner a little inside its prop, so that much is allowed.
        return depth_in_posts(disc, board, posts) > board.disc_edge / 2
    gap = disc.radius_on(board) + board.post_radius
    return any(math.dist((disc.x, disc.y), post) < gap - _SLACK for post in (*board.posts, *posts))


def _has_room_to_shoot(seat: str, state: State) -> bool:
    """Return whether the widest disc of `seat` clears the extra posts at some whole degree along its line."""
    board, side = state.board, state.seats[seat]
    own = [disc.radius_on(board) for disc in state.discs if disc.side == side and disc.owner in (None, seat)]
    radius = max(own, default=board.disc_radius)
    starts = (start_point(seat, along, 0, board) for along in range(-int(MAX_ALONG), int(MAX_ALONG) + 1))
    return not all(post_in_the_way(start, radius, state.posts, board) for start in starts)


def _tilted_disc_fault(ids: set[int], lying: list[Disc], board: Board, posts: Sequence[Point]) -> str:
    """Return a message if a tilted disc among `ids` overlaps a post or another disc, or else ""."""
    for disc in lying:
        if not (disc.pose and disc.id in ids):
            continue
        if _post_overlap(disc, board, posts):
            return msg("disc {disc} overlaps a post", disc=disc.id)
        for other in lying:
            if other is not disc and overlap_depth(disc, other, board) > board.disc_edge:
                return msg("discs {disc} and {other} overlap", disc=disc.id, other=other.id)
    return ""


def _flat_disc_fault(ids: set[int], flat: list[Disc], board: Board, posts: Sequence[Point]) -> str:
    """Return a message if an untilted disc among `ids` is off the board or overlaps something, or "".

    It is checked against the posts and the other untilted discs, which are `flat`.
    """
    for disc in flat:
        if disc.id not in ids:
            continue
        # In a narrow gutter, a big disc meets the rail before its centre reaches the edge.
        at_rail = (board.rail_radius - disc.radius_on(board)) * board.rail_stretch(disc.x, disc.y)
        most = min(board.surface_radius, at_rail)
        if disc.r > min(board.surface_radius, at_rail + _SLACK):
            return msg(
                "disc {disc} is off the board: at most {most} mm from the centre",
                disc=disc.id,
                most=round(most, 3),
            )
        if _post_overlap(disc, board, posts):
            return msg(
                "disc {disc} overlaps a post: their centres must be {gap:g} mm apart",
                disc=disc.id,
                gap=disc.radius_on(board) + board.post_radius,
            )
    for disc, other in combinations(flat, 2):
        apart = math.dist((disc.x, disc.y), (other.x, other.y))
        gap = disc.radius_on(board) + other.radius_on(board)
        if ids & {disc.id, other.id} and apart < gap - _SLACK:
            return msg(
                "discs {disc} and {other} overlap: centres must be {gap:g} mm apart",
                disc=disc.id,
                other=other.id,
                gap=gap,
            )
    return ""
