"""This module tries shots many times by the quick estimate of physics, and checks it by the exact physics."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from crokinole.play.shooting import Flick
from crokinole.players.search import Search
from crokinole.players.tries import EXACT_TRIES, Try, TryWorth, read_samples

Results = list[tuple[Try, TryWorth]]
"""`Results` are the facts and the worth of each try of one shot."""

_ESTIMATED_TRIES: Final = 150
# Each check is a number of exact tries, and by how many of those the estimate may miscount any one fact.
_CHECKS: Final = ((10, 0), (30, 2))


def checked_tries(search: Search, flicks: Sequence[Flick]) -> list[Results]:
    """Return the tries of each shot: a few exact ones and many estimated, or all exact if the two disagree.

    Both kinds have the same errors, in the same order. No shot's tries depend on the other shots.
    """
    exact: dict[Flick, Results] = {flick: [] for flick in flicks}
    estimated: dict[Flick, Results] = {flick: [] for flick in flicks}

    def try_up_to(count: int, shots: Sequence[Flick], tries: dict[Flick, Results]) -> None:
        if shots:
            numbers = range(len(tries[shots[0]]), count)
            more = search.fresh_tries(shots, numbers, read_samples, exactly=tries is exact)
            for flick, results in zip(shots, more, strict=True):
                tries[flick] += results

    in_doubt = list(exact)
    try_up_to(_CHECKS[-1][0], in_doubt, estimated)
    for count, allowed in _CHECKS:
        try_up_to(count, in_doubt, exact)
        in_doubt = [flick for flick in in_doubt if _miscount(estimated[flick], exact[flick]) > allowed]
    try_up_to(EXACT_TRIES, in_doubt, exact)
    try_up_to(_ESTIMATED_TRIES, [flick for flick in estimated if flick not in in_doubt], estimated)
    return [exact[flick] + estimated[flick][len(exact[flick]) :] for flick in flicks]


def _miscount(estimated: Results, exact: Results) -> int:
    """Return the most by which the two kinds of try differ in how often any one fact is true.

    Differences that cancel do no harm, since only shares of the tries are ever shown.
    """
    excess = Counter[tuple[str, object]]()
    for (one, _), (other, _) in zip(estimated, exact, strict=False):
        excess.update(_facts(one))
        excess.subtract(_facts(other))
    return max(map(abs, excess.values()))


def _facts(one: Try) -> list[tuple[str, object]]:
    """Return each fact of a try with its name, except for a distance, on which no two tries agree."""
    facts = one._asdict() | {"nearest_of_ours": None, "figures": tuple(one.figures.items())}
    return list(facts.items())
