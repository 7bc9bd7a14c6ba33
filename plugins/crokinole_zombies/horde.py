"""How zombies come in and how they advance."""

from typing import Final

from crokinole import BOARD, HEAVIEST_HANGER, Point, State, free_spot, lay_flat

HEROES: Final = 0
ZOMBIES: Final = 1

# The advance goes by what is seen from above, however lines are called for scoring.
_TOUCH = BOARD.disc_radius + BOARD.line_width / 2
_IN_THE_FIFTEEN = round(BOARD.fifteen_line - _TOUCH, 6)
_ON_THE_FIFTEEN_LINE = round(BOARD.fifteen_line + _TOUCH, 6)
_IN_THE_TEN = round(BOARD.ten_line - _TOUCH, 6)
_CLEAR_OF_THE_HOLE = BOARD.hole_radius + _TOUCH


def bring_in(state: State, spots: list[Point]) -> State:
    """Zombies from the gutter on these spots, for as long as there are any."""
    for zombie, spot in zip(state.discs_at("gutter", ZOMBIES), spots, strict=False):
        state = state.with_discs([zombie.set_down(*free_spot(spot, state.discs))])
    return state


def advanced(r: float) -> float | None:
    """Where a zombie `r` from the centre gets to, or None for the bowl."""
    # Rounding keeps a zombie that was set down exactly on a boundary on its proper side.
    r = round(r, 9)
    if r >= _IN_THE_TEN:
        return r - (BOARD.ten_line - BOARD.fifteen_line)
    if r > _ON_THE_FIFTEEN_LINE:
        share = (r - _ON_THE_FIFTEEN_LINE) / (_IN_THE_TEN - _ON_THE_FIFTEEN_LINE)
        return _CLEAR_OF_THE_HOLE + share * (_IN_THE_FIFTEEN - _CLEAR_OF_THE_HOLE)
    if r >= _IN_THE_FIFTEEN:
        return max(r - (BOARD.fifteen_line - BOARD.hole_radius), HEAVIEST_HANGER)
    return None


def advance(state: State) -> State:
    """Every zombie one ring nearer, innermost first; on a tie the eastern, then the northern."""
    walking = sorted(
        state.discs_at("board", ZOMBIES), key=lambda it: (round(it.r, 6), -round(it.x, 6), -it.y)
    )
    for number in [zombie.id for zombie in walking]:
        # Read afresh: one that lay on an earlier walker has been laid flat since.
        zombie = state.discs[number]
        r = advanced(zombie.r)
        if r is None:
            moved = zombie.moved_to("bowl")
        else:
            others = [disc for disc in state.discs if disc.id != zombie.id]
            moved = zombie.set_down(*free_spot((zombie.x * r / zombie.r, zombie.y * r / zombie.r), others))
        state = lay_flat(state.with_discs([moved]), [zombie])
    return state
