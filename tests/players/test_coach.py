"""Hints."""

import pytest

from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.coach import find_hint, position_for_coaching
from crokinole.players.shot_names import SHOT_NAMES, describe_shot
from crokinole.shots import Shot
from players.tables import THEIRS, last_shot, table


def test_the_hint_on_an_empty_board_is_an_open_twenty_with_a_club_players_chance():
    game = table("classic", "champion,club")
    hint = find_hint(game.referee, position_for_coaching(game.record, game.state, game.step, "south"))
    assert hint.twenty == pytest.approx(0.55, abs=0.08)
    assert hint.twenty < hint.valid <= 1
    assert hint.motion.rest[0].place == "hole"
    assert len(hint.motion.tracks[0]) > 10
    assert game.play(hint.flick).outcome.motion.rest == hint.motion.rest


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
