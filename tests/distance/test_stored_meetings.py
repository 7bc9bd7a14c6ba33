"""Meetings that were stored in each format open whole, and can be played to their end."""

import shutil
from pathlib import Path

from crokinole.distance.meeting_files import meetings_under_way
from distance.agreement import assert_same_game

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_meeting_of_format_1_goes_on_where_it_stood(town):
    """Bob resigned a game after two shots. Three shots into the rematch, Ann asked for the coach."""
    ann, bob = homes = town.home(), town.home()
    for home, friend in ((ann, "Bob"), (bob, "Ann")):
        shutil.copytree(FIXTURES / "meetings-1" / home.name, home.folder, dirs_exist_ok=True)
        with home.at_home():
            (summary,) = meetings_under_way()
        assert summary.names == (friend,)
        home.code = summary.code
        home.reopen()
        (first,) = home.saved_games
        assert (len(first.entries), first.resigned, first.over.winner) == (2, "north", 0)
        assert [player.name for player in first.players.values() if player.elsewhere] == [friend]
    town.settle()
    assert [[live.step for live in home.meeting.games] for home in homes] == [[2, 3], [2, 3]]
    assert (bob.meeting.offers.asked.kind, bob.meeting.offers.asked.name) == ("coach", "Ann")
    town.finish()
    assert_same_game(ann, bob)
    assert [len(home.saved_games) for home in homes] == [2, 2]
