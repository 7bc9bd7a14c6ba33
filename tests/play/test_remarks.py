"""What is said after a stroke, and what is noted of it."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from crokinole.play.remarks import stroke_remark, was_true_stroke
from crokinole.play.reports import game_report
from crokinole.play.shooting import Flick
from crokinole.play.stroke import PlayedStroke
from crokinole.shots import Shot, aim_at, start_point
from crokinole.storage.past import past_game
from players.tables import THEIRS, table

TWENTY = Shot(speed=0.9)


def play(game, shot, meant=None, hand="real", late=0.0, aids="line"):
    """Play the shot, and give its entry a made-up stroke, which a game would refuse if it did not fit."""
    entry = game.play(Flick(game.step.picks[0], shot))
    entry = replace(entry, stroke=PlayedStroke(hand, aids, meant or shot, late))
    game.record = replace(game.record, entries=(*game.record.entries[:-1], entry))
    return entry


@pytest.mark.parametrize(
    ("discs", "shot", "meant", "late", "words"),
    [
        ({}, TWENTY, TWENTY, 0, "Perfect"),
        ({}, Shot(aim=-1, speed=0.9), TWENTY, -0.02, "A touch left"),
        ({}, Shot(aim=3, speed=1.1), TWENTY, 0.06, "Wide right, too hard"),
        ({}, Shot(aim=3, speed=0.85), TWENTY, 0.1, "Wide right, a little soft"),
        ({}, Shot(speed=2), None, 0, "Well timed, but too hard"),
        ({}, Shot(speed=0.6), None, None, "Too soft"),
        ({}, Shot(aim=-4, speed=0.9), None, None, "Wide left"),
        ({THEIRS: (0, -150)}, Shot(aim=14, speed=2), None, None, "Wide right"),
        (
            {THEIRS: (0, -150)},
            Shot(aim=8, speed=2),
            None,
            0,
            "Perfect",
        ),  # a thin cut may be just what was meant
        ({THEIRS: (0, -150)}, Shot(aim=70, speed=2), None, 0, "As you lined it up"),
    ],
)
def test_the_words(discs, shot, meant, late, words):
    game = table("classic", "human,human", discs)
    entry = play(game, shot, meant, late=late)
    assert stroke_remark(game.record.start, entry, game.record.preset.physics).words == words


def test_nothing_is_said_of_a_computers_shot():
    game = table("classic", "club,club")
    assert (
        stroke_remark(game.state, game.play(Flick(game.step.picks[0], TWENTY)), game.record.preset.physics)
        is None
    )


@pytest.mark.parametrize(
    ("shot", "hand", "late", "true"),
    [
        (Shot(speed=3), "real", 0.01, True),
        (TWENTY, "real", 0.05, False),
        (TWENTY, "easy", 0.05, True),
        (TWENTY, "exact", None, True),
        (Shot(speed=0.7), "exact", None, False),
        (Shot(aim=30, speed=0.7), "exact", None, None),
    ],
)
def test_form_goes_by_the_timing_and_with_no_needle_by_open_twenties(shot, hand, late, true):
    game = table("classic", "human,human")
    assert was_true_stroke(game.state, play(game, shot, hand=hand, late=late)) is true


def test_a_record_notes_every_hand_and_aid_that_was_used():
    game = table("classic", "human,human")
    game.update_player("south", replace(game.record.players["south"], hand="real", aids="none"))
    play(game, TWENTY, hand="easy")
    play(game, TWENTY, hand="exact", aids="path")
    play(game, TWENTY, aids="none")
    assert (
        past_game(Path(), game.record).hands
        == "South: easy and real hand, aim line, no aids; North: exact hand, whole path"
    )
    assert (
        game_report(game.record, game.referee)["seats"][0].items() >= {"hand": "real", "aids": "none"}.items()
    )


@pytest.mark.parametrize(("neutral", "words"), [(False, "Perfect"), (True, "As you lined it up")])
def test_in_a_game_with_its_own_goal_to_knock_off_a_neutral_disc_is_not_praised(neutral, words):
    game = table("classic", "human,human", {THEIRS: (130, -220)})
    start = game.state
    aim = aim_at(start_point("south", 0, 0), (130, -220))
    entry = play(game, Shot(aim=aim, speed=2))
    assert THEIRS in entry.outcome.motion.left_at
    entry = replace(entry, asked=replace(entry.asked, must="Push it into the ring"))
    before = start.with_discs([replace(start.discs[THEIRS], neutral=neutral)])
    assert stroke_remark(before, entry, game.record.preset.physics).words == words
