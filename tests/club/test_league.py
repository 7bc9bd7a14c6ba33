"""A league over several nights, and what typed results do for a person's history and rating."""

import pytest

from club.kit import Club
from crokinole.club.league import leagues
from crokinole.club.ratings import ratings_on_wood
from crokinole.club.roster import names_in
from crokinole.club.statistics import career
from crokinole.club.wood import saved_evenings, wood_games
from crokinole.nights.evening import Evening
from crokinole.nights.organiser import act
from crokinole.storage.nights import delete_night, last_deleted_night, restore_night, saved_nights
from crokinole.storage.people import People
from nights.kit import by_the_alphabet, leaving, night, played, result


def table(*nights):
    (league,) = leagues(map(Evening, nights)).values()
    return [(row.place, row.name, row.points, row.attendance) for row in league.rows]


def test_a_night_earns_a_point_for_coming_and_one_for_each_player_beaten():
    first = by_the_alphabet(night(4, league="Winter"))
    second = played(night(3, league="winter "), CA=(6, 2), CB=(6, 2), BA=(6, 2))
    assert table(first, second, night(5)) == [(1, "A", 5, 2), (1, "C", 5, 2), (3, "B", 5, 2), (4, "D", 1, 1)]


def test_only_each_players_best_nights_count():
    first = by_the_alphabet(night(4, league="W"))
    second = played(night(3, league="W", best_nights=1), CA=(6, 2), CB=(6, 2), BA=(6, 2))
    assert table(first, second) == [(1, "A", 4, 2), (2, "C", 3, 2), (3, "B", 3, 2), (4, "D", 1, 1)]
    assert table(first, second, night(3, league="W")) == table(first, second)


def test_a_night_earns_nothing_until_it_is_over_and_a_no_show_has_not_come():
    begun = played(leaving(night(4, league="W"), "D"), AB=(6, 2))
    assert table(begun) == [(1, "A", 0, 1), (1, "B", 0, 1)]
    assert table(by_the_alphabet(begun)) == [(1, "A", 3, 1), (2, "B", 2, 1), (3, "C", 1, 1)]


def test_a_league_follows_a_rename_and_loses_a_deleted_night_until_it_is_back(tmp_path):
    people = People()
    Club(tmp_path, "ABC", 'league = "W"', "one").after("AB", "AC", "BC")
    people.reload()
    people.rename("A", "Z")
    Club(tmp_path, "ZBC", 'league = "W"', "two").after("ZB", "ZC", "BC")

    def points():
        return [(row.name, row.points) for row in leagues(saved_evenings(people.directory))["w"].rows]

    assert points() == [("Z", 6), ("B", 4), ("C", 2)]
    delete_night(saved_nights()[0][0].id)
    assert points() == [("Z", 3), ("B", 2), ("C", 1)]
    path, deleted = last_deleted_night()
    restore_night(path, deleted.id)
    assert (points()[0], last_deleted_night()) == (("Z", 6), None)


def test_typed_results_make_a_history_and_a_rating_apart_from_the_screens():
    it = played(night(4), AB=(6, 2, 3, 1), CA=(4, 4, 0, 2), DA=(8, 0))
    on_screen = next(game for game in Evening(it).due if set(game.sides) == {1, 2})
    it = leaving(
        act(it, lambda organiser: organiser.enter(on_screen.key, result(8, 0), "screen")), "D", struck=True
    )
    games = wood_games([Evening(it)])
    rated = ratings_on_wood(games)
    own = career("a", [], {}, games, rated)
    assert sorted(own.head_to_head) == [("B", 1, 0, 0), ("C", 0, 1, 0)]
    assert sorted((game.score, game.twenties) for game in own.on_wood) == [((4, 4), (2, 0)), ((6, 2), (3, 1))]
    assert (own.ratings, len(own.wood_ratings), set(rated)) == ([], 2, {"a", "b", "c"})
    assert rated["a"][-1].rating.mean > 1000 > rated["b"][-1].rating.mean


def test_pools_can_be_seeded_by_the_rating_on_wood(tmp_path):
    Club(tmp_path, "DEF", name="before").after("FE", "FD", "ED")
    report = Club(tmp_path, "EABCDF", 'pools = 2\nseeding = "rating"').report()
    pool_of = {row["name"]: row["pool"] for row in report["standings"]}
    # F is the strongest and D the weakest, so they are dealt first and last.
    assert (pool_of["F"], pool_of["D"]) == (1, 2)


@pytest.mark.parametrize(
    ("text", "in_pairs", "names"),
    [
        ("Ann\r\n\r\n Bob Lee \r\n", False, ["Ann", "Bob Lee"]),
        ("Ann, Bob;Cy", False, ["Ann", "Bob", "Cy"]),
        ("1. Ann,\n2) Bob\n- Cy\n• Dee\n50 Cent", False, ["Ann", "Bob", "Cy", "Dee", "50 Cent"]),
        ("1\tAnn\tLee\n2\tBob\t\nLee, Cy", False, ["Ann Lee", "Bob", "Lee, Cy"]),
        ("Ann & Bob\nCy\tDee\nEd / Flo", True, ["Ann", "Bob", "Cy", "Dee", "Ed", "Flo"]),
    ],
)
def test_a_pasted_list_gives_its_names(text, in_pairs, names):
    assert names_in(text, in_pairs) == names
