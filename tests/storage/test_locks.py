"""Copies take turns even in folders that have no locks, and what a killed program leaves is cleared."""

import errno
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from catalogue.kit import folder, run
from crokinole.files.folders import replacement_file, write_whole
from crokinole.files.locks import locked
from crokinole.storage.games import GameFile
from crokinole.storage.history import past_games
from crokinole.storage.progress import mark_solved, solved

# It stops in the middle of a write to the file that it is given, with that folder locked.
WRITER = """
import errno, sys, time
from pathlib import Path
if sys.argv[2] == "network":
    import fcntl
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")
    fcntl.flock = refuse
from crokinole.files.folders import replacement_file
from crokinole.files.locks import locked
with locked(Path(sys.argv[1]).parent), replacement_file(Path(sys.argv[1])):
    print("writing", flush=True)
    time.sleep(120)
"""


@contextmanager
def killed_while_writing(path, disk="local"):
    """Within this the other program is still writing, and on leaving it is killed."""
    with subprocess.Popen([sys.executable, "-c", WRITER, path, disk], stdout=subprocess.PIPE) as writer:
        try:
            assert writer.stdout.readline().strip() == b"writing"
            yield
        finally:
            writer.kill()


@pytest.fixture(params=["ENOLCK", "ENOTSUP"])
def network_folder(request, monkeypatch):
    fcntl = pytest.importorskip("fcntl", reason="Windows locks a file on any disk")

    def refuse(*_):
        raise OSError(getattr(errno, request.param), "No locks here")

    monkeypatch.setattr(fcntl, "flock", refuse)
    monkeypatch.setattr("crokinole.files.locks._LOCK_TIMEOUT", 0.2)


def leftovers(parent):
    return [*parent.rglob(".writing-*"), *parent.rglob(".unpacking-*")]


def test_a_folder_with_no_locks_is_saved_in(network_folder, home, played):
    assert GameFile().save(played()) == mark_solved("open-twenty") == ""
    assert (len(past_games()), solved(), leftovers(home)) == (1, {"open-twenty"}, [])


def test_copies_still_take_turns_there_and_a_killed_one_holds_nobody_up(network_folder, home):
    with killed_while_writing(home / "progress.json", "network"):
        assert "another copy" in mark_solved("open-twenty")
    assert mark_solved("open-twenty") == ""
    assert leftovers(home) == []


def test_a_marker_that_another_computer_left_long_ago_holds_nobody_up(network_folder, home):
    marker = folder(home, {".lock-marker": "4242\nanother-computer\n"}) / ".lock-marker"
    os.utime(marker, (time.time() - 3600,) * 2)
    with locked(home):
        assert "another-computer" not in marker.read_text()


def test_a_write_clears_what_a_kill_left_beside_it_but_not_a_draft_that_is_in_use(tmp_path):
    with killed_while_writing(tmp_path / "games.json"):
        in_use = leftovers(tmp_path)
        write_whole(tmp_path / "other.json", b"")
        assert leftovers(tmp_path) == in_use != []
    with replacement_file(tmp_path / "games.json") as file:
        write_whole(tmp_path / "other.json", b"")
        file.write(b"whole")
    assert (leftovers(tmp_path), (tmp_path / "games.json").read_bytes()) == ([], b"whole")


def test_a_users_own_folder_with_a_like_name_is_left_alone(tmp_path):
    notes = folder(tmp_path, {".writing-notes/novel.txt": "Once"}) / ".writing-notes" / "novel.txt"
    write_whole(tmp_path / "games.json", b"")
    assert notes.read_text() == "Once"


def test_any_command_clears_what_kills_left_anywhere_in_the_games_folder(home):
    places = ("", "games/", "presets/", "nights/", "exports/", "plugins/mine/")
    folder(home, {f"{place}.writing-0a1b2c3d/draft": "half" for place in places})
    folder(home, {"plugins/.unpacking-0a1b2c3d4e5f/archive/rules.py": ""})
    assert run("list").status == 0
    assert leftovers(home) == []
