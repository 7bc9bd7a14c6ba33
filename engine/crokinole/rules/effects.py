"""This module works out which discs a shot sank, removed and brought back, once it has been ruled on."""

import math
from typing import NamedTuple

from crokinole.discs import Disc
from crokinole.rules.judging import opposing, shooting_side
from crokinole.rules.rings import ring_of
from crokinole.state import State
from crokinole.steps import Ruling, ShotOutcome


class Effects(NamedTuple):
    """`Effects` lists the discs that a shot sank, removed and returned, each as physics left it."""

    sunk: tuple[Disc, ...]  # dropped into the hole, and stood as 20s
    removed: tuple[Disc, ...]  # newly in the gutter, by physics or by the ruling
    returned: tuple[Disc, ...]  # back in hand from the gutter

    def twenties(self, side: int) -> int:
        """Return how many discs of `side` the shot sank as 20s."""
        return sum(disc.side == side for disc in self.sunk)

    def lost(self, side: int) -> int:
        """Return how many discs of `side` the shot sent to the gutter."""
        return sum(disc.side == side for disc in self.removed)


def shot_effects(before: State, outcome: ShotOutcome, ruling: Ruling, after: State) -> Effects:
    """Return which discs a shot sank as 20s, which it sent to the gutter, and which came back to hand.

    The shot took the game from `before` to `after`.
    """
    sunk, removed, returned = [], [], []
    for at_start, at_rest, at_end in zip(before.discs, outcome.motion.rest, after.discs, strict=True):
        stands = at_end.place != "gutter" and at_rest.id not in ruling.removed
        if at_rest.place == "hole" and stands and not at_end.neutral:
            sunk.append(at_rest)
        elif at_end.place == "gutter" and at_start.place != "gutter":
            removed.append(at_rest)
        elif at_end.place == "hand" and "gutter" in (at_start.place, at_rest.place):
            returned.append(at_rest)
    return Effects(tuple(sunk), tuple(removed), tuple(returned))


def take_outs(before: State, outcome: ShotOutcome, result: Effects) -> int:
    """Return how many opposing discs the shot knocked out of play, not counting those the rules cleared."""
    targets = opposing(before, shooting_side(before, outcome.seat, outcome.disc))
    return sum(
        disc.id in outcome.motion.left_at or ring_of(disc, before.rules, before.board) is None
        for disc in result.removed
        if disc.id in targets
    )


def first_struck(outcome: ShotOutcome) -> int | str | None:
    """Return what the shot disc met first: a disc's id, "post" or "rail", or None if it met nothing."""
    for contact in outcome.motion.contacts:
        if contact.a == outcome.disc:
            return contact.b
        if contact.b == outcome.disc:
            return contact.a
    return None


def stayed_near_target(before: State, outcome: ShotOutcome) -> bool:
    """Return whether the shot disc stopped within two discs' widths of where the first disc it struck lay."""
    struck, shot = first_struck(outcome), outcome.motion.rest[outcome.disc]
    if not isinstance(struck, int) or shot.place != "board":
        return False
    target = before.discs[struck]
    touching = shot.radius_on(before.board) + target.radius_on(before.board)
    return math.dist((shot.x, shot.y), (target.x, target.y)) < 2 * touching
