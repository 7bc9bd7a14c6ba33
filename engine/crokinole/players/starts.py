"""This module finds where a disc may be set down to be shot, given its own size."""

from crokinole.board import Point
from crokinole.limits import clamp
from crokinole.rules.referee import Referee
from crokinole.shots import disc_in_the_way, post_in_the_way, start_point
from crokinole.state import State
from crokinole.steps import Pick


def max_depth_for(state: State, pick: Pick) -> float:
    """Return how far, in mm, the disc of `pick` may be set down inside or outside the outer line."""
    radius = state.discs[pick.disc].radius
    return state.board.depth_limit(radius) if radius else state.board.max_depth


def allowed_start(referee: Referee, state: State, pick: Pick, along: float, depth: float) -> Point:
    """Return the allowed place to shoot from that is nearest to (`along`, `depth`), as such a pair.

    `along` is the angle along the seat's shooting line, and `depth` is how far forward of the line.
    """
    ranges = referee.limits(state, pick.seat, start_point(pick.seat, along, depth, state.board)).ranges
    max_depth = max_depth_for(state, pick)
    return clamp(along, ranges["along"]), clamp(clamp(depth, ranges["depth"]), (-max_depth, max_depth))


def is_blocked(state: State, disc: int, point: Point) -> bool:
    """Return whether the disc with this id would overlap another disc or a post if it stood at `point`."""
    board = state.board
    return bool(disc_in_the_way(point, disc, state.discs, board)) or post_in_the_way(
        point, state.discs[disc].radius_on(board), state.all_posts, board
    )
