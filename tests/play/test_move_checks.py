"""A move's time must be a real one, and its stroke must fit its shot."""

import math
from random import Random

import pytest
from msgspec.structs import replace

from crokinole import Shot, start_point
from crokinole.errors import Refused
from crokinole.play.shooting import Flick
from crokinole.play.stroke import DRAW_SECONDS, SWING_SECONDS, PlayedStroke, apply_stroke, lateness
from play.games import new_game

MEANT = Shot(speed=0.9)


def prepare(game, shot, stroke=None, took=None):
    return game.prepare(Flick(game.step.picks[0], shot, stroke, took))


@pytest.mark.parametrize("modifiers", [[], ["shot-clock"]])
@pytest.mark.parametrize("took", [-500.0, -0.01, math.nan, math.inf, -math.inf])
def test_a_time_that_is_negative_or_not_finite_is_refused(took, modifiers):
    game = new_game("classic", "human,human", modifiers=modifiers)
    with pytest.raises(Refused, match="time"):
        prepare(game, MEANT, took=took)
    prepare(game, MEANT, took=0.0)


@pytest.mark.parametrize(
    ("shot", "stroke"),
    [
        (Shot(aim=1, speed=0.9), PlayedStroke("exact", "line", MEANT)),
        (Shot(along=5, speed=0.9), PlayedStroke("real", "line", MEANT, 0.0)),
        (Shot(aim=3, speed=0.9), PlayedStroke("real", "line", MEANT, 0.0)),  # well timed, yet wide
        (MEANT, PlayedStroke("real", "line", MEANT, 0.1)),  # mistimed, yet true
        (MEANT, PlayedStroke("exact", "line", MEANT, 0.0)),  # that hand has no needle
        (MEANT, PlayedStroke("real", "line", MEANT, SWING_SECONDS)),
        (MEANT, PlayedStroke("real", "line", MEANT, math.nan)),
        (MEANT, PlayedStroke("real", "line", Shot(speed=-1), 0.1)),
    ],
)
def test_a_stroke_that_does_not_fit_its_shot_is_refused(shot, stroke):
    with pytest.raises(Refused, match="stroke"):
        prepare(new_game("classic", "human,human"), shot, stroke)


@pytest.mark.slow
@pytest.mark.parametrize("modifiers", [[], ["one-cheek", "shot-clock"]])
@pytest.mark.parametrize("hand", ["easy", "real"])
def test_every_stroke_that_a_player_can_make_fits(hand, modifiers):
    game, luck = new_game("classic", "human,human", modifiers=modifiers), Random(1)
    seat = game.step.picks[0].seat
    # Each whole millisecond of two swings, which lands on every threshold, and then any moments.
    moments = [DRAW_SECONDS + ms / 1000 for ms in range(-10, 1700)] + [
        luck.uniform(0, 60) for _ in range(300)
    ]
    for seconds in moments:
        along = luck.uniform(-48, 48)
        limits = game.referee.limits(game.state, seat, start_point(seat, along, 0, game.state.board))
        low, high = limits.allowed
        aim = luck.choice([low, high, luck.uniform(low, high)])
        meant = Shot(along=along, aim=aim, speed=luck.choice([6.0, luck.uniform(0.1, 6)]))
        shot = apply_stroke(meant, hand, seconds, limits, doubt=luck.choice([0, 0.008, 0.05]))
        prepare(game, shot, PlayedStroke(hand, "line", meant, lateness(seconds)), took=1.0)


@pytest.mark.parametrize("hand", ["exact", "easy", "real"])
def test_a_shot_with_no_needle_is_the_one_that_was_lined_up(hand):
    game, meant = new_game("classic", "human,human"), Shot(along=7, aim=3, speed=2, spin=10)
    prepare(game, meant, PlayedStroke(hand, "line", meant))
    with pytest.raises(Refused):
        prepare(game, replace(meant, spin=0), PlayedStroke(hand, "line", meant))
