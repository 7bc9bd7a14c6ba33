"""The season's opponents."""

from random import Random
from statistics import fmean

import pytest

from crokinole.players.computer import choose_move
from crokinole.players.levels import LEVELS
from crokinole.players.opponents import level_of, opponents
from crokinole.players.styles import shot_endings
from players.tables import THEIRS, due, plan, table

STYLES = [name for name in opponents() if name not in LEVELS]


def test_there_are_ten_and_two_are_below_the_novice():
    assert len(STYLES) == 10
    assert [level_of(it).aim_error > LEVELS["novice"].aim_error for it in [*opponents()][:3]] == [
        True,
        True,
        False,
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", STYLES)
def test_none_opens_from_the_same_spot_every_time(name):
    game = table("classic", f"{name},club")
    spots = {round(choose_move(game.referee, due(game), Random(seed)).shot.along / 5) for seed in range(10)}
    assert len(spots) > 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "ending", "spots"),
    [
        ("peeler", "peel", [(150, -60), (-200, 40), (120, -200)]),
        ("hider", "hide", [(100, -150), (-110, -130), (-60, -210)]),
        ("gambler", "twenty", [(70, -20), (-60, 40), (80, 30), (40, -30), (-45, -20), (50, 0), (-50, 15)]),
    ],
)
def test_a_style_shows_in_how_its_shots_end(name, ending, spots):
    def share(player):
        games = [table("classic", f"{player},club", {THEIRS: spot}) for spot in spots]
        return fmean(
            ending in shot_endings(game.state, it.outcome, it.after) for game in games for it in plan(game)[1]
        )

    assert share(name) > share("sticker") + 0.1
