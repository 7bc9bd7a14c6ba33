"""What it means for homes to have the same game."""

from msgspec.structs import replace


def common_part(record):
    """A record without what is rightly its own home's: who is elsewhere, and a person's id."""
    players = {seat: replace(player, elsewhere=False, person="") for seat, player in record.players.items()}
    return replace(record, players=players, seed=0)


def assert_same_game(*homes):
    first, *others = (common_part(home.record) for home in homes)
    assert others == [first] * len(others)


def assert_saved_once(*homes):
    """Each home has one file for each game of its meeting, which holds the same as the others' do."""
    expected = [common_part(live.game.record) for live in homes[0].meeting.games]
    for home in homes:
        saved = {record.id: common_part(record) for record in home.saved_games}
        assert len(home.saved_games) == len(expected)
        assert saved == {record.id: record for record in expected}
