"""Every home's replay gives the same chances."""

import pytest
from msgspec.structs import replace

from crokinole.play.record import Player
from crokinole.players.review import position_at, position_chances
from distance.agreement import assert_saved_once
from distance.homes import FRIEND, short_game


@pytest.mark.slow
def test_the_chances_in_two_homes_records_mirror_each_other(town):
    ann, bob = town.home(), town.home()
    ann.host(short_game(), [Player(name="Ann", form=0.21), FRIEND], seed=7)
    town.admit(ann, bob, [Player(name="Bob", form=0.48)])
    town.mover()
    bob.live.game.update_player("north", replace(bob.record.players["north"], form=0.79))  # as a table does
    town.finish()
    assert_saved_once(ann, bob)
    referee, records = ann.live.game.referee, [home.saved_games[0] for home in (ann, bob)]
    assert [player.form for player in records[0].players.values()] == [0.2, 0.8]
    steps = [step for step, entry in enumerate(records[0].entries) if entry.ruling]
    hers, his = ([position_at(record, referee, step) for step in steps] for record in records)
    assert hers == his
    chances = position_chances(referee, hers[-2], 0), position_chances(referee, his[-2], 1)
    assert chances[0].percentages() == chances[1].percentages()[::-1]
