"""What has been won of a ladder, and the daily streak."""

from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from crokinole import Over
from crokinole.catalogue.library import find_preset
from crokinole.club.ladders import ladder, streak, suggested_rung
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.shots import Shot
from crokinole.storage.games import GameFile
from crokinole.storage.history import past_games
from crokinole.storage.past import PastGame


def ended(registry, name, points, level="human"):
    game = Game.start(find_preset(name, registry), registry, [Player(level)], 1)
    game.play()
    last = game.play(Flick(game.step.picks[0], Shot(along=40, speed=1)))
    last = replace(last, state=last.state.with_round((0, 0), (points, 8 - points)))
    return replace(game.record, entries=(game.record.entries[0], last), over=Over(last.state.leader))


def test_the_rungs_are_in_order_and_only_a_persons_win_by_those_rules_ticks_one(registry):
    for game in (
        ("zombies-restless", 6),
        ("zombies-gentle", 4),
        ("zombies", 8, "club"),
        ("zombies-daily", 8),
    ):
        assert not GameFile().save(ended(registry, *game))
    assert [(it.name, it.won) for it in ladder(registry.game("zombies"), registry, past_games())] == [
        ("zombies-gentle", False),
        ("zombies-restless", True),
        ("zombies", False),
        ("zombies-horde", False),
    ]


@pytest.mark.parametrize(
    ("name", "points", "suggested"),
    [
        ("zombies", 2, "zombies-restless"),
        ("zombies", 3, None),
        ("zombies", 6, "zombies-horde"),
        ("zombies-gentle", 0, None),
        ("zombies-horde", 8, None),
    ],
)
def test_a_heavy_loss_suggests_the_rung_below_and_a_win_the_one_above(registry, name, points, suggested):
    found = suggested_rung(ended(registry, name, points), registry)
    assert (found and found[0].name) == suggested


def test_a_streak_counts_days_in_a_row_each_with_its_own_challenge(registry):
    daily, today = find_preset("zombies-daily", registry), date(2027, 1, 1)

    def game(ago, rolls=None, finished=True):
        preset = replace(daily, options={"challenge": ago if rolls is None else rolls})
        return PastGame(
            Path(), datetime(2027, 1, 1, 9) - timedelta(ago), daily.title, finished=finished, preset=preset
        )

    assert streak(daily, [game(0), game(1), game(2), game(4)], today) == 3
    assert streak(daily, [game(1), game(2), game(0, finished=False)], today) == 2
    assert streak(daily, [game(0, rolls=1), game(1)], today) == 1
    assert streak(daily, [game(2), game(3)], today) == 0
