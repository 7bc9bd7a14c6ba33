"""This module finds the kind of shot at which a person is weakest.

Rates cannot be compared as they stand, since everybody makes more take-outs than 20s. So each kind is
compared with what a hand that matches the person's other shots would make from the very same positions.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from crokinole.club.own_puzzles import OwnSeat
from crokinole.physics.curves import interpolate
from crokinole.storage.puzzles import KindTally

RECENT_GAMES: Final = 30  # older ones are left out, so that a weakness can be outgrown
LEAST_TRIES: Final = 10  # at a kind, before it is compared
_LEAST_OTHER_TRIES: Final = 20
_LEAST_SHORTFALL: Final = 2.5  # standard deviations; any less may well be bad luck, among several kinds
_LEAST_GAP: Final = 0.08  # as a share of the tries; any less is not worth a drill


class KindResult(NamedTuple):
    """A `KindResult` is how a person did at one kind of shot, beside what their other shots promise."""

    kind: str
    tried: int
    made: int
    expected: float
    shortfall: float  # of `made` below `expected`, in standard deviations

    @property
    def is_weakness(self) -> bool:
        """Return whether so few were made that luck is unlikely to be the reason."""
        return self.shortfall >= _LEAST_SHORTFALL and self.expected - self.made >= _LEAST_GAP * self.tried


def recent_tallies(seats: Sequence[OwnSeat]) -> dict[str, KindTally]:
    """Return a person's tries at each kind of shot in their latest games. `seats` has the oldest first."""
    totals: dict[str, KindTally] = {}
    for kinds in [own.found.kinds for own in seats if own.found.kinds][-RECENT_GAMES:]:
        for kind, tally in kinds.items():
            totals[kind] = totals.get(kind, KindTally()) + tally
    return totals


def compare_kinds(tallies: Mapping[str, KindTally]) -> list[KindResult]:
    """Return the result of each kind of shot that has been tried often enough to compare, the worst first."""
    results = []
    for kind, tally in tallies.items():
        others = sum((other for name, other in tallies.items() if name != kind), KindTally())
        if tally.tried >= LEAST_TRIES and others.tried >= _LEAST_OTHER_TRIES:
            results.append(_result(kind, tally, others))
    return sorted(results, key=lambda result: -result.shortfall)


def shots_needed(tallies: Mapping[str, KindTally]) -> int:
    """Return the fewest further tries after which some kind of shot can be compared with the others."""
    total = sum(tally.tried for tally in tallies.values())
    return min(
        max(LEAST_TRIES - tried, 0) + max(_LEAST_OTHER_TRIES - (total - tried), 0)
        for tried in (0, *(tally.tried for tally in tallies.values()))
    )


def weakest_kind(results: Iterable[KindResult]) -> KindResult | None:
    """Return the first of these results that is a weakness, or None if it is too early to tell."""
    return next((result for result in results if result.is_weakness), None)


def _result(kind: str, tally: KindTally, others: KindTally) -> KindResult:
    """Return how one kind's `tally` compares with what the hand that fits the `others` would make."""
    curve = list(zip(sorted(others.pars), sorted(tally.pars), strict=True))
    expected, doubt = interpolate(curve, others.made), _deviation(others.made, others.tried)
    # The other shots had their luck too, which makes the expectation itself unsure.
    unsure = (interpolate(curve, others.made + doubt) - interpolate(curve, others.made - doubt)) / 2
    deviation = math.hypot(_deviation(expected, tally.tried), unsure)
    return KindResult(kind, tally.tried, tally.made, expected, (expected - tally.made) / deviation)


def _deviation(made: float, tried: int) -> float:
    """Return the standard deviation of how many are made of so many tries, if `made` is the usual number."""
    share = (made + 1) / (tried + 2)  # so that it is never 0
    return math.sqrt(tried * share * (1 - share))
