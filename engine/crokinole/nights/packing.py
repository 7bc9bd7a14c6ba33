"""This module packs games into rounds, for a room that may have too few tables for everybody at once.

The rounds are first filled one by one, with those who most need a game. That is fair, but it may leave a few
games over at the end. Those are then fitted in by moving games between rounds, as late in the evening as
possible. In graph theory this is edge colouring, and the chains of games that move are Kempe chains.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import ceil
from random import Random

from crokinole.nights.pairings import Pair

Seating = dict[int, Pair]  # One round: the game of each entrant who plays in it.

FREE_ROUNDS_TRIED = 8  # A game that is left over tries this many of each entrant's last free rounds.
EVICTIONS = 300  # After this many games have had to make way for others, the evening gets another round.


def pack_rounds(pairs: Sequence[tuple[int, int]], tables: int | None) -> list[list[tuple[int, int]]]:
    """Return the games in rounds, with nobody twice in a round and at most `tables` games in each.

    The first aim is the fewest rounds. The second is that whoever has the most games left, such as a
    latecomer, plays first, and that nobody waits long. If `pairs` already come round by round, and those
    rounds fit the tables and are as few as possible, they are kept.
    """
    if not pairs:
        return []
    if tables is None:
        tables = len(pairs)
    if tables < 1:
        raise ValueError("Games need at least one table.")
    count = _fewest_rounds(pairs, tables)
    natural = _cut_into_rounds(pairs)
    games = Counter(entrant for pair in pairs for entrant in pair)
    busiest_starts = max(games[entrant] for pair in natural[0] for entrant in pair) == max(games.values())
    if len(natural) == count and max(map(len, natural)) <= tables and busiest_starts:
        return natural

    # Following the given order suits most even fields, and ignoring it suits most odd ones.
    drafts = [_fill_rounds(pairs, tables, follow_order) for follow_order in (True, False)]
    while True:
        packings = [rounds for draft in drafts if (rounds := _shorten(draft, count, tables))]
        if packings:
            break
        count += 1
    position = {pair: index for index, pair in enumerate(pairs)}
    fairest = min(packings, key=_longest_wait)
    return [sorted(set(seating.values()), key=position.__getitem__) for seating in fairest]


def _fewest_rounds(pairs: Sequence[Pair], tables: int) -> int:
    """Return a number of rounds that no packing can beat, given the tables, the entrants and their pools."""
    games = Counter(entrant for pair in pairs for entrant in pair)
    pool_of = {entrant: frozenset([entrant]) for entrant in games}
    for one, other in pairs:
        if other not in pool_of[one]:
            joined = pool_of[one] | pool_of[other]
            pool_of.update(dict.fromkeys(joined, joined))
    pool_games = Counter(pool_of[one] for one, _ in pairs)
    by_pool = (ceil(count / (len(pool) // 2)) for pool, count in pool_games.items())
    return max(ceil(len(pairs) / tables), *games.values(), *by_pool)


def _cut_into_rounds(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """Return the games in their given order, with a new round wherever somebody would play twice."""
    rounds: list[list[Pair]] = [[]]
    playing: set[int] = set()
    for pair in pairs:
        if playing.intersection(pair):
            rounds.append([])
            playing.clear()
        rounds[-1].append(pair)
        playing.update(pair)
    return rounds


def _fill_rounds(pairs: Sequence[Pair], tables: int, follow_order: bool) -> list[Seating]:
    """Return rounds that seat first those with the most games left, and then those who have waited longest.

    An entrant's opponent is the next free one in the order of `pairs` if `follow_order` is set, and otherwise
    the free one who most needs a game.
    """
    games_left: dict[int, list[Pair]] = {}
    for pair in pairs:
        for entrant in pair:
            games_left.setdefault(entrant, []).append(pair)
    # An entrant's turn sorts them: the most games left first, and then whoever last played longest ago.
    turn = {entrant: (-len(games), -1) for entrant, games in games_left.items()}
    rounds: list[Seating] = []
    while turn:
        seating: Seating = {}
        for entrant in sorted(turn, key=turn.__getitem__):
            if len(seating) == 2 * tables:
                break
            if entrant in seating:
                continue
            opponents = (other if one == entrant else one for one, other in games_left[entrant])
            options = {
                opponent: game
                for opponent, game in zip(opponents, games_left[entrant], strict=True)
                if opponent not in seating
            }
            if options:
                opponent = next(iter(options)) if follow_order else min(options, key=turn.__getitem__)
                seating[entrant] = seating[opponent] = options[opponent]
        for entrant, game in seating.items():
            games_left[entrant].remove(game)
            turn[entrant] = (-len(games_left[entrant]), len(rounds))
            if not games_left[entrant]:
                del turn[entrant]
        rounds.append(seating)
    return rounds


def _shorten(draft: Sequence[Seating], count: int, tables: int) -> list[Seating] | None:
    """Return the draft's games in at most `count` rounds, or None if no way is found."""
    rounds = [dict(seating) for seating in draft[:count]]
    left_over = [game for seating in draft[count:] for game in dict.fromkeys(seating.values())]
    luck, evictions = Random(0), 0
    while left_over:
        game = left_over.pop()
        if _insert(game, rounds):
            continue
        evictions += 1
        if evictions > EVICTIONS:
            return None
        # The game takes the place of another, which may be easier to fit in. Luck keeps this out of a rut.
        free, busy = game if luck.random() < 0.5 else game[::-1]
        choices = [seating for seating in rounds if free not in seating]
        seating = choices[int(luck.random() * len(choices))]
        if evicted := seating.get(busy):
            del seating[evicted[0]], seating[evicted[1]]
            left_over.append(evicted)
        seating.update(dict.fromkeys(game, game))
    for seating in rounds:
        while len(seating) > 2 * tables:
            _move_a_game(seating, next(other for other in reversed(rounds) if len(other) < 2 * tables))
    return rounds


def _insert(game: Pair, rounds: Sequence[Seating]) -> bool:
    """Put a game into as late a round as possible, ignoring the tables, and return whether that worked."""
    one, other = game
    one_is_free = [index for index, seating in enumerate(rounds) if one not in seating]
    other_is_free = [index for index, seating in enumerate(rounds) if other not in seating]
    choices = product(one_is_free[-FREE_ROUNDS_TRIED:], other_is_free[-FREE_ROUNDS_TRIED:])
    for first, second in sorted(choices, key=min, reverse=True):
        chain = _chain(other, rounds[first], rounds[second])
        if one not in chain:
            _swap(chain, rounds[first], rounds[second])
            rounds[first].update(dict.fromkeys(game, game))
            return True
    return False


def _move_a_game(fuller: Seating, emptier: Seating) -> None:
    """Swap a chain that has one more game in the fuller round than in the emptier. There always is one."""
    chains = (_chain(entrant, fuller, emptier) for entrant in fuller if entrant not in emptier)
    _swap(min((chain for chain in chains if len(chain) % 2 == 0), key=len), fuller, emptier)


def _chain(entrant: int, first: Seating, second: Seating) -> list[int]:
    """Return an entrant who is free in the second round, their opponent in the first, and so on by turns."""
    chain = [entrant]
    while entrant in first:
        one, other = first[entrant]
        entrant = other if one == entrant else one
        chain.append(entrant)
        first, second = second, first
    return chain


def _swap(chain: Sequence[int], first: Seating, second: Seating) -> None:
    """Move each game of a chain's entrants from one of the two rounds to the other."""
    from_first = {entrant: first.pop(entrant) for entrant in chain if entrant in first}
    from_second = {entrant: second.pop(entrant) for entrant in chain if entrant in second}
    first.update(from_second)
    second.update(from_first)


def _longest_wait(rounds: Sequence[Seating]) -> int:
    """Return the most rounds that anybody sits out before a game."""
    last_round: dict[int, int] = {}
    longest = 0
    for index, seating in enumerate(rounds):
        for entrant in seating:
            longest = max(longest, index - last_round.get(entrant, -1) - 1)
            last_round[entrant] = index
    return longest
