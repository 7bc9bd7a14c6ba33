"""Who is given a seat, and who may watch."""

import pytest

from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, Refused
from crokinole.play.record import Player
from distance.agreement import assert_same_game, assert_saved_once, common_part
from distance.homes import FRIEND, short_game
from rules.builders import registry


def callers_of(host):
    return [caller.name for caller in host.meeting.lobby.callers]


def test_nothing_begins_until_the_host_admits_a_caller_by_name(town):
    ann, bob = town.home(), town.home()
    bob.join(ann.host())
    assert (ann.meeting.phase, bob.meeting.phase) == ("waiting", "looking")
    town.settle()
    assert (callers_of(ann), bob.meeting.lobby.host_name) == (["Bob"], "Ann")
    assert (bob.meeting.phase, bob.meeting.lobby.is_admitted, bob.live) == ("waiting", False, None)
    assert bob.meeting.lobby.plan.preset == short_game()
    assert [home.under_way[0].status for home in (ann, bob)] == ["inviting", "asking"]
    with pytest.raises(Refused, match="Only the host"):
        bob.meeting.lobby.admit(ann.meeting.lobby.callers[0])
    ann.meeting.lobby.admit(ann.meeting.lobby.callers[0])
    town.settle()
    for home, elsewhere in ((ann, "Bob"), (bob, "Ann")):
        players = home.record.players
        assert {seat: player.name for seat, player in players.items()} == {"south": "Ann", "north": "Bob"}
        assert [player.name for player in players.values() if player.elsewhere] == [elsewhere]


def test_one_who_is_turned_away_or_comes_too_late_is_told_so(town):
    ann, bob, cleo, dev = (town.home() for _ in range(4))
    bob.join(ann.host())
    town.settle()
    ann.meeting.lobby.turn_away(ann.meeting.lobby.callers[0])
    town.admit(ann, cleo)
    dev.join(ann.code)
    town.settle()
    assert (bob.meeting.phase, bob.meeting.reason) == ("refused", "Ann has not given you a seat.")
    assert (dev.meeting.phase, dev.meeting.reason) == ("refused", "Every seat is taken.")
    assert (bob.live, dev.live, callers_of(ann)) == (None, None, [])
    assert bob.under_way == dev.under_way == []  # as a program that is killed now would leave them
    bob.close()
    assert not list((bob.folder / "meetings").iterdir())


@pytest.mark.slow
def test_two_people_in_one_home_sit_as_partners_against_a_person_and_a_computer(town):
    ann, bob = town.home(), town.home()
    ann.host(short_game(), [Player(name="Ann"), FRIEND, Player("novice"), FRIEND])
    town.admit(ann, bob, [Player(name="Bob"), Player(name="Bea")])
    town.finish()
    assert [player.name for player in ann.record.players.values()] == ["Ann", "Bob", "", "Bea"]
    assert len({bob.record.start.seats[seat] for seat in bob.record.people_here}) == 1
    assert_saved_once(ann, bob)


@pytest.mark.slow
def test_two_people_are_refused_one_seat_and_are_callers_only_while_there_is_room(town):
    ann, bob, cleo = town.home(), town.home(), town.home()
    ann.host(short_game(), [Player(name="Ann"), FRIEND, FRIEND, Player("novice")])
    bob.join(ann.code, [Player(name="Bob"), Player(name="Bea")])
    cleo.join(ann.code)
    town.settle()
    lobby = ann.meeting.lobby
    pair, single = sorted(lobby.callers, key=lambda caller: caller.name)
    lobby.admit(single)
    with pytest.raises(Refused, match="not enough free seats"):
        lobby.admit(pair)
    town.settle()
    assert (bob.meeting.reason, callers_of(ann)) == ("There are not enough free seats.", [])
    cleo.leave()
    town.settle()
    assert (callers_of(ann), bob.under_way[0].status) == (["Bob and Bea"], "asking")


@pytest.mark.slow
def test_two_computers_of_one_level_are_told_apart(town):
    ann, bob = town.home(), town.home(registry=lambda: plugins)
    plugins = PluginRegistry([])
    bob.join(ann.host(short_game(discs=8), [Player("novice"), FRIEND]), [Player("novice")])
    town.settle()
    (caller,) = ann.meeting.lobby.callers
    assert caller.mismatches[0].text.startswith("The other Pip ")
    plugins = registry()
    town.settle()
    ann.meeting.lobby.admit(ann.meeting.lobby.callers[0])
    town.run_until(lambda: bob.meeting.phase == "playing")
    bob.leave()
    town.settle()
    assert (ann.meeting.reason, ann.under_way[0].names) == ("Clover has left this game.", ("Clover",))


@pytest.mark.slow
def test_the_seat_of_one_who_leaves_before_the_game_is_open_again(town):
    ann, bob, cleo, dev = (town.home() for _ in range(4))
    ann.host(short_game(), [Player(name="Ann"), FRIEND, FRIEND, Player("novice")])
    town.admit(ann, bob)
    town.settle()
    bob.leave()
    town.settle()
    assert len(ann.meeting.lobby.open_seats) == 2
    town.admit(ann, cleo)
    town.admit(ann, dev)
    town.finish()
    assert_saved_once(ann, cleo, dev)


@pytest.mark.slow
def test_a_guest_hears_that_the_host_has_called_the_game_off(town):
    ann, bob = town.home(), town.home()
    ann.host()
    town.settle()
    ann.leave()
    bob.join(ann.code)
    town.settle()
    assert (bob.meeting.reason, ann.under_way) == ("Ann has called this game off.", [])
    bob.kill()
    assert bob.under_way == []


@pytest.mark.parametrize("players", [[FRIEND, FRIEND], [Player(), Player()]])
def test_a_game_needs_a_seat_here_and_one_elsewhere(town, players):
    with pytest.raises(BadInput, match="needs a seat for a friend"):
        town.home().host(players=players)
    assert not town.network.carriers


@pytest.mark.slow
@pytest.mark.parametrize("allows_watchers", [False, True])
def test_one_who_chooses_to_watch_just_as_the_game_begins_with_them_still_plays(town, allows_watchers):
    ann, bob = town.home(), town.home()
    ann.host(allows_watchers=allows_watchers)
    town.admit(ann, bob)
    bob.meeting.lobby.watch_instead()
    town.finish()
    assert_saved_once(ann, bob)


@pytest.mark.slow
def test_a_watcher_sees_the_game_once_allowed_and_keeps_it_apart_from_their_own(town):
    ann, bob = town.start_game()
    town.play(2)
    (cleo := town.home()).join(ann.code, players=[])
    town.settle()
    assert (cleo.meeting.reason, cleo.live) == ("Ann has not allowed anybody to watch.", None)
    ann.meeting.lobby.allow_watchers(True)
    town.settle()
    assert_same_game(ann, bob, cleo)
    assert (ann.meeting.lobby.watchers, cleo.live.local_seats) == (1, [])
    assert not cleo.meeting.offers.can_make("undo")
    with pytest.raises(Refused):
        cleo.meeting.offers.resign()
    town.finish()
    assert not cleo.saved_games
    assert [record.entries for record in cleo.friends_games] == [common_part(ann.record).entries]


@pytest.mark.slow
def test_a_watcher_who_has_left_can_watch_again_with_the_code(town):
    ann, bob = town.start_game(allows_watchers=True)
    (cleo := town.home()).join(ann.code, players=[])
    town.play(1)
    cleo.leave()
    town.play(1)
    cleo.join(ann.code, players=[])
    town.settle()
    assert cleo.meeting.phase == "playing"
    assert_same_game(ann, bob, cleo)


@pytest.mark.slow
def test_a_watcher_who_catches_up_with_a_game_that_was_left_keeps_one_copy(town):
    ann, bob = town.start_game(short_game(discs=8), allows_watchers=True)
    town.play(12)
    bob.leave()
    (cleo := town.home()).join(ann.code, players=[])
    town.settle(10)
    assert [len(record.entries) for record in cleo.friends_games] == [12]


@pytest.mark.slow
@pytest.mark.parametrize("fate", ["killed", "stuck"])
def test_a_watcher_who_falls_behind_holds_back_nobody_and_costs_little(town, fate):
    ann, bob = town.start_game(short_game(discs=8), allows_watchers=True)
    plugins = PluginRegistry([]) if fate == "stuck" else registry()
    (cleo := town.home(registry=lambda: plugins)).join(ann.code, players=[])
    town.settle()
    if fate == "killed":
        cleo.kill()
    town.play(12)
    town.settle(20)
    assert_same_game(ann, bob)
    assert (ann.meeting.can_close, bob.meeting.can_close) == (True, True)
    town.network.sent.clear()
    town.settle(60)
    assert sum(len(sent.data) for sent in town.network.sent) < 10_000
