"""Who meets whom, in what round and at what table, from the first stage to the final."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from crokinole.club.length import length_of
from crokinole.errors import BadInput
from crokinole.nights.evening import Evening
from crokinole.nights.organiser import Organiser, act
from crokinole.nights.pairings import crossed_seeds, cut_into_groups, round_robin
from crokinole.nights.redrawing import rounds_left
from nights.kit import (
    assert_well_seated,
    by_the_alphabet,
    due,
    joining,
    leaving,
    letters,
    night,
    pairs,
    places,
    played,
    result,
)


def at_random(it, seed):
    luck, organiser = Random(seed), Organiser(it)
    while games := organiser.evening.due:
        for game in games:
            points = luck.choice([0, 1, 2, 3, 5, 6, 7, 8])
            organiser.enter(game.key, result(points, 8 - points, luck.randrange(20), luck.randrange(20)))
        organiser.make_draws()
    return Evening(organiser.finish())


@pytest.mark.parametrize("count", range(3, 33))
def test_everyone_meets_everyone_once_with_byes_and_starts_spread_evenly(count):
    rounds = round_robin(range(count))
    games = [pair for each in rounds for pair in each]
    assert sorted(tuple(sorted(pair)) for pair in games) == list(combinations(range(count), 2))
    assert all(len({side for pair in each for side in pair}) == count // 2 * 2 for each in rounds)
    assert len(rounds) == count - 1 + count % 2  # so each sits out once, or never
    starts = Counter(first for first, _ in games)
    assert {starts[number] for number in range(count)} <= {(count - 1) // 2, count // 2}


def test_eleven_on_three_tables_take_nineteen_rounds():
    evening = Evening(night(11, tables=3))
    assert_well_seated(evening)
    assert (len(evening.due), rounds_left(evening)) == (55, 19)
    assert len(evening.sitting_out(evening.games_of_round(1))) == 5


@pytest.mark.parametrize(
    ("count", "games", "each"), [(8, 3, [3] * 8), (7, 3, [2] * 3 + [3] * 4), (4, 6, [6] * 4)]
)
def test_games_each_count_a_bye(count, games, each):
    schedule = Evening(night(count, games=games)).due
    assert sorted(Counter(side for game in schedule for side in game.sides).values()) == each
    assert set(Counter(pairs(schedule)).values()) == {2 if games >= count else 1}


@pytest.mark.parametrize(
    ("count", "keys"),
    [
        (11, {"tables": 3, "playoff": 4, "third_place": True}),
        (13, {"pools": 2, "games": 4, "regroup": 5, "playoff": 8, "tables": 4}),
        (9, {"pairing": "swiss", "games": 4, "tables": 3, "playoff": 2}),
        (14, {"pools": 4}),
        (128, {"pairing": "swiss", "games": 2, "tables": 30, "regroup": 4}),
    ],
)
def test_a_night_is_as_long_as_was_said_before_it(count, keys):
    it = night(count, tie_breaks=(), **keys)
    evening = at_random(it, 1)
    assert_well_seated(evening)
    assert length_of(it.programme, count) == (evening.schedule[-1].round, len(evening.played))
    assert sorted(evening.places) == list(range(count))


@pytest.mark.parametrize("count", [4, 5, 6, 7, 10])
@pytest.mark.parametrize("seed", range(3))
def test_a_swiss_night_in_which_all_meet_all_repeats_no_pairing_and_no_bye(count, seed):
    evening = at_random(night(count, pairing="swiss", tie_breaks=()), seed)
    assert sorted(pairs(evening.schedule)) == [letters(pair) for pair in combinations(range(count), 2)]


def test_swiss_winners_meet_winners_once_the_round_is_over():
    it = night(8, pairing="swiss", games=3)
    assert due(it) == ["AE", "BF", "CG", "DH"]
    it = played(it, AE=(8, 0), FB=(7, 1), CG=(6, 2))
    assert due(it) == ["DH"]
    assert due(played(it, HD=(5, 3))) == ["AF", "CH", "DG", "BE"]


def test_in_swiss_a_latecomer_or_a_leavers_opponent_plays_whoever_has_the_bye():
    it = night(5, pairing="swiss", games=3)
    assert due(it) == ["AC", "BD"]
    assert due(joining(it, "F")) == ["AC", "BD", "EF"]
    assert sorted(due(leaving(it, "A"))) == ["BD", "CE"]


def test_a_swiss_latecomer_with_nobody_to_play_is_in_the_next_draw():
    it = by_the_alphabet(joining(night(4, pairing="swiss", games=3), "E"), most=2)
    assert "E" in "".join(due(it))


def test_a_latecomer_meets_everybody_and_moves_no_game_until_the_gaps_are_closed():
    before = by_the_alphabet(night(11, tables=3), most=7)
    after = joining(before, "L")
    assert set(Evening(before).schedule) < set(Evening(after).schedule)
    assert sorted(name for name in due(after) if "L" in name) == [f"{other}L" for other in "ABCDEFGHIJK"]
    closed = Evening(act(after, Organiser.close_gaps))
    for evening in (Evening(after), closed):
        assert_well_seated(evening)
    # Three rounds have begun, and the other 57 games fit into 19.
    assert closed.schedule[-1].round == 3 + 19
    assert closed.schedule[:9] == Evening(before).schedule[:9]


def test_where_only_some_meet_a_latecomer_takes_up_the_byes():
    schedule = Evening(joining(night(7, games=3), "H")).due
    assert Counter(side for game in schedule for side in game.sides) == dict.fromkeys(range(8), 3)
    assert schedule[-1].round == 3


def test_a_latecomer_joins_the_smallest_pool_or_the_last_group_but_not_the_playoff():
    assert Evening(joining(night(7, pools=2), "H")).pool_of[7] == 0
    regrouped = by_the_alphabet(night(6, regroup=3, playoff=2), "pool")
    assert Evening(joining(regrouped, "G")).groups("group") == [[0, 1, 2], [3, 4, 5, 6]]
    with pytest.raises(BadInput, match="too late"):
        joining(by_the_alphabet(regrouped, "group"), "G")
    with pytest.raises(BadInput, match="called a already"):
        joining(regrouped, "a")


def test_somebody_who_comes_back_has_their_games_again():
    it = night(5, tables=2)
    back = act(leaving(it, "B"), lambda organiser: organiser.come_back(1))
    assert Evening(back).schedule == Evening(it).schedule


def test_computers_do_not_leave():
    with pytest.raises(BadInput, match="computers do not leave"):
        leaving(night(3, "novice"), "A")


@pytest.mark.parametrize(
    ("count", "sizes"), [(12, [6, 6]), (11, [6, 5]), (14, [6, 8]), (15, [6, 6, 3]), (4, [4])]
)
def test_one_or_two_left_over_join_the_last_group(count, sizes):
    assert [len(group) for group in cut_into_groups(range(count), 6)] == sizes


def test_the_second_stage_starts_from_nothing_and_nobody_leaves_their_group():
    it = by_the_alphabet(night(6, regroup=3), "pool")
    assert sorted(due(it)) == ["AB", "AC", "BC", "DE", "DF", "EF"]
    it = played(it, CA=(5, 3), CB=(5, 3), BA=(5, 3), FD=(8, 0), FE=(8, 0), DE=(5, 3))
    assert places(it) == "CBAFDE"
    assert [row.points for row in Evening(it).standings] == [10, 8, 6, 16, 5, 3]


def test_time_is_up_ends_one_stage_at_a_time():
    it = act(played(night(4, playoff=2), DA=(8, 0), BC=(5, 3)), Organiser.call_time)
    assert (due(it), Evening(it).stage) == (["BD"], "playoff")
    assert places(act(it, Organiser.call_time)) == "DBCA"
    with pytest.raises(BadInput, match="No game has been played"):
        act(night(4), Organiser.call_time)


@pytest.mark.parametrize(("size", "first"), [(2, ["AB"]), (4, ["AD", "BC"]), (8, ["AH", "DE", "BG", "CF"])])
def test_the_playoff_is_seeded_best_against_worst(size, first):
    it = by_the_alphabet(night(9, playoff=size), "pool")
    assert due(it) == first
    over = Evening(by_the_alphabet(it))
    assert (over.bracket[-1][0].sides, len(over.played)) == ((0, 1), 36 + size - 1)
    assert over.places == list(range(9))


def test_the_places_follow_the_playoff_and_the_game_for_third():
    it = played(by_the_alphabet(night(5, playoff=4, third_place=True), "pool"), DA=(5, 3), BC=(5, 3))
    assert due(it) == ["AC", "BD"]
    it = played(it, DB=(5, 3))
    assert places(it) == ""
    assert places(played(it, CA=(5, 3))) == "DBCAE"


def test_a_playoff_game_that_ends_level_is_played_again_and_a_tie_takes_most_of_its_games():
    it = by_the_alphabet(night(3, playoff=2, best_of=3), "pool")
    for figures in ((2, 6), (4, 4), (6, 2), (3, 5)):
        assert places(it) == ""
        it = played(it, AB=figures)
    final = [(game.starter, ended.score) for game, ended in Evening(it).played if game.stage == "playoff"]
    assert (places(it), final) == ("BAC", [(0, (2, 6)), (0, (6, 2)), (1, (3, 5))])


def test_leaving_gives_a_walkover_in_the_playoff_and_halves_one_that_is_not_drawn():
    assert due(by_the_alphabet(leaving(night(4, playoff=4), "B"), "pool")) == ["AC"]
    it = leaving(by_the_alphabet(night(4, playoff=4), "pool"), "A")
    assert due(played(it, BC=(6, 2))) == ["BD"]


def test_each_pools_winner_meets_the_others_second():
    it = played(night(6, pools=2, playoff=4), CF=(8, 0))
    assert Evening(it).groups("pool") == [[0, 3, 4], [1, 2, 5]]
    assert sorted(due(by_the_alphabet(it, "pool"))) == ["AC", "BD"]


@pytest.mark.parametrize(("pools", "size"), [(2, 4), (2, 8), (3, 4), (3, 8), (4, 8), (5, 8)])
@pytest.mark.parametrize("seed", range(4))
def test_no_opening_game_of_a_playoff_repeats_a_pool_game(pools, size, seed):
    luck = Random(seed)
    pool_of = [pool for _ in range(4) for pool in luck.sample(range(pools), pools)]
    seeds = crossed_seeds(range(size), pool_of)
    assert sorted(seeds) == list(range(size))
    assert all(pool_of[one] != pool_of[other] for one, other in zip(seeds, seeds[::-1], strict=True))
    if size % pools == 0:  # and the best place meets the worst
        assert [number // pools for number in seeds] == sorted(number // pools for number in seeds)


@pytest.mark.parametrize(("tables", "stays"), [(4, True), (1, False)])
def test_games_under_way_keep_their_tables_when_the_tables_change(tables, stays):
    it = by_the_alphabet(night(8, tables=2), most=3)
    after = Evening(act(it, lambda organiser: organiser.amend(replace(it.programme, tables=tables))))
    assert_well_seated(after)
    assert (after.due[0] == Evening(it).due[0], max(game.table for game in after.due)) == (stays, tables)


def test_a_game_that_is_due_again_gets_a_table_that_is_still_there():
    it = by_the_alphabet(night(4, tables=2), most=2)
    game = Evening(it).games_of_round(1)[1]
    it = act(it, lambda organiser: organiser.amend(replace(it.programme, tables=1)))
    after = Evening(act(it, lambda organiser: organiser.enter(game.key, None)))
    assert_well_seated(after)
    assert (game.table, after.fixtures[game.key].table, len(after.due)) == (2, 1, 5)
