"""This module lists the saved games. An index spares reading a game again until its file changes."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any, Final, Literal

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.files.codec import encode_json
from crokinole.files.folders import games_folder, write_whole
from crokinole.files.toml import read_bytes
from crokinole.messages import decode_text, encode_message
from crokinole.storage.past import (
    SUFFIX,
    PastGame,
    Stamp,
    game_to_continue,
    past_game,
    stamp,
    with_present_names,
)
from crokinole.storage.people import People

_MAX_INDEX_BYTES: Final = 100_000_000
_INDEX_NAME: Final = ".index"
_READ_FIRST: Final = 3  # changed files that are read before anything is listed
_MANY_FILES: Final = 100  # with more, a launch does not wait for the list; the index is written this often
_WAIT_SECONDS: Final = 1.0  # that a page waits for the list
_LAUNCH_DELAY: Final = 0.3  # seconds before many files are read at a launch

_Summaries = dict[str, tuple[Stamp, PastGame]]  # by the file's name


class _Index(msgspec.Struct):
    """An `_Index` is the content of games/.index. One of another format is made again, not migrated."""

    format: Literal[5]
    presets: list[Preset]  # each only once, since many games share theirs
    games: dict[str, tuple[Stamp, int, PastGame]]  # with the number of the preset


class History:
    """A `History` is the list of saved games for a window, which cannot wait, so a thread reads the files.

    The people in the listed games have the names that they had when the list was last refreshed.
    """

    def __init__(self) -> None:
        self.by_last_played: list[PastGame] = []
        self.progress: tuple[int, int] | None = None  # the files read and to be read, while there are many
        self._unpaused = threading.Event()
        self._unpaused.set()
        self._summaries: _Summaries | None = None
        self._listed, self._stopping = threading.Event(), False
        self._thread: threading.Thread | None = None

    @property
    def games(self) -> list[PastGame]:
        """Return the saved games, the last started first."""
        return sorted(self.by_last_played, key=lambda game: game.when.timestamp(), reverse=True)

    def refresh(self, launching: bool = False) -> None:
        """Start reading changed saved games in a background thread, and wait briefly for their list.

        At a launch with many saved games, do not wait at all.
        """
        in_background = launching and next(islice(_file_names(), _MANY_FILES, None), None) is not None
        self._unpaused.set()
        if self._thread is None or self._listed.is_set():
            self._stop_reading()  # if it is still reading, its list of files is out of date
            self._listed.clear()
            delay = _LAUNCH_DELAY if in_background else 0
            self._thread = threading.Thread(target=self.read, args=(delay,), daemon=True)
            self._thread.start()
        self._listed.wait(0 if in_background else _WAIT_SECONDS)

    def pause(self, paused: bool) -> None:
        """Pause or resume the background reading of saved games, which would cost frames during play."""
        if paused:
            self._unpaused.clear()
        elif not self._unpaused.is_set():
            self._unpaused.set()

    def close(self) -> None:
        """Stop the background thread that reads the saved games, and wait for it to end."""
        self._stop_reading()

    def read(self, delay: float = 0) -> None:
        """Read the saved games that have changed, and update their list and the index file that caches it.

        This runs in the calling thread, after a wait of `delay` seconds.
        """
        time.sleep(delay)
        folder, known = games_folder(), _read_index() if self._summaries is None else self._summaries
        files = sorted(((written, path) for path in _game_files() if (written := stamp(path))), reverse=True)
        self._summaries = {path.name: known[path.name] for _, path in files if path.name in known}
        changed = [
            (written, path)
            for written, path in files
            if path.name not in known or known[path.name][0] != written
        ]
        for done, (written, path) in enumerate(changed):
            if done >= _READ_FIRST:
                is_milestone = done == _READ_FIRST or done % _MANY_FILES == 0
                if is_milestone:  # first, so that no progress is shown before there is a list
                    self._publish_list(files)
                self.progress = done, len(changed)
                if is_milestone:
                    _write_index(folder, self._summaries)
                self._unpaused.wait()
                if self._stopping:
                    break
            self._summaries[path.name] = written, _read_game(path, written)
        self._publish_list(files)
        self.progress = None
        if changed or len(known) != len(self._summaries):
            _write_index(folder, self._summaries)

    def _publish_list(self, files: list[tuple[Stamp, Path]]) -> None:
        """Set the list of saved games that the window shows to those of `files` that have been read.

        Whoever is waiting for the list is then woken.
        """
        summaries = self._summaries or {}
        games = [summaries[path.name][1] for _, path in files if path.name in summaries]
        self.by_last_played = with_present_names(games, People().directory)
        self._listed.set()

    def _stop_reading(self) -> None:
        """Tell the thread to stop after the file that it is reading, and wait until it has."""
        self._stopping = True
        self._unpaused.set()
        if self._thread:
            self._thread.join()
        self._stopping = False


def past_games() -> list[PastGame]:
    """Return every saved game, the last started first, however long reading them takes."""
    history = History()
    history.read()
    return history.games


def unfinished_game(registry: PluginRegistry | None = None) -> PastGame | None:
    """Return the last played saved game that can be continued, or None if there is none."""
    history = History()
    history.read()
    return game_to_continue(history.by_last_played, registry)


def _file_names() -> Iterator[str]:
    """Yield the name of everything in the games folder, or nothing if that cannot be read."""
    with suppress(OSError), os.scandir(games_folder()) as entries:
        yield from (entry.name for entry in entries)


def _game_files() -> Iterator[Path]:
    """Yield the path of each file in the games folder that is named like a record and is not hidden."""
    folder = games_folder()
    for name in _file_names():
        if name.lower().endswith((SUFFIX, ".json", ".jsonl")) and not name.startswith("."):
            yield folder / name


def _read_game(path: Path, written: Stamp) -> PastGame:
    """Return the summary of a file's first game, or one that says why the file cannot be opened."""
    from crokinole.storage.records import read_record  # slow to import, and not needed to show the menu

    try:
        return past_game(path, read_record(path))
    except BadInput as error:
        return PastGame(path, datetime.fromtimestamp(written[0] / 1e9), path.name, error=str(error))


def _read_index() -> _Summaries:
    """Return the cached summaries of the saved games, by file name, from the index file.

    Return {} if that is missing, damaged or of another format.
    """
    folder = games_folder()

    def decode_field(kind: type, stored: Any) -> object:
        return folder / str(stored) if kind is Path else decode_text(kind, stored)

    try:
        data = read_bytes(folder / _INDEX_NAME, _MAX_INDEX_BYTES)
        index = msgspec.json.decode(data, type=_Index, dec_hook=decode_field)
        return {
            name: (written, replace(game, preset=index.presets[preset_number]))
            for name, (written, preset_number, game) in index.games.items()
            if game.when.tzinfo
        }
    except (BadInput, ValueError, IndexError, msgspec.DecodeError, RecursionError):
        return {}


def _write_index(folder: Path, summaries: _Summaries) -> None:
    """Write the saved games' summaries to the index file that caches them, ignoring any failure.

    A game that cannot be opened is left out, since another release may open it.
    """

    def encode_field(value: object) -> object:
        return value.name if isinstance(value, Path) else encode_message(value)

    index, preset_numbers = _Index(5, [], {}), dict[bytes, int]()
    for name, (written, game) in summaries.items():
        if game.preset:
            number = preset_numbers.setdefault(encode_json(game.preset), len(preset_numbers))
            if number == len(index.presets):
                index.presets.append(game.preset)
            index.games[name] = written, number, replace(game, preset=None)
    # Without its index the list is only slower, so it takes no lock and may fail.
    with suppress(BadInput, UnicodeError):
        write_whole(folder / _INDEX_NAME, msgspec.json.encode(index, enc_hook=encode_field))
