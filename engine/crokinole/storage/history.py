"""The list of saved games. An index spares reading a game again until its file changes."""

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
from crokinole.storage.past import SUFFIX, PastGame, Stamp, past_game, stamp, to_continue

_INDEX_BYTES: Final = 100_000_000
_INDEX: Final = ".index"
_FEW: Final = 3  # changed files that are read before anything is listed
_MANY: Final = 100  # files, with which a launch does not wait for the list; and between writes of the index
_PATIENCE: Final = 1.0  # seconds that a page waits for the list
_AFTER_LAUNCH: Final = 0.3

_Known = dict[str, tuple[Stamp, PastGame]]  # by the file's name


class _Index(msgspec.Struct):
    """One of another number is simply made again, so it needs no migrations. Games share their presets."""

    format: Literal[4]
    presets: list[Preset]
    games: dict[str, tuple[Stamp, int, PastGame]]


class History:
    """For a window, which must never wait for long: the files are read in a thread."""

    def __init__(self) -> None:
        self.by_last_played: list[PastGame] = []
        self.progress: tuple[int, int] | None = None  # the files read and to be read, while there are many
        self._at_leisure = threading.Event()
        self._at_leisure.set()
        self._known: _Known | None = None
        self._listed, self._closed = threading.Event(), False
        self._thread: threading.Thread | None = None

    @property
    def games(self) -> list[PastGame]:
        """The last started first."""
        return sorted(self.by_last_played, key=lambda game: game.when.timestamp(), reverse=True)

    def refresh(self, launching: bool = False) -> None:
        """Look for changes. It waits for them only while they are few, and at a launch only if all are."""
        crowded = launching and next(islice(_entries(), _MANY, None), None) is not None
        self._at_leisure.set()
        if self._thread is None or self._listed.is_set():
            self._stop()  # if it is still reading, its list of files is out of date
            self._listed.clear()
            self._thread = threading.Thread(target=self.read, args=(_AFTER_LAUNCH * crowded,), daemon=True)
            self._thread.start()
        self._listed.wait(0 if crowded else _PATIENCE)

    def pause(self, paused: bool) -> None:
        """Hold back a long reading, which would cost frames during play."""
        if paused:
            self._at_leisure.clear()
        elif not self._at_leisure.is_set():
            self._at_leisure.set()

    def close(self) -> None:
        self._stop()

    def read(self, after: float = 0) -> None:
        """Bring the list up to date, in this thread."""
        time.sleep(after)
        folder, known = games_folder(), _read_index() if self._known is None else self._known
        files = sorted(((written, path) for path in _game_files() if (written := stamp(path))), reverse=True)
        self._known = {path.name: known[path.name] for _, path in files if path.name in known}
        changed = [(it, path) for it, path in files if path.name not in known or known[path.name][0] != it]
        for done, (written, path) in enumerate(changed):
            if done >= _FEW:
                self.progress = done, len(changed)
                if done == _FEW or done % _MANY == 0:
                    self._list(files)
                    _write_index(folder, self._known)
                self._at_leisure.wait()
                if self._closed:
                    break
            self._known[path.name] = written, _read_game(path, written)
        self._list(files)
        self.progress = None
        if changed or len(known) != len(self._known):
            _write_index(folder, self._known)

    def _list(self, files: list[tuple[Stamp, Path]]) -> None:
        known = self._known or {}
        self.by_last_played = [known[path.name][1] for _, path in files if path.name in known]
        self._listed.set()

    def _stop(self) -> None:
        self._closed = True
        self._at_leisure.set()
        if self._thread:
            self._thread.join()
        self._closed = False


def past_games() -> list[PastGame]:
    """Every saved game, the last started first, however long that takes."""
    history = History()
    history.read()
    return history.games


def unfinished_game(registry: PluginRegistry | None = None) -> PastGame | None:
    history = History()
    history.read()
    return to_continue(history.by_last_played, registry)


def _entries() -> Iterator[str]:
    with suppress(OSError), os.scandir(games_folder()) as entries:
        yield from (entry.name for entry in entries)


def _game_files() -> Iterator[Path]:
    folder = games_folder()
    return (
        folder / it for it in _entries() if it.lower().endswith((SUFFIX, ".json", ".jsonl")) and it[0] != "."
    )


def _read_game(path: Path, written: Stamp) -> PastGame:
    from crokinole.storage.records import read_record  # slow to import, and not needed to show the menu

    try:
        return past_game(path, read_record(path))
    except BadInput as error:
        return PastGame(path, datetime.fromtimestamp(written[0] / 1e9), path.name, error=str(error))


def _read_index() -> _Known:
    folder = games_folder()

    def decode_field(kind: type, stored: Any) -> object:
        return folder / str(stored) if kind is Path else decode_text(kind, stored)

    try:
        index = msgspec.json.decode(
            read_bytes(folder / _INDEX, _INDEX_BYTES), type=_Index, dec_hook=decode_field
        )
        return {
            name: (at, replace(it, preset=index.presets[rules]))
            for name, (at, rules, it) in index.games.items()
        }
    except (BadInput, ValueError, IndexError, msgspec.DecodeError, RecursionError):
        return {}


def _write_index(folder: Path, known: _Known) -> None:
    """A file that cannot be opened is left out, since another release may open it."""
    index, numbers = _Index(4, [], {}), dict[bytes, int]()
    for name, (written, game) in known.items():
        if game.preset:
            rules = numbers.setdefault(encode_json(game.preset), len(numbers))
            index.presets += [game.preset] * (rules == len(index.presets))
            index.games[name] = written, rules, replace(game, preset=None)
    # Without its index the list is only slower, so it takes no lock and may fail.
    with suppress(BadInput, UnicodeError):
        write_whole(
            folder / _INDEX,
            msgspec.json.encode(
                index, enc_hook=lambda value: value.name if isinstance(value, Path) else encode_message(value)
            ),
        )
