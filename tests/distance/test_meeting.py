"""A game between homes: its steps, who is there, phrases, and its end."""

import pytest

from crokinole.distance.carrier import MAX_MESSAGE_BYTES
from crokinole.distance.phrases import PHRASES
from distance.agreement import assert_same_game, assert_saved_once
from distance.homes import Town, preset_of, quick_move, short_game
from distance.network import DAY, Network


def visit(town, home, seconds=8):
    """Open the game for a while, make any moves that are due, and close it again."""
    home.reopen()
    home.plays_on = True
    town.settle(seconds)
    assert home.meeting.can_close
    home.close()


def test_a_whole_game_is_the_same_ordinary_record_in_each_home(town):
    ann, bob = town.start_game()
    town.play(3)
    assert_same_game(ann, bob)
    assert (len(ann.record.entries), ann.saved_games) == (3, [])
    assert all(entry.outcome.motion.tracks for entry in bob.record.entries)
    assert {home.under_way[0].status for home in (ann, bob)} == {"your-turn", "their-turn"}
    assert town.mover().under_way[0].status == "your-turn"
    town.finish()
    assert_saved_once(ann, bob)
    assert [home.saved_games[0].people_here for home in (ann, bob)] == [["south"], ["north"]]
    assert (ann.under_way, bob.under_way) == ([], [])
    ann.close()
    bob.close()
    assert not town.network.relay.kept


@pytest.mark.slow
def test_two_homes_that_are_never_online_together_finish_a_game(town):
    ann, bob = town.home(), town.home()
    ann.host()
    town.settle()
    ann.close()
    bob.join(ann.code)
    town.settle()
    bob.close()
    ann.reopen()
    town.settle()
    assert not ann.meeting.lobby.callers[0].is_there
    ann.meeting.lobby.admit(ann.meeting.lobby.callers[0])
    ann.close()
    for home in [bob, ann] * 4:
        town.network.advance(13 * DAY)
        visit(town, home)
    assert ann.saved_games[0].over
    assert ann.saved_games[0].entries == bob.saved_games[0].entries
    assert (ann.under_way, bob.under_way) == ([], [])


@pytest.mark.slow
@pytest.mark.parametrize("loss", ["wiped", "expired"])
def test_a_step_that_the_relay_has_lost_is_sent_again_on_the_next_visit(town, loss):
    homes = town.start_game()
    mover = town.mover()
    (other,) = set(homes) - {mover}
    other.close()
    town.play(1)
    mover.close()
    town.network.relay.wipe() if loss == "wiped" else town.network.advance(15 * DAY)
    visit(town, other)
    assert other.under_way[0].status == "their-turn"
    visit(town, mover)
    other.reopen()
    town.settle()
    assert other.live.step == 2


@pytest.mark.slow
def test_what_was_missed_is_still_to_be_shown_after_a_look_at_the_news(town):
    homes = town.start_game()
    mover = town.mover()
    (other,) = set(homes) - {mover}
    other.close()
    town.play(1)
    other.reopen()
    other.meeting.attending = False
    with other.at_home() as meeting:
        for _ in range(8):
            town.network.advance(0.25)
            meeting.tick(0.25)
    other.close()
    assert (other.under_way[0].status, other.under_way[0].unseen) == ("your-turn", 1)
    other.reopen()
    assert other.live.unshown == mover.record.entries


@pytest.mark.slow
def test_a_backlog_larger_than_one_message_arrives_in_parts(town):
    ann, bob = town.start_game(preset_of("tournament", "rounds=3"), allows_watchers=True)
    town.play(50)
    town.network.sent.clear()
    (cleo := town.home()).join(ann.code, players=[])
    town.settle(20)
    assert_same_game(ann, bob, cleo)
    sizes = [len(sent.data) for sent in town.network.sent]
    assert sum(len(item.body) for item in cleo.saved_meeting.log) > MAX_MESSAGE_BYTES
    assert 0.9 * MAX_MESSAGE_BYTES < max(sizes) <= MAX_MESSAGE_BYTES


@pytest.mark.slow
def test_a_home_that_is_away_gets_everybodys_steps_from_whoever_is_there(town):
    ann, bob, cleo = town.start_game(preset_of("cutthroat"), homes=3)
    first = town.mover()
    town.play(3)
    second, third = sorted(
        {ann, bob, cleo} - {first},
        key=lambda home: home.record.entries[1].outcome.seat not in home.live.local_seats,
    )
    third.close()
    town.play(2)
    first.close()
    town.network.relay.wipe()
    third.reopen()
    town.settle()
    assert third.live.step == 5
    assert_same_game(second, third)


@pytest.mark.slow
def test_a_game_goes_on_through_either_of_two_relays_and_through_a_new_one(tmp_path):
    network = Network(relays=3)
    first, second, spare = network.relays.values()
    network.addresses.remove(spare.address)
    with Town(tmp_path, network) as town:
        ann, bob = town.start_game()
        first.kill()
        town.play(1)
        assert [status.state for status in ann.meeting.relay_statuses] == ["down", "up"]
        second.kill()
        town.play(1)
        assert {ann.live.step, bob.live.step} == {1, 2}
        assert (ann.meeting.is_there("north"), ann.meeting.can_close) == (False, False)
        for home in (ann, bob):
            home.meeting.use_relays([spare.address])
        town.finish()
        assert_saved_once(ann, bob)
        ann.close()
        ann.reopen()
        assert ann.meeting.relays == (spare.address,)


@pytest.mark.slow
@pytest.mark.parametrize("going", ["close", "kill"])
def test_each_home_knows_whether_the_other_is_there(town, going):
    ann, bob = town.start_game()
    for _ in range(12):
        town.settle(10)
        assert (ann.meeting.is_there("north"), bob.meeting.is_there("south")) == (True, True)
    getattr(bob, going)()
    town.settle(1)
    assert (ann.meeting.is_there("north"), ann.meeting.is_there("south")) == (False, True)
    ann.close()
    ann.reopen()
    town.settle()
    assert not ann.meeting.is_there("north"), "a message that the relay kept is no sign of life"
    bob.reopen()
    bob.meeting.attending = False
    town.settle()
    assert not ann.meeting.is_there("north")
    bob.meeting.attending = True
    town.settle()
    assert (ann.meeting.is_there("north"), bob.meeting.is_there("south")) == (True, True)


@pytest.mark.slow
def test_a_home_is_soon_there_again_after_the_late_farewell_of_a_lost_connection(town):
    ann, bob = town.start_game()
    town.settle()
    topic, slot, farewell, _ = bob.carrier.mailbox
    town.network.relay.publish(topic, slot, farewell, keep=False)
    town.settle(2)
    assert ann.meeting.is_there("north")


@pytest.mark.slow
def test_a_home_that_falls_silent_with_no_farewell_is_away_within_a_minute(town):
    ann, bob = town.start_game()
    town.homes.remove(bob)
    town.settle(60)
    town.homes.append(bob)
    assert not ann.meeting.is_there("north")


@pytest.mark.slow
def test_a_phrase_is_shown_once_whatever_is_sent_again(town):
    ann, bob = town.start_game()
    bob.meeting.say(0)
    town.settle()
    assert ann.meeting.take_news() == bob.meeting.take_news() == [("phrase", "north", "Nice shot!")]
    for sent in list(town.network.sent):
        town.network.relay.publish(sent.topic, sent.slot, sent.data)
    town.settle()
    assert not ann.meeting.take_news()
    for home in (ann, bob):
        home.kill()
        home.reopen()
    town.settle()
    assert not ann.meeting.take_news()
    ann.close()
    bob.meeting.say(len(PHRASES) - 1)
    town.settle()
    ann.reopen()
    town.settle()
    assert ann.meeting.take_news() == [("phrase", "north", "Good game!")]


@pytest.mark.slow
def test_leaving_stops_the_game_and_every_home_keeps_what_was_played(town):
    ann, bob = town.start_game()
    town.play(2)
    bob.leave()
    town.settle()
    assert (ann.meeting.phase, ann.meeting.reason) == ("stopped", "Bob has left this game.")
    assert not ann.is_to_move
    assert [(len(record.entries), record.over) for record in ann.saved_games + bob.saved_games] == [
        (2, None)
    ] * 2
    assert (ann.under_way[0].status, bob.under_way) == ("stopped", [])
    town.network.relay.wipe()
    ann.close()
    ann.reopen()
    assert ann.meeting.reason == "Bob has left this game."


@pytest.mark.slow
@pytest.mark.parametrize("point", range(4))
def test_a_kill_while_leaving_does_not_lose_what_was_played(town, point):
    ann, _ = town.start_game()
    town.play(2)
    ann.dies_in = point
    ann.leave()
    assert ann.saved_games or ann.under_way


@pytest.mark.slow
def test_the_sides_of_a_match_start_by_turns_and_each_game_is_saved(town):
    ann, bob = town.start_game(short_game("tie_break=extra-rounds", discs=1), best_of=3)
    while not ann.meeting.is_over:
        town.finish()
        for home in (ann, bob):
            home.meeting.go_to_next_game()
    records = [live.game.record for live in bob.meeting.games]
    winners, starters = [record.over.winner for record in records], [record.start.turn for record in records]
    assert winners.count(winners[-1]) == 2
    assert starters[1] != starters[0] == starters[::2][-1]
    assert [result.winner for result in records[-1].match.earlier] == winners[:-1]
    assert len({record.match.id for record in records}) == 1
    assert_saved_once(ann, bob)


@pytest.mark.slow
def test_a_shot_whose_time_runs_out_is_forfeited_in_both_homes(town):
    ann, bob = town.start_game(short_game("shot-clock.shot_seconds=5", modifiers=("shot-clock",)))
    mover = town.mover()
    town.settle(20)
    assert mover.live.step == 0, "the clock waits until the player is at the table"
    mover.live.start_clock(quick_move(mover.live.game, mover.live.seat, town.luck))
    town.settle(8)
    assert [entry.outcome.forfeited for entry in ann.record.entries] == [True]
    assert_same_game(ann, bob)
