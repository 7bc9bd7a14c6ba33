"""This module brings zombies on to the board, and advances them towards the hole."""

from typing import Final

from crokinole import Board, Point, State, free_spot, lay_flat

HEROES: Final = 0
ZOMBIES: Final = 1


def bring_in(state: State, spots: list[Point]) -> State:
    """Return `state` with a zombie from the gutter set down at each of `spots`, while any is left."""
    for zombie, spot in zip(state.discs_at("gutter", ZOMBIES), spots, strict=False):
        free = free_spot(spot, state.discs, state.board, zombie.radius, state.posts)
        state = state.with_discs([zombie.set_down(*free)])
    return state


def advanced_radius(r: float, board: Board, radius: float | None = None) -> float | None:
    """Return how far from the centre a zombie at radius `r` will be after it advances one ring.

    Return None if it leaves the board for the bowl. `radius` is the zombie's own, if it has one.
    """
    radius = radius or board.disc_radius
    # The advance goes by what is seen from above, however lines are called for scoring.
    touch = radius + board.line_width / 2
    # Rounding keeps a zombie that was set down exactly on a boundary on its proper side.
    r, in_the_ten = round(r, 9), round(board.ten_line - touch, 6)
    if r >= in_the_ten:
        return r - (board.ten_line - board.fifteen_line)
    in_the_fifteen, on_its_line = round(board.fifteen_line - touch, 6), round(board.fifteen_line + touch, 6)
    if r > on_its_line:
        share, clear_of_the_hole = (r - on_its_line) / (in_the_ten - on_its_line), board.hole_radius + touch
        return clear_of_the_hole + share * (in_the_fifteen - clear_of_the_hole)
    if r >= in_the_fifteen:
        return max(r - (board.fifteen_line - board.hole_radius), board.hanger_distance(radius))
    return None


def advance(state: State) -> State:
    """Return `state` with every zombie on the board moved one ring nearer to the hole.

    One that is inside the 15 goes to the bowl, where it counts as a 20.

    The innermost moves first. Of two that are as near, the eastern goes first, and then the northern.
    """
    walking = sorted(
        state.discs_at("board", ZOMBIES), key=lambda disc: (round(disc.r, 6), -round(disc.x, 6), -disc.y)
    )
    for number in [zombie.id for zombie in walking]:
        # Read afresh: one that lay on an earlier walker has been laid flat since.
        zombie = state.discs[number]
        r = advanced_radius(zombie.r, state.board, zombie.radius)
        if r is None:
            moved = zombie.moved_to("bowl")
        else:
            others = [disc for disc in state.discs if disc.id != zombie.id]
            wanted = (zombie.x * r / zombie.r, zombie.y * r / zombie.r)
            moved = zombie.set_down(*free_spot(wanted, others, state.board, zombie.radius, state.posts))
        state = lay_flat(state.with_discs([moved]), [zombie])
    return state
