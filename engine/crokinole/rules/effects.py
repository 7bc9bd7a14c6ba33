"""What one shot did to the discs, once it was ruled on."""

import math
from typing import NamedTuple

from crokinole.discs import Disc
from crokinole.rules.judging import opposing
from crokinole.rules.rings import disc_value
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


def take_outs(before: State, outcome: ShotOutcome, did: Effects) -> int:
    """Return how many opposing discs the shot knocked out of play, not counting those the rules cleared."""
    targets = opposing(before, before.discs[outcome.disc].side)
    return sum(
        disc.id in outcome.motion.left_at or not disc_value(disc, before.rules, before.board)
        for disc in did.removed
        if disc.id in targets
    )


def first_struck(outcome: ShotOutcome) -> int | str | None:
    """What the shot disc met first: a disc's id, "post", "rail", or nothing."""
    shot = outcome.disc
    return next(
        (it.b if it.a == shot else it.a for it in outcome.motion.contacts if shot in (it.a, it.b)), None
    )


def stayed(before: State, outcome: ShotOutcome) -> bool:
    """Whether the shot disc stopped within two discs' widths of where the first disc that it struck lay."""
    struck, shot = first_struck(outcome), outcome.motion.rest[outcome.disc]
    if not isinstance(struck, int) or shot.place != "board":
        return False
    return (
        math.dist((shot.x, shot.y), (before.discs[struck].x, before.discs[struck].y))
        < 4 * before.board.disc_radius
    )
