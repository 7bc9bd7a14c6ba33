"""Record files: one game to a line, in JSON, plain or gzipped. They are read one game at a time."""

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

from crokinole.errors import BadInput
from crokinole.files.codec import encode_json
from crokinole.files.formats import BYTE_ORDER_MARK, Document, Format
from crokinole.files.toml import error_context, reading
from crokinole.play.game import MAX_STEPS
from crokinole.play.record import HUMAN, Entry, Player, Record
from crokinole.play.record_checks import checked
from crokinole.play.tracks import packed, unpacked
from crokinole.steps import ShotOutcome

MAX_GAME_BYTES: Final = 500_000_000  # unzipped
# A gzip can hold a thousand times its size. No game comes near this, so a small file cannot fill the memory.
_UNZIPPED: Final = (16_000_000, 150)  # bytes, and times the file's size
MAX_BLANK_LINES: Final = 1_000  # in a row
TAIL: Final = b"]}\n"
_UNKNOWN_START: Final = "0001-01-01T00:00:00"


def _to_format_2(record: Document) -> None:
    """Format 1 had no id, which is made from the game itself, and no start, which its file must give."""
    record["id"] = hashlib.sha256(msgspec.json.encode(record)).hexdigest()[:16]
    record["started"] = _UNKNOWN_START
    players = msgspec.json.decode(record.get("players", b"{}"), type=dict[str, Player])
    # There was no other hand.
    record["players"] = {
        at: replace(it, hand="exact") if it.level == HUMAN else it for at, it in players.items()
    }


FORMAT: Final = Format("record", (_to_format_2,), bulky=True)


class _StoredEntry(Entry, frozen=True, omit_defaults=True):
    tracks: dict[int, list[list[Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]]]] = msgspec.field(
        default_factory=dict
    )


class _StoredRecord(Record, frozen=True, kw_only=True):
    entries: Annotated[tuple[_StoredEntry, ...], msgspec.Meta(max_length=MAX_STEPS)] = ()


class _Step(msgspec.Struct, gc=False):
    pass


class _Steps(msgspec.Struct):
    entries: tuple[_Step, ...] = ()


def head_json(record: Record) -> bytes:
    """A record's line up to its first entry. The entries follow with commas between, and then `TAIL`."""
    fields = {"format": FORMAT.newest} | asdict(record)
    del fields["entries"]
    return encode_json(fields).removesuffix(b"}") + b',"entries":['


def entry_json(entry: Entry) -> bytes:
    outcome = entry.outcome
    if isinstance(outcome, ShotOutcome):
        tracks = {disc: packed(track) for disc, track in outcome.motion.tracks.items()}
        bare = replace(outcome, motion=replace(outcome.motion, tracks={}))
        entry = _StoredEntry(entry.asked, bare, entry.state, entry.ruling, entry.stroke, tracks)
    return encode_json(entry)


def record_line(record: Record) -> bytes:
    return head_json(record) + b",".join(map(entry_json, record.entries)) + TAIL


def zipped(data: bytes) -> bytes:
    """One gzip member. Members that are joined read as one file."""
    return gzip.compress(data, compresslevel=6, mtime=0)


def read_records(path: Path) -> Iterator[Record]:
    """Each of the file's games in turn. Raises BadInput on reaching one that cannot be opened."""
    for number, line in _lines(path):
        yield _decoded(path, number, line)


def read_record(path: Path, game: int = 1) -> Record:
    """One of the file's games, counting from 1."""
    with closing(_lines(path)) as lines:
        for count, (number, line) in enumerate(lines, 1):
            if count == game:
                return _decoded(path, number, line)
    raise BadInput(f"{path}: --game must be from 1 to {count}, not {game}")


def _lines(path: Path) -> Generator[tuple[int, bytes], None, None]:
    """The lines that hold a game, of which there is at least one, with their numbers."""
    with error_context(path), reading(), path.open("rb") as file:
        source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        last, limit = 0, MAX_GAME_BYTES
        if source is not file:
            limit = min(limit, _UNZIPPED[0] + _UNZIPPED[1] * path.stat().st_size)
        try:
            for number, line in enumerate(iter(partial(source.readline, limit + 1), b""), 1):
                if len(line) > limit:
                    raise BadInput(f"line {number} is too large: the limit is {limit:,} bytes a game")
                if (game := line.removeprefix(BYTE_ORDER_MARK)) and not game.isspace():
                    yield (last := number), game
                elif number - last > MAX_BLANK_LINES:
                    raise BadInput(f"it has over {MAX_BLANK_LINES:,} blank lines in a row")
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise BadInput(f"it is damaged ({error})") from error
        if not last:
            raise BadInput("it is empty, and not a record of a game")


def _decoded(path: Path, number: int, line: bytes) -> Record:
    with error_context(path), reading():
        try:
            # Counting the words is quick, but a plugin's notes may use them too.
            if line.count(b'"asked"') > MAX_STEPS < len(msgspec.json.decode(line, type=_Steps).entries):
                raise BadInput(f"line {number} has too many steps: the limit is {MAX_STEPS:,} a game")
            stored = FORMAT.decode(line, _StoredRecord)
            started = stored.started
            if started.isoformat() == _UNKNOWN_START:
                started = datetime.fromtimestamp(int(path.stat().st_mtime)).astimezone()
            entries = tuple(map(_entry, stored.entries))
            return checked(replace(Record(**asdict(stored)), started=started, entries=entries))
        except (ValueError, TypeError, RecursionError, msgspec.DecodeError) as error:
            raise BadInput(f"line {number} is damaged, or not a record of a game ({error})") from error


def _entry(stored: _StoredEntry) -> Entry:
    outcome = stored.outcome
    if isinstance(outcome, ShotOutcome) and stored.tracks:
        tracks = {disc: unpacked(columns) for disc, columns in stored.tracks.items()}
        outcome = replace(outcome, motion=replace(outcome.motion, tracks=tracks))
    return Entry(stored.asked, outcome, stored.state, stored.ruling, stored.stroke)
