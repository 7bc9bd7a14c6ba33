"""Whether a disc is hidden from the other side."""

from typing import Final

from crokinole.physics.geometry import cover
from crokinole.state import State

_ENOUGH: Final = 0.8  # of the other side's line. Hardly a spot on the board is hidden from all of it


def is_hidden(state: State, disc: int) -> bool:
    """Whether it is on the board, with posts and discs barring a full hit from most of each rival's line."""
    it = state.discs[disc]
    rivals = [seat for seat, side in state.seats.items() if side != it.side]
    others = [(other.x, other.y) for other in state.discs_at("board") if other.id != disc]
    return (
        it.place == "board"
        and min((cover((it.x, it.y), seat, others, state.board) for seat in rivals), default=0) >= _ENOUGH
    )
