"""Games packed into rounds: the fewest rounds, and a fair evening."""

import random
from collections import Counter
from itertools import combinations, pairwise, zip_longest
from math import ceil

import pytest

from crokinole.nights.packing import pack_rounds
from crokinole.nights.pairings import round_robin


def natural_rounds(*sizes):
    """Return the rounds of pools of these sizes, played side by side."""
    pools = [round_robin(range(100 * pool, 100 * pool + size)) for pool, size in enumerate(sizes)]
    return [games_of(by_pool) for by_pool in zip_longest(*pools, fillvalue=[])]


def games_of(rounds):
    return [game for games in rounds for game in games]


def entrants_of(games):
    return [entrant for game in games for entrant in game]


def packed(games, tables):
    """Pack games, and check the rules that every packing keeps."""
    rounds = pack_rounds(games, tables)
    assert sorted(games_of(rounds)) == sorted(games)
    for in_round in rounds:
        assert 0 < len(in_round) <= (tables or len(games))
        assert len(set(entrants_of(in_round))) == 2 * len(in_round)
    return rounds


def lower_bound(games, tables):
    counts = Counter(entrants_of(games))
    return max(ceil(len(games) / min(tables, len(counts) // 2)), *counts.values())


def rounds_played(rounds, entrant):
    return [index for index, games in enumerate(rounds) if entrant in entrants_of(games)]


def longest_wait(rounds):
    played = (rounds_played(rounds, entrant) for entrant in set(entrants_of(games_of(rounds))))
    return max(later - earlier - 1 for indexes in played for earlier, later in pairwise([-1, *indexes]))


def widest_gap_in_games(rounds):
    counts, gaps = Counter(dict.fromkeys(entrants_of(games_of(rounds)), 0)), []
    for games in rounds:
        counts.update(entrants_of(games))
        gaps.append(max(counts.values()) - min(counts.values()))
    return max(gaps)


def assert_fewest_rounds(natural):
    games = games_of(natural)
    for tables in range(1, len(natural[0]) + 1):
        assert len(packed(games, tables)) == max(ceil(len(games) / tables), len(natural)), tables


def test_no_games_make_no_rounds():
    assert pack_rounds([], 3) == []


def test_games_need_a_table():
    with pytest.raises(ValueError, match="table"):
        pack_rounds([(0, 1)], 0)


def test_eleven_play_on_three_tables_in_nineteen_fair_rounds():
    rounds = packed(games_of(natural_rounds(11)), 3)
    assert len(rounds) == 19
    assert longest_wait(rounds) <= 2
    assert widest_gap_in_games(rounds) <= 2


@pytest.mark.parametrize("sizes", [(2,), (3,), (8,), (11,), (128,), (5, 4), (4, 4, 3), (6, 7)])
def test_enough_tables_keep_the_natural_rounds(sizes):
    natural = natural_rounds(*sizes)
    for count in (1, 2, len(natural)):
        for tables in (None, len(natural[0])):
            assert pack_rounds(games_of(natural[:count]), tables) == natural[:count]


@pytest.mark.parametrize(
    "size", [*range(3, 15), *(pytest.param(size, marks=pytest.mark.slow) for size in range(15, 33))]
)
def test_whole_and_partial_round_robins_take_the_fewest_rounds(size):
    natural = natural_rounds(size)
    for count in range(1, len(natural) + 1):
        assert_fewest_rounds(natural[:count])


@pytest.mark.parametrize("sizes", [(3, 3), (4, 3), (5, 5), (6, 5), (7, 6, 6), (4, 4, 4, 3), (9, 8, 8)])
def test_pools_take_the_fewest_rounds(sizes):
    natural = natural_rounds(*sizes)
    for count in range(1, len(natural) + 1):
        assert_fewest_rounds(natural[:count])


@pytest.mark.parametrize("size", range(3, 17))
def test_a_round_robin_is_fair_on_any_number_of_tables(size):
    for tables in range(1, size // 2 + 1):
        rounds = packed(games_of(natural_rounds(size)), tables)
        needed = ceil(size / (2 * tables)) - 1  # Somebody must wait this long for their first game.
        assert longest_wait(rounds) <= needed + max(2, needed // 2)
        assert widest_gap_in_games(rounds) <= 2


@pytest.mark.parametrize("size", range(3, 13))
def test_a_latecomer_starts_at_once_and_costs_at_most_one_round_more_than_needed(size):
    for tables in range(1, size // 2 + 2):
        evening = packed(games_of(natural_rounds(size)), tables)
        for played in range(1, len(evening)):
            games = games_of(evening[played:]) + [(size, entrant) for entrant in range(size)]
            rounds = packed(games, tables)
            assert len(rounds) <= lower_bound(games, tables) + 1
            if len(set(entrants_of(games_of(evening[:played])))) == size:  # Nobody else awaits a first game.
                assert size in entrants_of(rounds[0])


def test_a_latecomer_plays_every_round_until_they_have_caught_up():
    evening = packed(games_of(natural_rounds(11)), 3)
    rounds = packed(games_of(evening[6:]) + [(entrant, 11) for entrant in range(11)], 3)
    # After 12 rounds there have been 36 games, which is 6 for each of the 12 entrants.
    assert rounds_played(rounds, 11)[:6] == list(range(6))


@pytest.mark.parametrize("size", range(4, 13))
def test_a_leaver_costs_at_most_one_round_more_than_needed(size):
    for tables in range(1, size // 2 + 1):
        evening = packed(games_of(natural_rounds(size)), tables)
        for played in range(len(evening)):
            if games := [game for game in games_of(evening[played:]) if 1 not in game]:
                assert len(packed(games, tables)) <= lower_bound(games, tables) + 1


def test_any_games_are_packed_alike_each_time_even_if_some_are_repeated():
    luck = random.Random(1)
    for _ in range(100):
        games = luck.choices(list(combinations(range(luck.randint(2, 9)), 2)), k=luck.randint(1, 40))
        tables = luck.choice([None, 1, 2, 3])
        assert packed(games, tables) == pack_rounds(games, tables)


@pytest.mark.slow
@pytest.mark.parametrize("tables", [1, 20, 63])
def test_the_largest_field_takes_the_fewest_rounds(tables):
    assert len(packed(games_of(natural_rounds(128)), tables)) == ceil(8128 / tables)
