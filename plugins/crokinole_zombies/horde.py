"""How zombies come in and how they advance."""

from typing import Final

from crokinole import Board, Point, State, free_spot, lay_flat

HEROES: Final = 0
ZOMBIES: Final = 1


def bring_in(state: State, spots: list[Point]) -> State:
    """Zombies from the gutter on these spots, for as long as there are any."""
    for zombie, spot in zip(state.discs_at("gutter", ZOMBIES), spots, strict=False):
        state = state.with_discs([zombie.set_down(*free_spot(spot, state.discs, state.board))])
    return state


def advanced(r: float, board: Board) -> float | None:
    """Where a zombie `r` from the centre gets to, or None for the bowl."""
    # The advance goes by what is seen from above, however lines are called for scoring.
    touch = board.disc_radius + board.line_width / 2
    # Rounding keeps a zombie that was set down exactly on a boundary on its proper side.
    r, in_the_ten = round(r, 9), round(board.ten_line - touch, 6)
    if r >= in_the_ten:
        return r - (board.ten_line - board.fifteen_line)
    in_the_fifteen, on_its_line = round(board.fifteen_line - touch, 6), round(board.fifteen_line + touch, 6)
    if r > on_its_line:
        share, clear_of_the_hole = (r - on_its_line) / (in_the_ten - on_its_line), board.hole_radius + touch
        return clear_of_the_hole + share * (in_the_fifteen - clear_of_the_hole)
    if r >= in_the_fifteen:
        return max(r - (board.fifteen_line - board.hole_radius), board.heaviest_hanger)
    return None


def advance(state: State) -> State:
    """Every zombie one ring nearer, innermost first; on a tie the eastern, then the northern."""
    walking = sorted(
        state.discs_at("board", ZOMBIES), key=lambda it: (round(it.r, 6), -round(it.x, 6), -it.y)
    )
    for number in [zombie.id for zombie in walking]:
        # Read afresh: one that lay on an earlier walker has been laid flat since.
        zombie = state.discs[number]
        r = advanced(zombie.r, state.board)
        if r is None:
            moved = zombie.moved_to("bowl")
        else:
            others = [disc for disc in state.discs if disc.id != zombie.id]
            moved = zombie.set_down(
                *free_spot((zombie.x * r / zombie.r, zombie.y * r / zombie.r), others, state.board)
            )
        state = lay_flat(state.with_discs([moved]), [zombie])
    return state
