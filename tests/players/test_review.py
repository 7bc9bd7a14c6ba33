"""The review of a game."""

import pytest

from crokinole.limits import Limits
from crokinole.play.shooting import Flick
from crokinole.play.stroke import DRAW_SECONDS, SWING_SECONDS, PlayedStroke, apply_stroke
from crokinole.players.review import (
    costliest_mistakes,
    find_mistake,
    shots_played_by,
    shots_to_review,
)
from crokinole.shots import Shot, aim_at, start_point
from players.tables import THEIRS, last_shot, table


def review(game):
    shots = shots_to_review(game.referee, shots_played_by(game.record, ["south"]))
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


@pytest.mark.slow
def test_a_missed_open_twenty_is_a_bad_stroke_and_not_a_bad_choice():
    meant, late = Shot(speed=0.9), 0.155  # wide right, and a quarter too soft
    mistimed = apply_stroke(meant, "real", DRAW_SECONDS + SWING_SECONDS / 2 + late, Limits())
    for stroke in (PlayedStroke("real", "line", meant, late), None):
        game = table("classic", "human,club", last_shot({}))
        game.play(Flick(game.step.picks[0], mistimed, stroke))
        (mistake,) = review(game)
        assert (mistake.fault, mistake.meant, mistake.better.name) == ("stroke", "open 20", "open 20")


def test_a_well_struck_shot_at_the_wrong_disc_is_a_bad_choice():
    game = table("classic", "human,club", last_shot({THEIRS: (0, -70), THEIRS + 1: (230, -130)}))
    peel = Shot(along=30, aim=aim_at(start_point("south", 30), (230, -130)) + 7, speed=2.5)
    game.play(Flick(game.step.picks[0], peel, PlayedStroke("real", "line", peel, 0.0)))
    (mistake,) = review(game)
    assert (mistake.fault, mistake.meant) == ("choice", "peel")
    assert mistake.better.motion.rest[THEIRS].place == "gutter"


def test_in_a_tournament_the_cost_is_the_round_and_not_the_tally():
    game = table("tournament", "human,club", last_shot({THEIRS: (150, -60)}))
    game.play(Flick(game.step.picks[0], Shot(aim=-40, speed=2)))
    (mistake,) = review(game)
    # From two points up, nearly for sure, to two down.
    assert 3.2 < mistake.cost <= 4
    assert (mistake.wins, mistake.in_points) == (0, True)
    assert mistake.better.wins > 0.8
