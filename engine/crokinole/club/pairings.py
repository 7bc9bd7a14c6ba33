"""Who meets whom in a pool, and who starts."""

from collections.abc import Sequence
from itertools import zip_longest

from crokinole.storage.nights import Fixture, Programme


def pools(programme: Programme) -> list[list[int]]:
    """Dealt out there and back, so that a field that is listed by strength makes even pools."""
    count, found = programme.pools, [list[int]() for _ in range(programme.pools)]
    for entrant in range(len(programme.entrants)):
        lap, place = divmod(entrant, count)
        found[count - 1 - place if lap % 2 else place].append(entrant)
    return found


def round_robin(pool: Sequence[int]) -> list[list[tuple[int, int]]]:
    """Each sitting's pairs, the starter first. In an odd pool, each sits out once.

    The players stand in a ring of odd size, and each starts against the half that follows them. In an even
    pool the last stands outside it, meets whoever would sit out, and starts every other time.
    """
    ring, sittings = len(pool) - 1 + len(pool) % 2, []
    for idle in range(ring):
        pairs = [((idle - step) % ring, (idle + step) % ring) for step in range(1, ring // 2 + 1)]
        pairs = [(a, b) if (b - a) % ring <= ring // 2 else (b, a) for a, b in pairs]
        if ring < len(pool):
            pairs.insert(0, (ring, idle) if idle % 2 else (idle, ring))
        sittings.append([(pool[a], pool[b]) for a, b in pairs])
    return sittings


def pool_fixtures(programme: Programme) -> list[Fixture]:
    """Sitting by sitting, all the pools together."""
    sittings = zip_longest(*map(round_robin, pools(programme)), fillvalue=list[tuple[int, int]]())
    return [Fixture("pool", pair) for sitting in sittings for pairs in sitting for pair in pairs]


def bracket_order(size: int) -> list[int]:
    """The seeds from 0, down the bracket: the best meets the worst, and the best two only at the end."""
    return [0] if size < 2 else [seed for it in bracket_order(size // 2) for seed in (it, size - 1 - it)]
