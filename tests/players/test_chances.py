"""The chances of winning, tying and losing a round."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.chances import RoundChances, WinChances
from crokinole.players.coach import assess_shot, position_for_coaching
from crokinole.shots import Shot
from players.tables import THEIRS, OneRound, due, last_shot, registry_of, table


def test_the_forecast_follows_the_board_and_declines_a_game_that_it_cannot_speak_for():
    def chance(variant, seats, discs):
        game = table(variant, seats, discs)
        chances = WinChances(game.referee, due(game))
        return chances.chances_in(game.state).win if chances.can_forecast else None

    assert 0.35 < chance("classic", "club,club", {}) < 0.55
    assert chance("classic", "champion,novice", {}) > 0.9
    assert chance("classic", "club,club", last_shot({THEIRS: "bowl", THEIRS + 1: "bowl"})) < 0.01
    assert chance("cutthroat", "club,club,club", {}) is None


def open_twenty(game):
    """The chances of a shot at the hole, as a player is shown them."""
    position = position_for_coaching(game.record, game.state, game.step, "south")
    return assess_shot(game.referee, position, Flick(game.step.picks[0], Shot(speed=0.9))).chances


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.tuples(*[st.sampled_from([0, 1e-4, 0.004, 0.335, 1]) | st.floats(1e-6, 1)] * 3).filter(any))
def test_the_percentages_add_up_to_100_and_only_what_is_impossible_reads_0(weights):
    shares = [weight / sum(weights) for weight in weights]
    shown = RoundChances(*shares).percentages()
    assert sum(shown) == 100
    assert [figure == 0 for figure in shown] == [share == 0 for share in shares]
    assert shown == pytest.approx([100 * share for share in shares], abs=2)


def test_with_the_last_disc_and_a_twenty_down_only_a_twenty_ties_and_nothing_wins():
    chances = open_twenty(table("tournament", "human,club", last_shot({THEIRS: "bowl"})))
    assert chances.win == 0
    assert chances.tie == pytest.approx(0.55, abs=0.1)  # a club player's open 20s


def test_with_a_disc_each_and_a_twenty_down_the_side_with_the_hammer_is_nearly_safe():
    game = table("tournament", "human,club", last_shot({THEIRS: "bowl", THEIRS + 1: "hand"}))
    win, tie, loss = open_twenty(game).percentages()
    # A 20 draws level at best, and they must then foul an open shot.
    assert (win, tie + loss) == (0, 100)
    assert 1 <= tie <= 6


def test_with_two_discs_to_their_one_and_a_twenty_down_a_tie_is_common():
    game = table("tournament", "human,club", last_shot({1: "hand", THEIRS: "bowl", THEIRS + 1: "hand"}))
    chances = open_twenty(game)
    # Three 20s in a row tie it, which is one round in six or seven. So do other ways.
    assert 0.12 < chances.tie < 0.3
    assert chances.loss > chances.win > 0.05


@pytest.mark.slow
def test_only_a_result_that_nothing_can_change_reads_100():
    safe = last_shot({1: "bowl", 2: "bowl", THEIRS + 1: "hand"})
    assert open_twenty(table("tournament", "human,club", safe)).percentages() == (100, 0, 0)


def test_a_last_disc_whose_every_try_ends_alike_is_certain_of_its_result():
    # A 20 would win, but this shot stops far short and so is always a foul.
    game = table("tournament", "human,club", last_shot({1: "bowl", THEIRS: "bowl", THEIRS + 1: (0, 60)}))
    hint = assess_shot(game.referee, due(game), Flick(game.step.picks[0], Shot(speed=0.3)))
    assert (hint.valid, hint.chances.percentages()) == (0, (0, 0, 100))
    # Level, with the last disc: a foul would tie it, but every try stays in the 15 or drops.
    game = table("tournament", "human,club", last_shot({}))
    game.update_player("south", Player(hand="exact", form=0.98))
    assert open_twenty(game).percentages() == (100, 0, 0)


def test_the_rules_say_who_has_won_a_round():
    class ByFifteen(OneRound, frozen=True, kw_only=True):
        def points(self, tally):
            return tuple(int(own - other >= 15) for own, other in (tally, tally[::-1]))

    # A 20 leaves south 10 up, and in this game that is a tie.
    discs = last_shot({1: (0, 150), THEIRS: "bowl"})
    game = table("mine", "human,club", discs, "discs_per_side=12", on=registry_of(ByFifteen))
    chances = WinChances(game.referee, due(game))
    entry = game.play(Flick(game.step.picks[0], Shot(speed=0.89)))
    assert game.referee.count(entry.state) == (30, 20)
    assert chances.chances_in(entry.state) == RoundChances(0, 1, 0)


def test_a_good_sense_of_timing_does_not_make_a_beginner_sure_to_win():
    game = table("tournament", "human,novice", {0: "gutter", THEIRS: (20, 30)})
    game.update_player("south", Player(hand="easy", form=0.98))
    position = position_for_coaching(game.record, game.state, game.step, "south")
    assert 0.5 < WinChances(game.referee, position).chances_in(game.state).win < 0.85
