"""Saved games: each is saved after every step, and can be listed and taken up again."""

import gzip
import os
import shutil
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.shelf import Shelf
from crokinole.catalogue.toml_file import unknown, within
from crokinole.errors import BadInput, PluginError
from crokinole.match import Match
from crokinole.motion import Frame
from crokinole.players.levels import LEVELS
from crokinole.record import HUMAN, Entry, Record
from crokinole.steps import ShotOutcome
from crokinole.storage.folders import DRAFT, games_folder, replacing
from crokinole.storage.locks import locked
from crokinole.storage.past import SUFFIX, PastGame, Stamp, past_games, stamp, unfinished_game
from crokinole.storage.records import read_records

__all__ = ["GameFile", "PastGame", "load_game", "past_games", "unfinished_game"]


def load_game(path: Path, shelf: Shelf) -> Match:
    """The file's first game, where it left off."""
    record = read_records(path)[0]
    with within(f"{path}: cannot be played here"):
        for player in record.players.values():
            if player.level not in (HUMAN, *LEVELS):
                raise unknown("computer level", player.level, LEVELS)
        try:
            return Match(record, shelf, trace=True)
        except PluginError as error:
            raise BadInput(str(error)) from error


class GameFile:
    """One game's autosave. Where `path` holds play that this game lacks, it moves to a new file."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._stamp: Stamp | None = stamp(path) if path else None
        self._saved: Record | None = None
        self._packed: list[tuple[Entry, bytes]] = []

    def save(self, record: Record) -> str:
        """Gives a warning, or nothing. After a warning, the next save tries again."""
        begun = self._stamp or any(entry.ruling for entry in record.entries)
        if record is self._saved or not begun:
            return ""
        folder = games_folder()
        try:
            parts = self._pack(record)
            with locked(folder):
                if self._saved is None:
                    for left_by_a_kill in folder.glob(f"{DRAFT}*"):
                        shutil.rmtree(left_by_a_kill, ignore_errors=True)
                path = self.path if self.path and self._is_ours(self.path, record) else _new_path(folder)
                folder = path.parent
                with replacing(path) as file:
                    file.write(b"".join(parts))
                self.path, self._stamp, self._saved = path, stamp(path), record
        except (OSError, UnicodeError) as error:
            return f"The game could not be saved in {folder} ({getattr(error, 'strerror', error)})."
        return ""

    def _is_ours(self, path: Path, record: Record) -> bool:
        """Whether writing `record` there loses nothing but what this game's players have undone."""
        found = stamp(path)
        if found is None:
            return True
        if found != self._stamp:
            return False
        if self._saved is not None:
            return True
        try:
            stored, *others = read_records(path)
        except BadInput:
            return False
        same_game = (stored.preset, stored.seed, stored.start) == (record.preset, record.seed, record.start)
        agree = all(
            one.state == other.state for one, other in zip(stored.entries, record.entries, strict=False)
        )
        cut_short = len(record.entries) < len(stored.entries) and (stored.over or not record.helped)
        return same_game and agree and not (others or cut_short) and path.name.endswith(SUFFIX)

    def _pack(self, record: Record) -> list[bytes]:
        """The record in gzip members, which may be joined, so that each step is encoded only once."""
        pairs = zip(self._packed, record.entries, strict=False)
        kept = next(
            (at for at, ((old, _), entry) in enumerate(pairs) if old is not entry), len(record.entries)
        )
        del self._packed[kept:]
        for entry in record.entries[len(self._packed) :]:
            comma = b"," if self._packed else b""
            self._packed.append((entry, _zipped(comma + msgspec.json.encode(_rounded(entry)))))
        fields = msgspec.structs.asdict(record)
        del fields["entries"]
        head = msgspec.json.encode(fields).removesuffix(b"}") + b',"entries":['
        return [_zipped(head), *(part for _, part in self._packed), _zipped(b"]}\n")]


def _new_path(folder: Path) -> Path:
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}{SUFFIX}"


def _zipped(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=3, mtime=0)


def _rounded(entry: Entry) -> Entry:
    """Tracks are only ever looked at, so they need not be exact. Everything else is."""
    outcome = entry.outcome
    if not isinstance(outcome, ShotOutcome):
        return entry
    tracks = {disc: _rounded_track(track) for disc, track in outcome.motion.tracks.items()}
    return replace(entry, outcome=replace(outcome, motion=replace(outcome.motion, tracks=tracks)))


def _rounded_track(track: tuple[Frame, ...]) -> tuple[Frame, ...]:
    by_time: dict[float, Frame] = {}
    for t, x, y, z, qw, qx, qy, qz in track:
        at = round(t * 1e5) / 1e5
        by_time[at] = (
            at,
            round(x * 100) / 100,
            round(y * 100) / 100,
            round(z * 100) / 100,
            round(qw * 1e4) / 1e4,
            round(qx * 1e4) / 1e4,
            round(qy * 1e4) / 1e4,
            round(qz * 1e4) / 1e4,
        )
    return tuple(by_time.values())
