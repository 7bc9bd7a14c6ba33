"""Record files: one game to a line, in JSON."""

from pathlib import Path
from typing import Final

import msgspec

from crokinole import answers
from crokinole.catalogue.toml_file import read_bytes, within
from crokinole.errors import BadInput
from crokinole.record import FORMAT, Record
from crokinole.steps import Roll, Rolled, ShotOutcome

MAX_BYTES: Final = 500_000_000


class _Versioned(msgspec.Struct):
    format: int


def record_line(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def read_records(path: Path) -> list[Record]:
    with within(path):
        lines = read_bytes(path, MAX_BYTES).removeprefix(b"\xef\xbb\xbf").splitlines()
        records = [_read(line, number) for number, line in enumerate(lines, 1) if line.strip()]
        if not records:
            raise BadInput("it is empty, and not a record of a game")
        return records


def _read(line: bytes, number: int) -> Record:
    try:
        version = msgspec.json.decode(line, type=_Versioned).format
        if version > FORMAT:
            raise BadInput(f"a newer release wrote this record (format {version}); upgrade to open it")
        return _whole(msgspec.json.decode(line, type=Record))
    except (ValueError, TypeError, msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"line {number} is damaged, or not a record of a game ({error})") from error


def _whole(record: Record) -> Record:
    """The record, if all that it refers to is there."""
    start = answers.sound(record.start)
    if record.format < 1 or list(record.players) != list(start.seats):
        raise ValueError("its format or its players are wrong")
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
