"""This module sets discs and posts down on a practice position, and has the sizes of disc to choose from."""

import math
from typing import Final, NamedTuple

from crokinole.board import Board, Point
from crokinole.discs import NO_SIDE, RADIUS_RANGE, Disc
from crokinole.errors import Refused
from crokinole.messages import msg
from crokinole.physics.spots import free_spot
from crokinole.rules.checks import MAX_DISCS
from crokinole.rules.judging import lay_flat
from crokinole.rules.placement import post_fault
from crokinole.state import MAX_EXTRA_POSTS, State

_REACH: Final = 2  # mm beyond a piece's edge, within which it is taken to be pointed at


class Size(NamedTuple):
    """A `Size` is a kind of disc that the player can set down. Its figures are multiples of the standard."""

    label: str
    width: float
    mass: float

    def disc(self, number: int, side: int, board: Board) -> Disc:
        """Return a disc of this size, in hand. With `NO_SIDE` it is neutral."""
        least, most = RADIUS_RANGE
        radius = None if self.width == 1 else min(max(round(self.width * board.disc_radius), least), most)
        return Disc(number, side, radius=radius, mass=self.mass, neutral=side == NO_SIDE)


SIZES: Final = (
    Size(msg("Size: standard"), 1, 1.0),
    Size(msg("Size: big and heavy"), 1.3, 2.0),
    Size(msg("Size: small and light"), 0.8, 0.5),
)


def disc_at(point: Point, state: State) -> Disc | None:
    """Return the disc on the board that is under `point`, if there is one."""
    for disc in state.discs_at("board"):
        if math.dist((disc.x, disc.y), point) < disc.radius_on(state.board) + _REACH:
            return disc
    return None


def post_at(point: Point, state: State) -> Point | None:
    """Return the extra post that is under `point`, if there is one."""
    reach = state.board.post_radius + 3 * _REACH  # a post is a small thing to point at
    return next((post for post in state.posts if math.dist(post, point) < reach), None)


def with_disc_near(point: Point, disc: Disc, state: State) -> State:
    """Return the state with a new or moved disc on the free spot nearest `point`, or raise Refused."""
    board, others = state.board, [other for other in state.discs_at("board") if other.id != disc.id]
    outward = max(board.hanger_distance(disc.radius_on(board)) / math.hypot(*point), 1)
    spot = free_spot((point[0] * outward, point[1] * outward), others, board, disc.radius, state.posts)
    if math.hypot(*spot) > board.outer_line or len(others) >= MAX_DISCS - 1:
        raise Refused(msg("There is no room for another disc there."))
    return lay_flat(state.with_discs([disc.set_down(*spot)]), [disc] if disc.place == "board" else [])


def with_post(point: Point, state: State) -> State:
    """Return the state with one more extra post, which is then its last, or raise Refused."""
    if len(state.posts) >= MAX_EXTRA_POSTS:
        raise Refused(msg("The board has as many posts as it can take."))
    post = round(point[0], 1), round(point[1], 1)
    with_it = state.with_posts([*state.posts, post])
    if post_fault([post], with_it):
        raise Refused(msg("There is no room for a post there."))
    return with_it


def without_post(post: Point, state: State) -> State:
    """Return the state without that extra post, and with any disc laid flat that may have leant on it."""
    stand_in = Disc(len(state.discs), 0).set_down(*post)
    return lay_flat(state.with_posts(other for other in state.posts if other != post), [stand_in])
