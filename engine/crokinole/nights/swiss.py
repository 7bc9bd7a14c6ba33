"""This module pairs a round of a Swiss event, in which entrants meet others who have done about as well.

A round is a matching in a graph whose nodes are the entrants. In an odd field the bye is one more node, and
whoever is paired with it sits out. Each pair has a cost, and the cheapest round is the best.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice

Pair = tuple[int, int]  # Within this module, the lower number comes first.
Opponents = dict[int, set[int]]  # For each entrant, those whom they can meet without a repeat.

BYE = -1  # Entrants are numbered from 0.
SMALL_FIELD = 20  # Up to this size, every pair is weighed and the later rounds are planned.
NEAR_OFFERS = 800  # A larger field first shares out this many offers of a near opponent.
STRIDES = (0, 24, 6, 1)  # It then adds every 24th of the others, then every 6th, and then all.
SEARCH_STEPS = 3000  # One search gives up after trying this many pairs.
ROUNDS_TRIED = 100  # The look-ahead examines this many alternatives to the cheapest round.

# Each kind of cost outweighs any round's total of the kinds after it.
REPEAT, EARLIER_MEETING, BYE_PLACE, SCORE_GAP, RANK_GAP = 10**50, 10**40, 10**30, 10**7, 1


def pair_swiss(
    ranked: Sequence[int],
    scores: Mapping[int, float],
    met: Mapping[frozenset[int], int],
    byes: Mapping[int, int],
    rounds_after: int,
) -> tuple[list[tuple[int, int]], int | None]:
    """Return the next round's pairs, the better ranked first, and who has the bye if the field is odd.

    `ranked` lists the entrants, best first, and `scores` has their points a game. `met` and `byes` count the
    meetings and byes so far. `rounds_after` is the number of rounds that will follow this one.

    The aims, the most important first, are:

    1. The bye goes to one of those who have had the fewest.
    2. As few pairings as possible are repeated.
    3. In a small field, the later rounds can be paired without a repeat too.
    4. The bye goes to the lowest ranked, and pairs are close in score, and then in rank.
    """
    costs = _costs(ranked, scores, met, byes)
    opponents: Opponents = {entrant: set() for pair in costs for entrant in pair}
    for (one, other), cost in costs.items():
        if cost < REPEAT:
            opponents[one].add(other)
            opponents[other].add(one)

    if len(ranked) <= SMALL_FIELD:
        chosen = _avoid_dead_end(_cheapest_round(costs, costs), costs, opponents, rounds_after)
    else:
        chosen = _pair_large_field(costs, opponents)

    partner = dict(chosen) | {other: one for one, other in chosen}
    pairs = [(one, partner[one]) for place, one in enumerate(ranked) if partner[one] in ranked[place + 1 :]]
    return pairs, partner.get(BYE)


def _pair(one: int, other: int) -> Pair:
    """Return two entrants as a pair, the lower number first."""
    return (one, other) if one < other else (other, one)


def _costs(
    ranked: Sequence[int],
    scores: Mapping[int, float],
    met: Mapping[frozenset[int], int],
    byes: Mapping[int, int],
) -> dict[Pair, int]:
    """Return the cost of every pair that is allowed.

    Gaps are squared, so that two small ones are better than one large one. Once everybody has met everybody,
    only a meeting beyond that counts as a repeat.
    """
    meetings = {pair: met.get(frozenset(pair), 0) for pair in combinations(ranked, 2)}
    fewest_meetings = min(meetings.values())
    place = {entrant: index for index, entrant in enumerate(ranked)}
    costs = {}
    for (one, other), count in meetings.items():
        cost = SCORE_GAP * round(10_000 * (scores[one] - scores[other])) ** 2
        cost += RANK_GAP * (place[one] - place[other]) ** 2
        if count > fewest_meetings:
            cost += REPEAT + EARLIER_MEETING * (count - fewest_meetings)
        costs[_pair(one, other)] = cost
    if len(ranked) % 2:
        fewest_byes = min(byes.get(entrant, 0) for entrant in ranked)
        for entrant in ranked:
            if byes.get(entrant, 0) == fewest_byes:
                # The cost is negative, so that even a matching which leaves some entrants out gives the bye.
                costs[BYE, entrant] = -BYE_PLACE * (place[entrant] + 1)
    return costs


def _cheapest_round(allowed: Iterable[Pair], costs: Mapping[Pair, int]) -> list[Pair]:
    """Return as many of the allowed pairs as can play at once, at the least cost."""
    import networkx  # The import is slow, and a launch does not need it.

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, 2 * REPEAT - costs[pair]) for pair in sorted(allowed))
    return sorted(_pair(*pair) for pair in networkx.max_weight_matching(graph, maxcardinality=True))


def _pair_large_field(costs: Mapping[Pair, int], opponents: Opponents) -> list[Pair]:
    """Return a round of a field in which weighing every pair would take seconds.

    Each entrant is offered only their nearest new opponents. The offer widens until everybody is paired and
    the right entrant has the bye. It widens by samples from the whole field, because late in an event the
    nearest new opponents of many entrants are the same few.
    """
    nearest_first = [
        sorted((_pair(entrant, other) for other in sorted(others) if other != BYE), key=costs.__getitem__)
        for entrant, others in opponents.items()
    ]
    best_bye = sorted((pair for pair in costs if BYE in pair), key=costs.__getitem__)[:1]
    near = NEAR_OFFERS // len(opponents)
    offered = {pair for pairs in nearest_first for pair in pairs[:near]}
    for stride in STRIDES:
        if stride:
            # Each entrant starts at another place, so that they are not all offered the same few.
            for index, pairs in enumerate(nearest_first):
                offered.update(pairs[index % stride :: stride])
        chosen = _cheapest_round(offered, costs)
        unpaired = set(opponents).difference(*chosen)
        if not unpaired and set(best_bye) <= set(chosen):
            return chosen
    # No round has fewer repeats than this one, in which those who are left over meet each other again.
    return chosen + _cheapest_round(combinations(sorted(unpaired), 2), costs)


def _avoid_dead_end(
    cheapest: list[Pair], costs: Mapping[Pair, int], opponents: Opponents, rounds_after: int
) -> list[Pair]:
    """Return the cheapest round that is found to leave the later rounds without a repeat.

    The last resort is the first round of a plan for all the rounds. `_plan` knows nothing of the results, so
    the search that approved the previous round finds that plan again. Thus an unchanged field that has a plan
    at the start has one to the end, although every search is bounded.
    """
    if any(costs[pair] >= REPEAT for pair in cheapest):
        return cheapest
    rounds_after = min(rounds_after, min(map(len, opponents.values())) - 1)

    def leaves_a_plan(pairs: list[Pair]) -> bool:
        return _plan(_without(opponents, pairs), rounds_after, iter(range(SEARCH_STEPS))) is not None

    if leaves_a_plan(cheapest):
        return cheapest
    every_round = _rounds(opponents, set(opponents), iter(range(10 * SEARCH_STEPS)))
    alternatives = sorted(every_round, key=lambda pairs: sum(costs[pair] for pair in pairs))
    for pairs in islice(alternatives, ROUNDS_TRIED):
        if leaves_a_plan(pairs):
            return pairs
    plan = _plan(opponents, rounds_after + 1, iter(range(SEARCH_STEPS)))
    return plan[0] if plan else cheapest


def _plan(opponents: Opponents, count: int, steps: Iterator[int]) -> list[list[Pair]] | None:
    """Return `count` rounds without a repeat, or None if none are found before `steps` runs out."""
    if count <= 0:
        return []
    waiting, fixed = set(opponents), []
    entrant = min(waiting, key=lambda one: (len(opponents[one]), one))
    if len(opponents[entrant]) == count:
        # This entrant must meet each of their opponents in some round, and the rounds' order does not matter.
        fixed = [_pair(entrant, min(opponents[entrant]))]
    for others in _rounds(opponents, waiting.difference(*fixed), steps):
        pairs = fixed + others
        later = _plan(_without(opponents, pairs), count - 1, steps)
        if later is not None:
            return [pairs, *later]
    return None


def _rounds(opponents: Opponents, waiting: set[int], steps: Iterator[int]) -> Iterator[list[Pair]]:
    """Yield each way to pair those who are waiting without a repeat, until `steps` runs out."""
    if not waiting:
        yield []
        return
    # Starting with whoever has the least choice shows a dead end soonest.
    _, entrant = min((len(opponents[one] & waiting), one) for one in waiting)
    for other in sorted(opponents[entrant] & waiting):
        if next(steps, None) is None:
            return
        for rest in _rounds(opponents, waiting - {entrant, other}, steps):
            yield [_pair(entrant, other), *rest]


def _without(opponents: Opponents, pairs: Iterable[Pair]) -> Opponents:
    """Return the opponents that are left after a round in which everybody is paired."""
    left = {}
    for one, other in pairs:
        left[one], left[other] = opponents[one] - {other}, opponents[other] - {one}
    return left
