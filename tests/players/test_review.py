"""The review of a game."""

import pytest

from crokinole.app.screens.review import cost_words, verdict
from crokinole.limits import Limits
from crokinole.play.shooting import Flick
from crokinole.play.stroke import DRAW_SECONDS, SWING_SECONDS, PlayedStroke, apply_stroke
from crokinole.players.chances import RoundChances
from crokinole.players.coach import Hint, find_hint, position_for_coaching
from crokinole.players.review import (
    Mistake,
    costliest_mistakes,
    find_mistake,
    shots_played_by,
    shots_to_review,
)
from crokinole.shots import Shot, aim_at, start_point
from players.tables import THEIRS, last_shot, table


def review(game):
    shots = shots_to_review(game.referee, shots_played_by(game.record, game.referee, ["south"]))
    return costliest_mistakes(find_mistake(game.referee, played) for played in shots)


def test_a_missed_last_take_out_costs_both_discs():
    game = table("classic", "human,club", last_shot({THEIRS: (150, -60)}))
    game.play(Flick(game.step.picks[0], Shot(aim=-40, speed=2)))
    (mistake,) = review(game)
    # Their 10 would have gone, and ours stayed: most likely in the 10, and at best in the hole.
    assert 17 < mistake.cost < 27
    assert mistake.step == 0
    assert mistake.better.motion.rest[THEIRS].place == "gutter"


def test_a_sunk_twenty_is_no_mistake():
    game = table("classic", "human,club", last_shot({}))
    assert game.play(Flick(game.step.picks[0], Shot(speed=0.89))).state.discs[0].place == "bowl"
    assert review(game) == []


def mistimed(meant, late):
    shot = apply_stroke(meant, "real", DRAW_SECONDS + SWING_SECONDS / 2 + late, Limits())
    return shot, PlayedStroke("real", "line", meant, late)


@pytest.mark.slow
def test_a_mistimed_open_twenty_is_a_bad_stroke_and_one_that_was_lined_up_as_badly_is_a_bad_choice():
    shot, stroke = mistimed(Shot(speed=0.9), 0.155)  # wide right, and a quarter too soft
    game = table("classic", "human,club", last_shot({}))
    game.play(Flick(game.step.picks[0], shot, stroke))
    (mistake,) = review(game)
    assert (mistake.fault, mistake.meant.name, mistake.better.name) == ("stroke", "open 20", "open 20")
    assert "The open 20 was a good shot to try." in verdict(game.record, mistake)[1]

    game = table("classic", "human,club", last_shot({}))
    game.play(Flick(game.step.picks[0], shot))
    assert [mistake.fault for mistake in review(game)] == ["choice"]


@pytest.mark.slow
@pytest.mark.parametrize("late", [0.02, -0.05])
def test_a_shot_that_fouls_when_struck_perfectly_is_never_a_good_shot_to_try(late):
    # Straight up the middle is a few degrees from the best line, and touches only the player's own disc.
    game = table("tournament", "human,club", last_shot({1: (13.75, 74.65), THEIRS: (-83.9, 141.35)}))
    assert not game.play(Flick(game.step.picks[0], *mistimed(Shot(speed=1.54), late))).ruling.valid
    (mistake,) = review(game)
    assert (mistake.fault, mistake.meant_fouls) == ("choice", True)
    title, sentences = verdict(game.record, mistake)
    assert title == "The choice, not the stroke"
    assert "foul even when struck perfectly" in sentences[0]


@pytest.mark.slow
def test_the_chances_before_and_after_a_mistake_are_the_coachs_own_for_those_positions():
    discs = last_shot({1: "hand", THEIRS: (150, -60), THEIRS + 1: "hand", THEIRS + 2: "hand"})
    game = table("tournament", "human,human", discs)

    def coachs(seat):
        return find_hint(
            game.referee, position_for_coaching(game.record, game.state, game.step, seat)
        ).chances

    before = coachs("south")
    game.play(Flick(game.step.picks[0], Shot(aim=-40, speed=2)))
    (mistake,) = review(game)
    assert mistake.better.chances == before
    assert mistake.after == coachs("north").for_other_side()
    assert mistake.chance_lost == pytest.approx(before.worth - mistake.after.worth)


@pytest.mark.slow
def test_a_foul_in_a_round_that_is_lost_anyway_costs_points_in_classic_and_nothing_in_a_tournament():
    def after_a_foul(variant):
        game = table(variant, "human,club", last_shot({THEIRS: "bowl", THEIRS + 1: "bowl"}))
        game.play(Flick(game.step.picks[0], Shot(speed=0.3)))
        return review(game)

    (mistake,) = after_a_foul("classic")
    assert (mistake.chance_lost, mistake.after) == (0, RoundChances(0, 0, 1))
    assert 15 <= mistake.cost <= 20  # a 20, or else most likely a 15
    assert cost_words(mistake) == f"a difference of about {mistake.cost:.0f} points"
    assert after_a_foul("tournament") == []


def test_mistakes_rank_by_the_chances_that_they_lost_and_then_by_points():
    def mistake(step, cost, before, after):
        better = Hint(None, 1, 0, None, chances=RoundChances(*before))
        return Mistake(step, cost, better, after=RoundChances(*after))

    margin = mistake(0, 40, (0, 0, 1), (0, 0, 1))
    tie = mistake(1, 20, (0, 0.6, 0.4), (0, 0, 1))
    win = mistake(2, 5, (0.5, 0, 0.5), (0.1, 0, 0.9))
    assert costliest_mistakes([margin, None, tie, mistake(3, 9, (1, 0, 0), (1, 0, 0)), win]) == [
        win,
        tie,
        margin,
    ]
    assert cost_words(win) == "the chance to win fell from 50% to 10%"
    assert cost_words(tie) == "the chance to lose rose from 40% to 100%"


@pytest.mark.slow
def test_a_well_struck_shot_at_the_wrong_disc_is_a_bad_choice():
    game = table("classic", "human,club", last_shot({THEIRS: (0, -70), THEIRS + 1: (230, -130)}))
    peel = Shot(along=30, aim=aim_at(start_point("south", 30), (230, -130)) + 7, speed=2.5)
    game.play(Flick(game.step.picks[0], peel, PlayedStroke("real", "line", peel, 0.0)))
    (mistake,) = review(game)
    assert (mistake.fault, mistake.meant.name) == ("choice", "peel")
    assert mistake.better.motion.rest[THEIRS].place == "gutter"


def test_in_a_tournament_the_cost_is_the_round_and_not_the_tally():
    game = table("tournament", "human,club", last_shot({THEIRS: (150, -60)}))
    game.play(Flick(game.step.picks[0], Shot(aim=-40, speed=2)))
    (mistake,) = review(game)
    # From two points up, nearly for sure, to two down.
    assert 3.2 < mistake.cost <= 4
    assert (mistake.after, mistake.in_points) == (RoundChances(0, 0, 1), True)
    assert mistake.better.chances.win > 0.8
