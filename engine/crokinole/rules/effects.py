"""What one shot did to the discs, once it was ruled on."""

from typing import NamedTuple

from crokinole.discs import Disc
from crokinole.state import State
from crokinole.steps import Ruling, ShotOutcome


class Effects(NamedTuple):
    """Each disc is as physics left it, before the rules moved it."""

    sunk: tuple[Disc, ...]  # dropped into the hole, and stood as 20s
    removed: tuple[Disc, ...]  # newly in the gutter, by physics or by the ruling
    returned: tuple[Disc, ...]  # back in hand from the gutter

    def twenties(self, side: int) -> int:
        return sum(disc.side == side for disc in self.sunk)

    def lost(self, side: int) -> int:
        return sum(disc.side == side for disc in self.removed)


def effects(before: State, outcome: ShotOutcome, ruling: Ruling, after: State) -> Effects:
    """The effects of the shot that took the game from `before` to `after`."""
    sunk, removed, returned = [], [], []
    for was, lay, now in zip(before.discs, outcome.motion.rest, after.discs, strict=True):
        if lay.place == "hole" and now.place != "gutter" and lay.id not in ruling.removed:
            sunk.append(lay)
        elif now.place == "gutter" and was.place != "gutter":
            removed.append(lay)
        elif now.place == "hand" and "gutter" in (was.place, lay.place):
            returned.append(lay)
    return Effects(tuple(sunk), tuple(removed), tuple(returned))
