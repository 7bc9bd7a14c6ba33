"""This module saves a game to its file after every step, and takes a saved game up again."""

import os
from datetime import datetime
from itertools import islice, takewhile
from pathlib import Path

from msgspec.structs import replace

from crokinole.catalogue.preset import naming_other_versions
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, PluginError
from crokinole.files.folders import games_folder, replacement_file
from crokinole.files.locks import locked
from crokinole.files.toml import error_context, unknown_name_error
from crokinole.messages import join_text, msg
from crokinole.play.game import Game
from crokinole.play.record import HUMAN, Entry, Fork, Record
from crokinole.players.opponents import computer_names
from crokinole.storage.past import SUFFIX, Stamp, stamp
from crokinole.storage.records import TAIL, entry_json, gzip_member, head_json, read_record, read_records


def load_game(path: Path, registry: PluginRegistry) -> Game:
    """Return the file's first game, where it left off. Raise BadInput if it cannot be played here.

    A game whose bot is missing can be, by a stand-in: `missing_bot` says whether one is needed. A game that
    was played with other homes cannot go on without them, so it gives a fork.
    """
    record = read_record(path)
    if record.is_distant:
        record = record.forked(len(record.entries))
    with error_context(join_text(": ", [str(path), msg("cannot be played here")])):
        for player in record.players.values():
            if not player.bot and player.level not in (HUMAN, *computer_names()):
                raise unknown_name_error("computer level", player.level, computer_names())
        try:
            return Game(record, registry, trace=True)
        except PluginError as error:
            with naming_other_versions(record.preset.plugins, registry):
                raise BadInput(str(error)) from error


class GameFile:
    """A `GameFile` writes one game to its file, or to a new one if that holds play which this game lacks."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._stamp: Stamp | None = stamp(path) if path else None
        self._saved: Record | None = None
        self._fork: Record | None = None  # where this game parted from the one in its first file
        self._packed: list[tuple[Entry, bytes]] = []

    @property
    def has_begun(self) -> bool:
        """Return whether the game has ever been written to its file."""
        return self._stamp is not None

    def save(self, record: Record) -> str:
        """Write the game's record to its file, unless it is already saved, or has no shot or resignation.

        Return "", or a warning if that fails, in which case the next save tries again.
        """
        begun = self.has_begun or record.resigned or any(entry.ruling for entry in record.entries)
        if record is self._saved or not begun:
            return ""
        folder = games_folder()
        try:
            entries = self._zip_entries(record)
            with locked(folder):
                path = self._destination(record) or _new_path(folder)
                folder = path.parent
                with replacement_file(path) as file:
                    file.write(
                        b"".join(
                            [gzip_member(head_json(self._as_stored(record))), *entries, gzip_member(TAIL)]
                        )
                    )
                self.path, self._stamp, self._saved = path, stamp(path), record
        except (OSError, UnicodeError) as error:
            return msg(
                "The game could not be saved in {folder} ({detail}).",
                folder=folder,
                detail=getattr(error, "strerror", error),
            )
        return ""

    def _destination(self, record: Record) -> Path | None:
        """Return the path to save the game to, or None if it needs a new file.

        The old file is overwritten only if that loses nothing but steps that the players have undone.

        Otherwise return None. If the file holds another course of this game, this one becomes a fork of it.
        """
        path = self.path
        found = stamp(path) if path else None
        if path is None or found is None or (found == self._stamp and self._saved is not None):
            return path
        try:
            stored, *others = islice(read_records(path), 2)
        except BadInput:
            return None
        if stored.id != record.id and not (self._fork and stored.id == self._fork.id):
            return None
        shared = _shared_steps(stored, record)
        agree = shared == min(len(stored.entries), len(record.entries))
        cut_short = len(record.entries) < len(stored.entries) and (stored.over or not record.helped)
        if found == self._stamp and agree and not (others or cut_short) and path.name.endswith(SUFFIX):
            return path
        self._fork = stored.forked(shared)
        return None

    def _as_stored(self, record: Record) -> Record:
        """Return the record as it is to be saved: unchanged, unless it has branched from a saved game.

        A branch has its own id and start time, and names the game that it came from.
        """
        fork = self._fork
        if not (fork and fork.forked_from):
            return record
        parent = Fork(fork.forked_from.game, _shared_steps(fork, record))
        return replace(record, id=fork.id, started=fork.started, forked_from=parent)

    def _zip_entries(self, record: Record) -> list[bytes]:
        """Return each step of the game's record as gzipped JSON, in pieces that can be joined.

        The pieces are cached, so each is encoded only once.
        """
        unchanged = 0
        for (packed_entry, _), entry in zip(self._packed, record.entries, strict=False):
            if packed_entry is not entry:
                break
            unchanged += 1
        del self._packed[unchanged:]
        for entry in record.entries[len(self._packed) :]:
            comma = b"," if self._packed else b""
            self._packed.append((entry, gzip_member(comma + entry_json(entry))))
        return [part for _, part in self._packed]


def _shared_steps(one: Record, other: Record) -> int:
    """Return how many of two records' first steps lead to the same states."""
    pairs = zip(one.entries, other.entries, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0].state == pair[1].state, pairs))


def _new_path(folder: Path) -> Path:
    """Return a path for a new game's file, named by the time and by chance."""
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}{SUFFIX}"
