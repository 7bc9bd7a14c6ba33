"""Homes that disagree, and files that cannot be written or read."""

import json
import shutil

import pytest
from msgspec.structs import replace

from crokinole.catalogue.registry import PluginRegistry
from crokinole.distance import bulletins
from crokinole.distance.meeting_files import unreadable_meetings
from crokinole.distance.opening import resume_meeting
from crokinole.errors import BadInput
from crokinole.play.record import Player
from crokinole.storage.records import entry_from_json
from distance.agreement import assert_same_game, assert_saved_once
from distance.forging import Forger, item_of, next_step
from distance.homes import FRIEND, preset_of, short_game
from rules.builders import registry

pytestmark = pytest.mark.slow


def test_a_step_that_the_rules_here_judge_otherwise_stops_the_game_and_both_records_are_kept(town):
    homes = town.start_game()
    town.play(1)
    mover, other = town.mover_and_other()
    entry = entry_from_json(bytes(next_step(mover, town.luck).entry))
    wrong = replace(entry, state=replace(entry.state, head_start=(1, 0)))
    forger = Forger.in_place_of(town, mover)
    forger.send(items=(forger.signed(item_of(wrong), homes.index(mover)),))
    town.settle()
    assert other.meeting.phase == "stopped"
    assert other.meeting.reason.endswith("The rules here give that move another result.")
    assert [len(record.entries) for record in other.saved_games + other.friends_games] == [1, 2]
    assert other.friends_games[0].state.score == (1, 0)
    mover.reopen()
    town.settle()
    assert "disagree" in mover.meeting.reason
    assert (mover.is_to_move, len(mover.saved_games)) == (False, 1)


def test_the_words_of_a_refused_step_are_not_kept_with_it(town):
    homes = town.start_game()
    mover, other = town.mover_and_other()
    entry, chat = entry_from_json(bytes(next_step(mover, town.luck).entry)), "Where do you live?"
    wrong = replace(entry, asked=replace(entry.asked, must=chat), ruling=replace(entry.ruling, reason=chat))
    forger = Forger.in_place_of(town, mover)
    forger.send(items=(forger.signed(item_of(wrong), homes.index(mover)),))
    town.settle()
    (kept,) = other.friends_games
    assert kept.state == entry.state
    assert chat not in repr(kept) + other.meeting.reason


def put_back_an_older_file(town):
    """Return a home that has forgotten a shot of its own, and the other home, which has that shot."""
    town.start_game(short_game(discs=4))
    town.play(2)
    mover, other = town.mover_and_other()
    older = mover.meeting_file.read_bytes()
    town.play(1)
    mover.close()
    town.settle()
    mover.meeting_file.write_bytes(older)
    return mover, other


def test_a_forked_log_stops_the_game_and_each_home_keeps_its_own_record(town):
    mover, other = put_back_an_older_file(town)
    mover.reopen()
    mover.carrier.is_offline = True
    town.tick()
    mover.move()
    mover.carrier.is_offline = False
    town.settle(60)
    assert [(home.meeting.phase, home.is_to_move) for home in town.homes] == [("stopped", False)] * 2
    (ours,), (theirs,) = mover.saved_games, other.saved_games
    assert ours.entries[:2] == theirs.entries[:2]
    assert ours.entries[2] != theirs.entries[2]


def test_a_home_that_is_put_back_from_a_backup_waits_for_its_own_lost_steps(town):
    mover, other = put_back_an_older_file(town)
    other.close()
    mover.reopen()
    town.settle()
    assert not mover.is_to_move
    other.reopen()
    town.finish()
    assert_saved_once(mover, other)


def test_every_step_of_a_friend_who_has_left_is_taken_before_the_game_stops(town):
    ann, bob = town.home(), town.home()
    ann.host(short_game("discs_by_side=12,1"), [Player(name="Ann"), FRIEND])
    town.admit(ann, bob)
    town.play(2)
    bob.close()
    town.play(9)
    ann.leave()
    bob.reopen()
    town.settle()
    assert bob.meeting.reason == "Ann has left this game."
    assert [len(record.entries) for record in ann.saved_games + bob.saved_games] == [11, 11]


def test_a_game_that_a_friend_ended_before_leaving_is_over_here_too_though_its_end_comes_late(town):
    ann, bob = town.home(), town.home()
    ann.host(short_game("discs_by_side=12,1"), [Player(name="Ann"), FRIEND])
    town.admit(ann, bob)
    town.play(2)
    bob.close()
    town.finish()
    ann.leave()
    bob.reopen()
    while not bob.live.step > 2:
        town.tick()
    bob.close()
    bob.reopen()
    town.settle()
    assert (bob.meeting.phase, bob.live.fault) == ("playing", None)
    assert [record.entries for record in bob.saved_games] == [ann.saved_games[0].entries]


def test_a_step_that_cannot_be_saved_is_not_sent_until_it_can_be(town):
    town.start_game()
    mover, other = town.mover_and_other()
    town.settle()
    mover.meeting_file.unlink()
    mover.meeting_file.mkdir()
    mover.move()
    town.network.sent.clear()
    town.settle(30)
    assert len({sent.slot for sent in town.network.sent}) == 1
    assert (other.live.step, len(mover.warnings), mover.meeting.can_close) == (0, 1, False)
    assert mover.warnings[0].startswith("The game waits until it can be saved.")
    mover.meeting_file.rmdir()
    town.finish()
    assert_saved_once(mover, other)


def test_a_game_whose_record_cannot_be_written_stays_on_the_list(town):
    ann, bob = town.home(), town.home()
    ann.host(short_game(discs=1), [Player("novice"), FRIEND])
    (ann.folder / "games").write_text("in the way")
    town.admit(ann, bob)
    bob.plays_on = True
    town.settle(20)
    ann.leave()
    assert (len(ann.warnings), len(ann.under_way)) == (1, 1)
    (ann.folder / "games").unlink()
    ann.reopen()
    assert (len(ann.saved_games), ann.under_way) == (1, [])


def test_a_second_copy_of_the_game_in_one_home_is_refused(town):
    ann, _ = town.start_game()
    with ann.at_home(), pytest.raises(BadInput, match="already open"):
        resume_meeting(ann.code, ann.equipment)
    assert len(town.network.carriers) == 2


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b"\xff" * 99, b'{"format": 1}', b'{"format": 99}'])
def test_a_damaged_file_is_named_and_left_alone_and_other_games_go_on(town, damage):
    ann, bob = town.start_game()
    damaged = ann.meeting_file.with_stem("0" * 13)
    damaged.write_bytes(damage)
    with ann.at_home():
        assert [str(damaged) in reason for reason in unreadable_meetings()] == [True]
        with pytest.raises(BadInput, match=damaged.name):
            resume_meeting(damaged.stem, ann.equipment)
    assert [summary.code for summary in ann.under_way] == [ann.code]
    town.play(1)
    assert_same_game(ann, bob)
    assert damaged.read_bytes() == damage


def test_a_damaged_log_does_not_cut_short_a_record_that_was_whole(town):
    ann, _ = town.start_game()
    town.finish()
    whole = ann.saved_games
    ann.close()
    document = json.loads(ann.meeting_file.read_bytes())
    document["log"][4][2] = "A" * 100
    ann.meeting_file.write_text(json.dumps(document))
    ann.reopen()
    assert ann.meeting.phase == "stopped"
    ann.leave()
    assert ann.saved_games == whole


def test_a_spare_copy_of_a_meetings_file_is_not_listed(town):
    ann, _ = town.start_game()
    shutil.copy(ann.meeting_file, ann.meeting_file.with_stem(f"{ann.code} (conflicted copy)"))
    assert len(ann.under_way) == 1


def test_a_game_waits_for_a_missing_plugin_and_then_goes_on(town):
    installed = [registry()]
    ann, bob = town.home(), town.home(registry=lambda: installed[-1])
    ann.host(preset_of("zombies", "nights=1", "waves=1"))
    town.admit(ann, bob)
    town.play(1)
    bob.close()
    installed.append(PluginRegistry([]))
    bob.reopen()
    town.settle()
    assert [(home.meeting.phase, home.is_to_move) for home in (ann, bob)] == [("mismatch", False)] * 2
    assert bob.meeting.mismatches[0].is_mine
    installed.pop()
    town.finish()
    assert_saved_once(ann, bob)


def test_a_game_that_is_left_while_its_plugin_is_missing_is_still_kept(town):
    installed = [registry()]
    ann, bob = town.home(), town.home(registry=lambda: installed[-1])
    ann.host(short_game(discs=4))
    town.admit(ann, bob)
    town.play(3)
    ann.meeting.offers.make("undo")
    town.settle()
    bob.meeting.offers.answer(True)
    town.settle()
    town.play(1)
    played = bob.record
    bob.close()
    installed.append(PluginRegistry([]))
    bob.reopen()
    bob.leave()
    (kept,) = bob.saved_games
    assert (kept.id, kept.entries, kept.helped, kept.over) == (played.id, played.entries, True, None)


def test_a_caller_with_another_protocol_is_named_and_cannot_be_admitted(town, monkeypatch):
    ann = town.home()
    stranger = Forger.stranger(town, ann.host())
    town.settle()
    with monkeypatch.context() as newer:
        newer.setattr(bulletins, "PROTOCOL", bulletins.PROTOCOL + 1)
        stranger.send()
    town.settle()
    (caller,) = ann.meeting.lobby.callers
    assert (caller.name, [mismatch.is_mine for mismatch in caller.mismatches]) == ("Mallory", [True])
