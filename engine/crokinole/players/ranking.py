"""This module puts the coach's shots in order, and explains an order that their chances alone would not."""

from collections.abc import Sequence
from itertools import combinations, permutations
from typing import Final, NamedTuple

from crokinole.messages import msg
from crokinole.players.chances import RoundChances
from crokinole.players.terms import Terms

NOISE: Final = 1.0  # tally points; about the error in the mean of a shot's tries
_LEAD_NOISE: Final = 2.0  # the same for the lead, which decides once the round is as good as won or lost
_CHANCE_NOISE: Final = 0.04
_NO_HOPE: Final = 0.001
_SHARE_OF_CHANCE: Final = 0.15  # of a small chance, no more than this is given up for a simpler shot
_CLEARLY_SIMPLER: Final = 0.85  # the share of another shot's effort


class Merit(NamedTuple):
    """A `Merit` is what the coach compares shots by. All but `effort` are means over a shot's tries."""

    value: float  # by what the game rewards
    lead: float
    points: float
    chances: RoundChances | None
    valid: float
    effort: float  # its speed as a multiple of an open 20's, with more for spin and for a rebound


def in_order(merits: Sequence[Merit], terms: Terms, by_chances: bool = False) -> list[int]:
    """Return the indexes of the shots, the best first. Of two that are about as good, the simpler is first.

    No shot comes before one with a better chance of winning the round, unless `why_before` can say why.
    `by_chances` is for a round that is all but lost, where nothing but its chances matters.
    """
    left, preferred = list(range(len(merits))), []
    while left:
        best = max((merits[index] for index in left), key=lambda one: (by_chances * hope(one), one.value))
        rivals = [index for index in left if merits[index] is best or _is_simpler(merits[index], best)]
        preferred.append(min(rivals, key=lambda index: merits[index].effort))
        left.remove(preferred[-1])

    def is_explained(order: Sequence[int]) -> bool:
        pairs = combinations([merits[index] for index in order], 2)
        return all(why_before(one, other, terms) for one, other in pairs if shows_more_wins(other, one))

    # The order of the chances themselves needs no explaining, so one is always found.
    return next(list(order) for order in permutations(preferred) if is_explained(order))


def hope(merit: Merit) -> float:
    """Return a shot's chances in the round as one number, or 1 if they are not known."""
    return merit.chances.worth if merit.chances else 1.0


def shows_more_wins(one: Merit, other: Merit) -> bool:
    """Return whether one shot is shown with a better chance of winning the round than the other."""
    return bool(
        one.chances and other.chances and one.chances.percentages()[0] > other.chances.percentages()[0]
    )


def why_before(one: Merit, other: Merit, terms: Terms) -> str:
    """Return why `one` shot comes before an `other` that shows more wins, or "" if it should not."""
    if _is_simpler(one, other):
        return msg("It does about as well as a harder shot.")
    if one.value <= other.value:
        return ""
    if one.chances and other.chances and one.chances.loss < other.chances.loss - _CHANCE_NOISE:
        return msg("Another shot shows more wins, but this one loses less often.")
    if terms.pays_for_margin and one.points > other.points + NOISE:
        return msg("Another shot shows more wins, but this one scores more on average.")
    if terms.pays_for_margin and terms.can_end_game and one.value > other.value + 2 * NOISE:
        return msg("Another shot shows more wins, but this one does more to win the game.")
    return ""


def _is_simpler(one: Merit, other: Merit) -> bool:
    """Return whether one shot is clearly simpler or softer than the other, and about as good."""
    return (
        one.effort < _CLEARLY_SIMPLER * other.effort
        and one.value >= other.value - NOISE
        and one.lead >= other.lead - _LEAD_NOISE
        and one.valid >= other.valid - 2 * _CHANCE_NOISE
        and not (one.chances and other.chances and _is_less_hopeful(one.chances, other.chances))
    )


def _is_less_hopeful(one: RoundChances, other: RoundChances) -> bool:
    """Return whether `one` falls short of the `other` by more than noise, or by much of a small chance."""
    return other.worth - one.worth > min(_CHANCE_NOISE, _SHARE_OF_CHANCE * other.worth + _NO_HOPE)
