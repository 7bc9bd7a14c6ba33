"""This module decides who meets whom in the pools and the playoff, and who starts."""

from collections.abc import Sequence
from itertools import zip_longest

from crokinole.storage.nights import Fixture, Programme


def pools(programme: Programme) -> list[list[int]]:
    """Return the entrants of each pool.

    Entrants are dealt out there and back, so that a list in order of strength makes even pools.
    """
    count, dealt = programme.pools, [list[int]() for _ in range(programme.pools)]
    for entrant in range(len(programme.entrants)):
        lap, place = divmod(entrant, count)
        dealt[count - 1 - place if lap % 2 else place].append(entrant)
    return dealt


def round_robin(pool: Sequence[int]) -> list[list[tuple[int, int]]]:
    """Return the pairs of each round in which a pool's entrants all meet, the starter first in each pair.

    The entrants stand in a ring of odd size, and each starts against the half that follows them. In an odd
    pool, each sits out once. In an even pool the last stands outside the ring, meets whoever would sit out,
    and starts every other time.
    """
    ring = len(pool) if len(pool) % 2 else len(pool) - 1
    rounds = []
    for idle in range(ring):
        pairs = [((idle - step) % ring, (idle + step) % ring) for step in range(1, ring // 2 + 1)]
        pairs = [(one, other) if (other - one) % ring <= ring // 2 else (other, one) for one, other in pairs]
        if ring < len(pool):
            pairs.insert(0, (ring, idle) if idle % 2 else (idle, ring))
        rounds.append([(pool[one], pool[other]) for one, other in pairs])
    return rounds


def pool_fixtures(programme: Programme) -> list[Fixture]:
    """Return the games of all the pools in the order of play: every pool's first round, and so on."""
    rounds = zip_longest(*map(round_robin, pools(programme)), fillvalue=list[tuple[int, int]]())
    return [Fixture("pool", pair) for by_pool in rounds for pairs in by_pool for pair in pairs]


def bracket_order(size: int) -> list[int]:
    """Return the seeds, from 0, in their order down a knockout bracket of `size` entrants.

    The best meets the worst first, and the best two can meet only in the final.
    """
    if size < 2:
        return [0]
    return [seed for better in bracket_order(size // 2) for seed in (better, size - 1 - better)]
