"""This module deals entrants into pools, groups and a bracket, and says who meets whom in a round robin."""

from collections.abc import Sequence
from itertools import permutations, product, zip_longest

from crokinole.nights.programme import MIN_ENTRANTS

Pair = tuple[int, int]  # the entrant who starts is first


def deal_pools(order: Sequence[int], count: int) -> list[list[int]]:
    """Return the entrants of each of `count` pools.

    They are dealt out there and back, so that a list in order of strength makes even pools.
    """
    pools: list[list[int]] = [[] for _ in range(count)]
    for index, entrant in enumerate(order):
        lap, place = divmod(index, count)
        pools[count - 1 - place if lap % 2 else place].append(entrant)
    return pools


def cut_into_groups(order: Sequence[int], size: int) -> list[list[int]]:
    """Return the first `size` entrants, then the next `size`, and so on.

    One or two left over join the last.
    """
    groups = [list(order[first : first + size]) for first in range(0, len(order), size)]
    if len(groups) > 1 and len(groups[-1]) < min(size, MIN_ENTRANTS):
        groups[-2:] = [groups[-2] + groups[-1]]
    return groups


def rounds_to_meet_all(entrants: int) -> int:
    """Return how many games each of so many entrants has if all meet all, counting a bye."""
    return entrants if entrants % 2 else entrants - 1


def round_robin(pool: Sequence[int]) -> list[list[Pair]]:
    """Return the pairs of each round in which a pool's entrants all meet.

    The entrants stand in a ring of odd size, and each starts against the half that follows them. In an odd
    pool, each sits out once. In an even pool the last stands outside the ring, meets whoever would sit out,
    and starts every other time.
    """
    ring = rounds_to_meet_all(len(pool))
    rounds = []
    for idle in range(ring):
        pairs = [((idle - step) % ring, (idle + step) % ring) for step in range(1, ring // 2 + 1)]
        pairs = [(one, other) if (other - one) % ring <= ring // 2 else (other, one) for one, other in pairs]
        if ring < len(pool):
            pairs.insert(0, (ring, idle) if idle % 2 else (idle, ring))
        rounds.append([(pool[one], pool[other]) for one, other in pairs])
    return rounds


def round_robin_pairs(pools: Sequence[Sequence[int]], games: int = 0) -> list[Pair]:
    """Return the games of all the pools in the order of play: every pool's first round, and so on.

    With `games`, each pool plays that many rounds. One that has all met goes round again, the other starting.
    """
    by_pool = []
    for rounds in filter(None, map(round_robin, pools)):
        there_and_back = rounds + [[(other, one) for one, other in pairs] for pairs in rounds]
        by_pool.append([there_and_back[index % len(there_and_back)] for index in range(games or len(rounds))])
    side_by_side = zip_longest(*by_pool, fillvalue=list[Pair]())
    return [pair for rounds in side_by_side for pairs in rounds for pair in pairs]


def bracket_order(size: int) -> list[int]:
    """Return the seeds, from 0, in their order down a knockout bracket of `size` entrants.

    The best meets the worst first, and the best two can meet only in the final.
    """
    if size < 2:
        return [0]
    return [seed for better in bracket_order(size // 2) for seed in (better, size - 1 - better)]


def crossed_seeds(seeds: Sequence[int], pool_of: Sequence[int]) -> list[int]:
    """Return the playoff's seeds, swapped as little as it takes to keep those from one pool apart.

    First comes that no opening game repeats a pool game. Next, that seeds swap only with those who had the
    same place in their pool, and then that two from one pool meet as late as they can.
    """
    half, lines = len(seeds) // 2, bracket_order(len(seeds))
    pools = [pool_of[seed] for seed in seeds]
    places = [pools[:rank].count(pool) for rank, pool in enumerate(pools)]

    def clashes(order: Sequence[int], span: int) -> int:
        parts = [lines[first : first + span] for first in range(0, len(lines), span)]
        return sum(len(part) - len({pools[order[line]] for line in part}) for part in parts)

    def cost(order: Sequence[int]) -> tuple[int, ...]:
        places_changed = sum(abs(places[rank] - places[line]) for line, rank in enumerate(order))
        distance = sum(abs(rank - line) for line, rank in enumerate(order))
        return clashes(order, 2), places_changed, clashes(order, 4), distance

    halves = product(permutations(range(half)), permutations(range(half, len(seeds))))
    orders = [(*upper, *lower) for upper, lower in halves if upper[0] == 0]
    return [seeds[rank] for rank in min(orders, key=cost)]
