"""Hints, and the review of a game."""

import pytest

from crokinole.play.shooting import Flick
from crokinole.players.coach import as_pupil, costliest, hint_in, lapse_in, shots_by, suspects
from crokinole.shots import Shot
from players.tables import THEIRS, due, last_shot, table


def test_the_hint_on_an_empty_board_is_an_open_twenty_with_a_club_players_chance():
    game = table("classic", "champion,club")
    hint = hint_in(game.referee, as_pupil(due(game)))
    assert hint.twenty == pytest.approx(0.55, abs=0.08)
    assert hint.twenty < hint.valid <= 1
    assert hint.motion.rest[0].place == "hole"
    assert len(hint.motion.tracks[0]) > 10
    assert game.play(hint.flick).outcome.motion.rest == hint.motion.rest


def review(game):
    shots = suspects(game.referee, shots_by(game.record, ["south"]))
    return costliest(lapse_in(game.referee, played) for played in shots)


def test_a_missed_last_take_out_costs_both_discs():
    game = table("classic", "human,club", last_shot({THEIRS: (150, -60)}))
    game.play(Flick(game.step.picks[0], Shot(aim=-40, speed=2)))
    (lapse,) = review(game)
    # Their 10 would have gone, and ours stayed: most likely in the 10, and at best in the hole.
    assert 17 < lapse.cost < 27
    assert lapse.step == 0
    assert lapse.better.motion.rest[THEIRS].place == "gutter"


def test_a_sunk_twenty_is_no_lapse():
    game = table("classic", "human,club", last_shot({}))
    assert game.play(Flick(game.step.picks[0], Shot(speed=0.89))).state.discs[0].place == "bowl"
    assert review(game) == []
