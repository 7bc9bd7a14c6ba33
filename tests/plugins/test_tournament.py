"""Tournament scoring, and the NCA preset."""

import pytest

from crokinole import Eye, Over, Shoot, start_point
from rules.builders import Scenario

WIN, LOSS, TIE = (55, 25), (0, 5), (20, 20)


def after(variant, tallies, *settings):
    game = Scenario(variant, *settings)
    for tally in tallies:
        assert isinstance(game.step, Shoot)
        game.count(*tally)
    return game


@pytest.mark.parametrize(
    ("tally", "points"), [(WIN, (2, 0)), (LOSS, (0, 2)), (TIE, (1, 1)), ((0, 0), (1, 1))]
)
def test_the_higher_tally_earns_2_and_a_tie_1_each(tally, points):
    assert Scenario("tournament").count(*tally) == points


@pytest.mark.parametrize(("tally", "points"), [((5, 20, 10), (0, 2, 0)), ((20, 5, 20), (1, 0, 1))])
def test_playing_for_themselves_only_the_highest_earn(tally, points):
    assert Scenario("tournament", "teams=false", seats=3).count(*tally) == points


def test_the_first_to_8_wins():
    game = after("tournament", [WIN, WIN, LOSS, WIN, TIE, TIE])
    assert (game.step, game.state.score) == (Over(0), (8, 4))


def test_level_at_or_past_the_target_they_play_on_until_one_leads():
    game = after("tournament", [WIN, LOSS] * 3 + [TIE] * 3 + [LOSS])
    assert (game.step, game.state.score) == (Over(1), (9, 11))


def test_the_target_is_an_option():
    assert after("tournament", [WIN, TIE], "target=3").step == Over(0)


def test_a_set_number_of_rounds_is_played_whatever_the_score():
    game = after("tournament", [WIN] * 6, "rounds=6")
    assert (game.step, game.state.score) == (Over(0), (12, 0))
    assert game.game.referee.describe(game.state) == ["Round 6 of 6"]


def test_a_set_number_of_rounds_can_end_in_a_draw():
    assert after("tournament", [WIN, LOSS], "rounds=2").step == Over(None)


def test_nca_is_four_tournament_rounds():
    game = after("nca", [WIN, LOSS, TIE, TIE])
    assert (game.step, game.state.score) == (Over(None), (4, 4))


def test_nca_calls_lines_by_the_base():
    assert Scenario("nca").put({0: 87.0}).tally() == (15, 0)
    assert Scenario("tournament").put({0: 87.0}).tally() == (10, 0)


def test_nca_keeps_one_cheek_with_a_lean_of_300():
    game = Scenario("nca")
    assert game.game.referee.limits(game.state, "south", start_point("south", 0)).eye == Eye(300, 620)
