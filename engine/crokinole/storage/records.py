"""This module reads and writes record files: JSON with one game to a line, plain or gzipped."""

import gzip
import hashlib
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Final

import msgspec
from msgspec.structs import asdict, replace

from crokinole.catalogue.preset_migration import migrate_stored_preset
from crokinole.errors import BadInput
from crokinole.files.codec import decode_json, encode_json
from crokinole.files.formats import BYTE_ORDER_MARK, Document, Format
from crokinole.files.toml import error_context, reporting_read_errors
from crokinole.messages import msg, plural
from crokinole.play.game import MAX_STEPS
from crokinole.play.record import HUMAN, Entry, Player, Record
from crokinole.play.record_checks import check_record
from crokinole.play.tracks import pack_track, unpack_track
from crokinole.steps import ShotOutcome

MAX_GAME_BYTES: Final = 500_000_000  # unzipped
# A gzip can hold a thousand times its size. No game comes near this, so a small file cannot fill the memory.
_UNZIPPED_BYTES: Final = 16_000_000
_UNZIPPED_PER_FILE_BYTE: Final = 150
MAX_BLANK_LINES: Final = 1_000  # in a row
TAIL: Final = b"]}\n"
_UNKNOWN_START: Final = "0001-01-01T00:00:00"


def _to_format_2(record: Document) -> None:
    """Upgrade a game's record from format 1 in place, by adding an id and a placeholder start time.

    Each human player gets the "exact" difficulty setting, which was then the only one.
    """
    record["id"] = hashlib.sha256(msgspec.json.encode(record)).hexdigest()[:16]
    record["started"] = _UNKNOWN_START
    players = decode_json(record.get("players", b"{}"), dict[str, Player])
    # There was no other hand.
    record["players"] = {
        seat: replace(player, hand="exact") if player.level == HUMAN else player
        for seat, player in players.items()
    }


def _to_format_3(record: Document) -> None:
    """Upgrade a game's record from format 2 in place, by migrating its rules preset.

    Format 3 also added people's ids and messages, which a record may lack.
    """
    if "preset" in record:
        record["preset"] = msgspec.json.decode(record["preset"])
        migrate_stored_preset(record["preset"])


FORMAT: Final = Format("record", (_to_format_2, _to_format_3), bulky=True)


class _StoredEntry(Entry, frozen=True, omit_defaults=True):
    """A `_StoredEntry` is an entry as a file holds it, with its shot's tracks packed beside the outcome."""

    tracks: dict[int, list[list[Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]]]] = msgspec.field(
        default_factory=dict
    )


class _StoredRecord(Record, frozen=True, kw_only=True):
    """A `_StoredRecord` is a record as a file holds it."""

    entries: Annotated[tuple[_StoredEntry, ...], msgspec.Meta(max_length=MAX_STEPS)] = ()


class _SkippedEntry(msgspec.Struct, gc=False):
    """A `_SkippedEntry` is an entry that is decoded without any of its fields."""


class _EntryCount(msgspec.Struct):
    """An `_EntryCount` is a record that is decoded only to count its entries, which takes little memory."""

    entries: tuple[_SkippedEntry, ...] = ()


def head_json(record: Record) -> bytes:
    """Return the start of a game record's JSON, up to the opening bracket of its list of steps.

    The steps follow, with commas, and then `TAIL`.
    """
    fields = {"format": FORMAT.newest} | asdict(record)
    del fields["entries"]
    return encode_json(fields).removesuffix(b"}") + b',"entries":['


def entry_json(entry: Entry) -> bytes:
    """Return one step of a game's record as JSON, with the paths of a shot's discs packed small."""
    outcome = entry.outcome
    if isinstance(outcome, ShotOutcome):
        tracks = {disc: pack_track(track) for disc, track in outcome.motion.tracks.items()}
        bare = replace(outcome, motion=replace(outcome.motion, tracks={}))
        entry = _StoredEntry(entry.asked, bare, entry.state, entry.ruling, entry.stroke, tracks)
    return encode_json(entry)


def entry_from_json(data: bytes) -> Entry:
    """Return the step that `entry_json` wrote. Raise BadInput if the data is damaged, or no step.

    The error does not quote the data, whose words could be anything. Only a game can tell whether the step
    fits it: see `Game.commit_entry`.
    """
    try:
        return _unpack_entry(decode_json(data, _StoredEntry))
    except (ValueError, TypeError, RecursionError, msgspec.DecodeError) as error:
        raise BadInput(msg("That move is damaged.")) from error


def record_line(record: Record) -> bytes:
    """Return a whole record as one line of JSON."""
    return head_json(record) + b",".join(map(entry_json, record.entries)) + TAIL


def gzip_member(data: bytes) -> bytes:
    """Return the data as one gzip member. Members that are joined read as one file."""
    return gzip.compress(data, compresslevel=6, mtime=0)


def read_records(path: Path) -> Iterator[Record]:
    """Yield each of the file's games in turn. Raise BadInput on reaching one that cannot be opened."""
    for number, line in _game_lines(path):
        yield _decode_record(path, number, line)


def read_record(path: Path, game: int = 1) -> Record:
    """Return one of the file's games, counting from 1. Raise BadInput if it cannot be opened."""
    with closing(_game_lines(path)) as lines:
        for count, (number, line) in enumerate(lines, 1):
            if count == game:
                return _decode_record(path, number, line)
    raise BadInput(f"{path}: --game must be from 1 to {count}, not {game}")


def _game_lines(path: Path) -> Generator[tuple[int, bytes], None, None]:
    """Yield the number and the bytes of each line that holds a game. Raise BadInput if there is none."""
    with error_context(path), reporting_read_errors(), path.open("rb") as file:
        source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        last, limit = 0, MAX_GAME_BYTES
        if source is not file:
            limit = min(limit, _UNZIPPED_BYTES + _UNZIPPED_PER_FILE_BYTE * path.stat().st_size)
        try:
            for number, line in enumerate(iter(partial(source.readline, limit + 1), b""), 1):
                if len(line) > limit:
                    raise BadInput(
                        plural(
                            "line {line} is too large: the limit is {count:,} byte a game",
                            "line {line} is too large: the limit is {count:,} bytes a game",
                            limit,
                            line=number,
                        )
                    )
                if (game := line.removeprefix(BYTE_ORDER_MARK)) and not game.isspace():
                    yield (last := number), game
                elif number - last > MAX_BLANK_LINES:
                    raise BadInput(
                        plural(
                            "it has over {count:,} blank line in a row",
                            "it has over {count:,} blank lines in a row",
                            MAX_BLANK_LINES,
                        )
                    )
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise BadInput(msg("it is damaged ({detail})", detail=error)) from error
        if not last:
            raise BadInput(msg("it is empty, and not a record of a game"))


def _decode_record(path: Path, number: int, line: bytes) -> Record:
    """Return the checked record on line `number` of a file. Raise BadInput if it is damaged or too new."""
    with error_context(path), reporting_read_errors():
        try:
            # Counting the words is quick, but a plugin's notes may use them too.
            if line.count(b'"asked"') > MAX_STEPS < len(msgspec.json.decode(line, type=_EntryCount).entries):
                raise BadInput(
                    msg(
                        "line {line} has too many steps: the limit is {limit:,} a game",
                        line=number,
                        limit=MAX_STEPS,
                    )
                )
            stored = FORMAT.decode(line, _StoredRecord)
            started = stored.started
            if started.isoformat() == _UNKNOWN_START:
                started = datetime.fromtimestamp(int(path.stat().st_mtime)).astimezone()
            entries = tuple(map(_unpack_entry, stored.entries))
            return check_record(replace(Record(**asdict(stored)), started=started, entries=entries))
        except (ValueError, TypeError, RecursionError, msgspec.DecodeError) as error:
            raise BadInput(
                msg("line {line} is damaged, or not a record of a game ({detail})", line=number, detail=error)
            ) from error


def _unpack_entry(stored: _StoredEntry) -> Entry:
    """Return a step of a game's record from its stored form, with the paths of a shot's discs unpacked."""
    outcome = stored.outcome
    if isinstance(outcome, ShotOutcome) and stored.tracks:
        tracks = {disc: unpack_track(columns) for disc, columns in stored.tracks.items()}
        outcome = replace(outcome, motion=replace(outcome.motion, tracks=tracks))
    return Entry(stored.asked, outcome, stored.state, stored.ruling, stored.stroke)
