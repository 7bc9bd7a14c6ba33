"""Record files: one game to a line, in JSON, plain or gzipped."""

import gzip
import zlib
from io import BytesIO
from pathlib import Path
from typing import Final

import msgspec

from crokinole import answers
from crokinole.catalogue.toml_file import read_bytes, within
from crokinole.errors import BadInput
from crokinole.record import FORMAT, Record
from crokinole.steps import Roll, Rolled, ShotOutcome
from crokinole.storage.versioned import decode

MAX_BYTES: Final = 500_000_000


def record_line(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def read_records(path: Path) -> list[Record]:
    with within(path):
        lines = _unzipped(read_bytes(path, MAX_BYTES)).removeprefix(b"\xef\xbb\xbf").splitlines()
        records = [_read(line, number) for number, line in enumerate(lines, 1) if line.strip()]
        if not records:
            raise BadInput("it is empty, and not a record of a game")
        return records


def _unzipped(data: bytes) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        text = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(f"it is damaged ({error})") from error
    if len(text) > MAX_BYTES:
        raise BadInput(f"too large: the limit is {MAX_BYTES:,} bytes")
    return text


def _read(line: bytes, number: int) -> Record:
    try:
        return _whole(decode(line, Record, FORMAT, "record"))
    except (ValueError, TypeError) as error:
        raise BadInput(f"line {number} is damaged, or not a record of a game ({error})") from error


def _whole(record: Record) -> Record:
    """The record, if all that it refers to is there."""
    start = answers.sound(record.start)
    if list(record.players) != list(start.seats):
        raise ValueError("its players are not at its seats")
    for entry in record.entries:
        state, outcome = answers.sound(entry.state), entry.outcome
        answers.step(entry.asked, state)
        fits = (len(state.discs), state.seats, state.sides) == (len(start.discs), start.seats, start.sides)
        if isinstance(outcome, ShotOutcome):
            answers.ruling(entry.ruling, state)
            answers.sound(msgspec.structs.replace(state, discs=outcome.motion.rest, turn=outcome.seat))
            known = {outcome.disc, *outcome.motion.tracks} <= set(range(len(state.discs)))
            fits = fits and known and len(outcome.motion.rest) == len(state.discs)
            fits = fits and all(outcome.motion.tracks.values())
        elif isinstance(outcome, Rolled):
            answers.step(msgspec.structs.replace(answers.a(Roll, entry.asked), faces=outcome.faces), state)
        if not fits:
            raise ValueError("a step does not fit the game")
    if record.over:
        answers.step(record.over, start)
    return record
