import os
import signal
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.files.folders import games_folder
from crokinole.files.locks import locked
from crokinole.play.record import Fork, Player
from crokinole.play.shooting import Flick
from crokinole.shots import Shot
from crokinole.storage import records
from crokinole.storage.games import GameFile, load_game
from crokinole.storage.history import past_games, unfinished_game
from crokinole.storage.records import read_record, record_line


def first(steps, record):
    return replace(record, entries=record.entries[:steps], over=None)


def states(record):
    return [entry.state for entry in record.entries]


def on_disk():
    return [read_record(game.path) for game in past_games()]


def saved(record):
    file = GameFile()
    assert file.save(record) == ""
    return file


def shoot(game, speed):
    game.play(Flick(game.step.picks[0], Shot(speed=speed, along=30)))
    return game.record


def test_nothing_is_written_before_the_first_shot(played, home):
    record = played("zombies", ["nights=1"], seats=1)
    assert record.entries[0].outcome.label == "incoming"
    file = saved(first(1, record))
    assert not home.exists()
    assert (past_games(), unfinished_game()) == ([], None)
    file.save(first(2, record))
    assert unfinished_game().path == file.path


def test_every_step_and_every_undo_is_saved_in_one_file(played, registry):
    record, file = played(), GameFile()
    for steps in (1, 2, 3, 6, 2, 0, 4):
        assert file.save(first(steps, record)) == ""
        assert [states(it) for it in on_disk()] == [states(record)[:steps]]
    file.save(record)
    assert load_game(file.path, registry).step == record.over


def test_a_saved_game_is_exactly_the_one_that_was_played(played):
    record = played()
    assert all(entry.outcome.motion.tracks for entry in record.entries if entry.ruling)
    assert read_record(saved(record).path) == record


def test_a_continued_game_goes_on_as_if_never_stopped_in_the_same_file(played, registry):
    record = played()
    path = saved(first(2, record)).path
    game, file = load_game(path, registry), GameFile(path)
    entry = game.play(Flick(game.step.picks[0], record.entries[2].outcome.shot))
    assert entry == record.entries[2]
    file.save(game.record)
    assert [len(it.entries) for it in on_disk()] == [3]


def test_an_undo_straight_after_continue_stays_in_the_same_file(played, registry):
    path = saved(first(3, played())).path
    game = load_game(path, registry)
    game.rewind(1)
    GameFile(path).save(game.record)
    assert [len(it.entries) for it in on_disk()] == [1]


@pytest.mark.parametrize("opened_late", [False, True])
def test_two_copies_continuing_one_game_keep_both_lines_of_play(played, registry, opened_late):
    path = saved(first(1, played())).path
    one, other = load_game(path, registry), load_game(path, registry)
    one_file, other_file = GameFile(path), GameFile(path)
    one_file.save(shoot(one, 0.8))
    other_file = GameFile(path) if opened_late else other_file
    other_file.save(shoot(other, 2.0))
    assert sorted(it.entries[1].outcome.shot.speed for it in on_disk()) == [0.8, 2.0]
    other_file.save(shoot(other, 2.1))
    one_file.save(shoot(one, 0.9))
    kept, moved = sorted(on_disk(), key=lambda it: it.entries[2].outcome.shot.speed)
    assert [it.entries[2].outcome.shot.speed for it in (kept, moved)] == [0.9, 2.1]
    assert (kept.id, kept.forked_from) == (one.record.id, None)
    assert moved.forked_from == Fork(kept.id, 1)
    assert moved.id != kept.id


def test_playing_on_from_the_middle_of_a_finished_game_keeps_that_game(played, registry):
    record = played()
    path = saved(record).path
    game = load_game(path, registry)
    game.rewind(1)
    GameFile(path).save(game.record)
    assert sorted(len(it.entries) for it in on_disk()) == [1, len(record.entries)]


@pytest.mark.parametrize("copies", [0, 1, 2])
def test_a_file_that_is_not_an_autosave_is_never_overwritten(played, tmp_path, copies):
    record, path = first(2, played()), tmp_path / "mine.jsonl"
    path.write_bytes(text := record_line(record) * copies or b"my notes")
    assert GameFile(path).save(record) == ""
    assert path.read_bytes() == text
    assert len(on_disk()) == 1


def test_a_full_disk_warns_keeps_the_last_save_and_is_tried_again(played, full_disk):
    record = played()
    file = saved(first(2, record))
    with full_disk():
        warning = file.save(record)
    assert "could not be saved" in warning
    assert [len(it.entries) for it in on_disk()] == [2]
    assert file.save(record) == ""
    assert [states(it) for it in on_disk()] == [states(record)]


def test_a_read_only_folder_warns_and_is_tried_again(played, read_only):
    record, file = played(), GameFile()
    with read_only():
        warning, listed = file.save(record), past_games()
    assert "Permission denied" in warning
    assert listed == []
    assert file.save(record) == ""
    assert [states(it) for it in on_disk()] == [states(record)]


def test_a_stopped_copy_that_holds_the_lock_does_not_hang_the_game(played, monkeypatch):
    monkeypatch.setattr("crokinole.files.locks._LOCK_TIMEOUT", 0.01)
    record, file = played(), GameFile()
    with locked(games_folder()):
        assert "another copy" in file.save(record)
    assert file.save(record) == ""


KILLED_IN_MID_SAVE = """
import os, sys, time
from pathlib import Path
from msgspec.structs import replace
from crokinole.storage.games import GameFile
from crokinole.storage.records import read_record, read_records

def stall(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    print("half written", flush=True)
    time.sleep(60)

record, file = read_record(Path(sys.argv[1])), GameFile()
for steps in range(1, 9):
    if steps == 8:
        os.fsync = stall
    file.save(replace(record, entries=record.entries[:steps], over=None))
"""


def test_a_kill_in_mid_save_loses_only_the_step_being_saved(first_format, registry):
    source = first_format / "classic.jsonl"
    with subprocess.Popen(
        [sys.executable, "-c", KILLED_IN_MID_SAVE, source], stdout=subprocess.PIPE
    ) as child:
        said = child.stdout.readline()
        child.kill()
    assert (said.strip(), child.returncode) == (b"half written", 1 if os.name == "nt" else -signal.SIGKILL)
    assert list(games_folder().glob(".writing-*"))
    (found,) = past_games()
    game = load_game(found.path, registry)
    assert states(game.record) == states(read_record(source))[:7]
    assert GameFile(found.path).save(shoot(game, 1.0)) == ""
    assert not list(games_folder().glob(".writing-*"))


def test_past_games_are_listed_newest_first_and_continue_skips_the_ended_and_the_damaged(played):
    record = played(seats=4)
    players = {
        **record.players,
        "south": Player(name="Ann"),
        "north": Player(name="Боб"),
        "east": Player("club"),
    }
    paths = [
        saved(replace(it, players=players, started=datetime.fromtimestamp(9e8 + age, UTC))).path
        for age, it in enumerate((first(1, record), first(2, record), record))
    ]
    paths += [games_folder() / "cut.json.gz", games_folder() / "newer.jsonl"]
    paths[3].write_bytes(cut := paths[2].read_bytes()[:-30])
    paths[4].write_bytes(record_line(record).replace(b'"format":3', b'"format":4'))
    for age, path in enumerate(paths):
        os.utime(path, (1e9 + age, 1e9 + age))
    newer, damaged, ended, *_ = games = past_games()
    assert [game.path for game in games] == paths[::-1]
    assert "a newer release" in newer.error
    assert "damaged" in damaged.error
    assert paths[3].read_bytes() == cut
    assert (ended.title, ended.players, ended.finished) == ("Classic", "Ann & Боб v Pip & Chip", True)
    assert ended.score == "{} – {}".format(*record.state.score)
    assert ended.when.timestamp() == 9e8 + 2  # when it was started, and not its file's date
    assert unfinished_game().path == paths[1]


def test_a_game_is_read_again_only_when_it_has_changed(played, monkeypatch):
    record, read = played(), []
    _, changing = saved(record), saved(first(1, record))
    past_games()
    monkeypatch.setattr(records, "read_record", lambda path: read.append(path) or read_record(path))
    changing.save(record)
    listed = past_games()
    assert [game.finished for game in listed] == [True, True]
    assert read == [changing.path]
    (games_folder() / ".index").write_text("{")
    assert past_games() == listed


def test_a_game_whose_plugin_or_computer_is_missing_says_so(played, registry):
    record = first(1, played(modifiers=["one-cheek"]))
    without = PluginRegistry(plugin for plugin in registry.plugins if plugin.name != "one-cheek")
    with pytest.raises(BadInput, match=r"cannot be played here.*the plugin one-cheek"):
        load_game(saved(record).path, without)
    with pytest.raises(BadInput, match="unknown computer level 'wizard'"):
        load_game(
            saved(replace(record, players={**record.players, "north": Player("wizard")})).path, registry
        )
