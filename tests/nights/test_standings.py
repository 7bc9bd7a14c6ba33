"""The order of a stage: points a game, the tie-breaks, and those who leave."""

import pytest

from crokinole.nights.evening import Evening
from crokinole.nights.organiser import Organiser, act
from nights.kit import by_the_alphabet, due, leaving, night, order, places, played


def table(it):
    return [(row.name, row.games, row.points) for row in Evening(it).standings]


def test_standings_go_by_points_then_twenties():
    it = played(night(3), AB=(5, 3, 1, 0), BC=(5, 3, 0, 9), CA=(5, 3, 0, 1))
    rows = [(row.name, row.points, row.twenties) for row in Evening(it).standings]
    assert rows == [("C", 8, 9), ("A", 8, 2), ("B", 8, 0)]


def test_then_by_head_to_head():
    it = played(night(3), AB=(3, 5), BC=(5, 3), AC=(7, 1))
    assert (places(it), due(it)) == ("BAC", [])


@pytest.mark.parametrize(
    ("tie_breaks", "expected"),
    [(("twenties", "head-to-head"), "ABC"), (("head-to-head", "twenties"), "BAC"), ((), "ABC")],
)
def test_the_tie_breaks_come_in_the_order_given(tie_breaks, expected):
    it = played(night(3, tie_breaks=tie_breaks), AB=(3, 5, 4, 1), BC=(5, 3), AC=(7, 1))
    assert places(it) == expected
    assert Evening(it).stages[0].level == (set() if tie_breaks else {1})


def test_head_to_head_does_not_part_three_who_have_not_all_met():
    # A, C and D have 4 points a game. A beat C, but D has met neither.
    it = played(
        night(6, tie_breaks=("head-to-head", "twenties")),
        AC=(6, 2, 0, 1),
        AB=(2, 6),
        CE=(6, 2),
        DF=(4, 4, 3, 0),
    )
    assert order(played(it, BF=(8, 0)))[:4] == "BDCA"


@pytest.mark.parametrize(
    ("shoot_outs", "expected"),
    [(["AB", "BC"], "ABC"), (["BA", "CA", "CB"], "CBA"), (["AB", "CB", "AC"], "ACB")],
)
def test_then_by_shoot_outs_once_the_pool_is_done(shoot_outs, expected):
    it = played(night(3), AB=(4, 4), BC=(4, 4))
    assert [game.stage for game in Evening(it).due] == ["pool"]
    it = played(it, AC=(4, 4))
    for winner_first in shoot_outs:
        assert (due(it), places(it)) == (["".join(sorted(winner_first))], "")
        it = played(it, **{winner_first: (5, 4)})
    assert places(it) == expected
    assert {row.twenties for row in Evening(it).standings} == {0}


def test_a_shoot_out_that_a_correction_makes_needless_is_withdrawn():
    it = played(night(3), AB=(4, 4), BC=(6, 2), AC=(6, 2))
    assert due(it) == ["AB"]
    assert places(played(it, "pool", BC=(7, 1))) == "BAC"


def test_whoever_leaves_before_their_shoot_out_loses_it_for_good():
    it = leaving(played(night(3), AB=(4, 4), BC=(6, 2), AC=(6, 2)), "A")
    assert places(it) == places(leaving(it, "B")) == "BAC"


def test_time_can_be_called_on_the_shoot_outs_alone():
    it = act(played(night(3), AB=(4, 4), BC=(6, 2), AC=(6, 2)), Organiser.call_time)
    assert places(it) == "ABC"


def test_a_leavers_games_stand_and_the_standings_go_by_points_a_game():
    it = leaving(played(night(4), DA=(8, 0), DB=(6, 2)), "D")
    it = played(it, AB=(8, 0), AC=(8, 0), BC=(5, 3))
    assert table(it) == [("D", 2, 14), ("A", 3, 16), ("B", 3, 7), ("C", 2, 3)]
    assert places(it) == "DABC"


def test_somebody_with_under_half_of_the_games_is_last():
    it = by_the_alphabet(leaving(played(night(4), DA=(8, 0)), "D"))
    assert table(it) == [("A", 3, 12), ("B", 2, 8), ("C", 2, 4), ("D", 1, 8)]


def test_nobody_is_last_for_games_that_they_have_yet_to_play():
    assert order(played(night(6), AB=(5, 3), AC=(5, 3), AD=(5, 3), FE=(8, 0)))[0] == "F"


def test_games_that_are_struck_count_for_nobody_until_they_are_counted_again():
    it = by_the_alphabet(leaving(played(night(4), DA=(8, 0), DB=(6, 2)), "D", struck=True))
    assert table(it) == [("A", 2, 12), ("B", 2, 8), ("C", 2, 4), ("D", 0, 0)]
    assert places(leaving(it, "D"))[0] == "D"


def test_the_winner_wins_though_they_go_home():
    assert places(leaving(by_the_alphabet(leaving(night(4), "D")), "A")) == "ABCD"
    assert places(leaving(by_the_alphabet(night(4)), "A")) == "ABCD"


def test_nobody_wins_a_night_without_a_game():
    it = leaving(leaving(night(3, playoff=2), "B"), "C")
    assert (due(it), Evening(it).winner) == ([], None)


def test_a_bye_is_no_game_towards_half():
    it = by_the_alphabet(night(7, pairing="swiss", games=4, tie_breaks=()), most=3)
    (game,) = [name for name in due(it) if "G" in name]
    assert places(by_the_alphabet(leaving(played(it, **{game: (0, 8)}), "G")))[-1] == "G"
