"""This module says whether a disc is hidden from the other sides."""

from typing import Final

from crokinole.physics.geometry import covered_share
from crokinole.state import State

# The share of an opponent's shooting line that must be blocked. Hardly a spot is hidden from all of it.
_HIDDEN_SHARE: Final = 0.8


def is_hidden(state: State, disc: int) -> bool:
    """Return whether posts and discs shield `disc` from most of every opponent's shooting line.

    A disc that is not on the board is not hidden.
    """
    target = state.discs[disc]
    if target.place != "board":
        return False
    opponents = [seat for seat, side in state.seats.items() if side != target.side]
    others = [other for other in state.discs_at("board") if other.id != disc]
    blocked = (
        covered_share(target, seat, others, state.board, state.posts, _HIDDEN_SHARE) for seat in opponents
    )
    return min(blocked, default=0) >= _HIDDEN_SHARE
