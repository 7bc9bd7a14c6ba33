"""A shot is told by what it achieved."""

import pytest

from crokinole.play.shooting import Flick
from crokinole.play.shot_story import shot_headline, shot_story, stands_as_usual
from crokinole.shots import Shot
from players.tables import THEIRS, table


@pytest.mark.parametrize(
    ("discs", "speed", "headline", "story"),
    [
        # It slides v²/2µg = 245 mm from the line, which is into the 15 and short of the hole.
        ({}, 0.76, "On the board", "The shot stayed on for 15."),
        ({THEIRS: (0, -250)}, 0.4, "A hit!", "The shot stayed on for 5."),
        ({THEIRS: (0, -250)}, 3.0, "Take-out!", "It knocked a rival disc off. The shot stayed on for"),
    ],
)
def test_a_valid_shot(discs, speed, headline, story):
    game = table("classic", "human,club", discs)
    before, entry = game.state, game.play(Flick(game.step.picks[0], Shot(speed=speed)))
    assert stands_as_usual(before, entry)
    assert shot_headline(before, entry) == headline
    assert shot_story(game.referee, before, entry).startswith(story)
