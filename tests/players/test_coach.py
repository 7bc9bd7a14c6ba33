"""Hints, and the review of a game."""

import pytest

from crokinole.limits import Limits
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.play.stroke import DRAW_SECONDS, SWING_SECONDS, PlayedStroke, apply_stroke
from crokinole.players.chances import WinChances
from crokinole.players.coach import (
    costliest_mistakes,
    find_hint,
    find_mistake,
    position_for_coaching,
    shots_played_by,
    shots_to_review,
)
from crokinole.players.shot_names import SHOT_NAMES, describe_shot
from crokinole.shots import Shot, aim_at, start_point
from players.tables import THEIRS, due, last_shot, table


def test_the_hint_on_an_empty_board_is_an_open_twenty_with_a_club_players_chance():
    game = table("classic", "champion,club")
    hint = find_hint(game.referee, position_for_coaching(game.record, game.state, game.step, "south"))
    assert hint.twenty == pytest.approx(0.55, abs=0.08)
    assert hint.twenty < hint.valid <= 1
    assert hint.motion.rest[0].place == "hole"
    assert len(hint.motion.tracks[0]) > 10
    assert game.play(hint.flick).outcome.motion.rest == hint.motion.rest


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


@pytest.mark.slow
@pytest.mark.parametrize("form", [0.3, 0.9])
def test_the_chances_are_those_of_the_players_own_hand(form):
    # They count 40 to our 25, so with the last shot only a 20 wins.
    game = table(
        "tournament", "human,club", last_shot({THEIRS: "bowl", THEIRS + 1: "bowl", 1: "bowl", 2: (0, 250)})
    )
    game.update_player("south", Player(hand="real", form=form))
    hint = find_hint(game.referee, position_for_coaching(game.record, game.state, game.step, "south"))
    assert hint.name == "open 20"
    assert (hint.twenty, hint.wins) == pytest.approx((form, form), abs=0.1)


def test_a_hint_says_why_and_offers_a_shot_of_another_kind():
    game = table("classic", "human,club", {THEIRS: (150, -60)})
    hint = find_hint(game.referee, position_for_coaching(game.record, game.state, game.step, "south"))
    assert "10 off their count" in hint.why
    assert hint.next_best.name not in (hint.name, "miss")


@pytest.mark.parametrize(
    ("discs", "shot", "name"),
    [
        ({}, Shot(speed=0.9), "open 20"),
        ({}, Shot(speed=0.75), "lay-up"),
        ({}, Shot(speed=0.3), "miss"),
        ({THEIRS: (150, -150)}, Shot(along=45, speed=2), "hit and stick"),
        ({THEIRS: (150, -150)}, Shot(along=45, speed=0.5), "tap"),
        ({THEIRS: (230, -130)}, Shot(along=30, aim=66.7, speed=2.5), "peel"),
        ({1: (0, -240), THEIRS: (0, -170)}, Shot(speed=1), "combination"),
    ],
)
def test_shots_go_by_the_players_names(discs, shot, name):
    game = table("classic", "human,club", discs)
    before = game.state
    kind, _ = describe_shot(game.referee, before, game.play(Flick(game.step.picks[0], shot)).outcome)
    assert SHOT_NAMES[kind].in_sentence == name


def test_the_forecast_follows_the_board_and_declines_a_game_that_it_cannot_speak_for():
    def chance(variant, seats, discs):
        game = table(variant, seats, discs)
        chances = WinChances(game.referee, due(game))
        return chances.chance_in(game.state) if chances.can_forecast else None

    assert 0.35 < chance("classic", "club,club", {}) < 0.55
    assert chance("classic", "champion,novice", {}) > 0.9
    assert chance("classic", "club,club", last_shot({THEIRS: "bowl", THEIRS + 1: "bowl"})) < 0.01
    assert chance("cutthroat", "club,club,club", {}) is None
