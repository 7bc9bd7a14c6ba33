"""A bot plays in its own home, so nobody else needs its plugin."""

from catalogue.kit import registry_with
from crokinole.play.bots import bot_player
from distance.homes import Town

BOT = """
import crokinole as ck

@ck.hookimpl
def crokinole_bots():
    return [ck.Bot(api=1, name="dot", title="Dot", games=({game!r},), shoot=lambda turn: turn.ideas()[0])]
"""


def host_and_bot(town, game):
    registry = registry_with(BOT.format(game=game))
    ann, bob = town.home(), town.home(registry=lambda: registry)
    bob.join(ann.host(), [bot_player("dot", registry)])
    town.settle()
    return ann, bob


def test_a_bot_is_seated_by_a_host_who_lacks_its_plugin(tmp_path):
    with Town(tmp_path) as town:
        ann, _ = host_and_bot(town, "tournament")
        (caller,) = ann.meeting.lobby.callers
        assert (caller.name, caller.mismatches) == ("Dot", ())
        with ann.at_home() as meeting:
            meeting.lobby.admit(caller)
        town.finish()
        assert ann.record.players["north"].bot.title == "Dot"


def test_a_bot_that_does_not_play_the_hosts_game_asks_for_no_seat(tmp_path):
    with Town(tmp_path) as town:
        ann, bob = host_and_bot(town, "classic")
        assert (bob.meeting.phase, bob.meeting.reason) == ("refused", "The bot Dot does not play Tournament.")
        assert not ann.meeting.lobby.callers
