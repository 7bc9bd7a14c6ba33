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
from crokinole.shots import SEATING
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Proceed, Proceeded, Roll, Rolled, Shoot, ShotOutcome
from crokinole.storage.versioned import decode

MAX_BYTES: Final = 500_000_000

_ASKED: Final = {ShotOutcome: Shoot, Rolled: Roll, Chosen: Choose, Proceeded: Proceed}
# Far past any real shot, in mm and seconds.
_FAR: Final = 100_000
_LONGEST_SHOT: Final = 600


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
    start = _on_a_board(record.start)
    if not (tuple(record.players) == tuple(start.seats) == SEATING.get(len(start.seats))):
        raise ValueError("its players are not at its seats")
    for number, entry in enumerate(record.entries, 1):
        state, outcome = _on_a_board(entry.state), entry.outcome
        answers.step(entry.asked, state)
        fits = (len(state.discs), state.seats, state.sides) == (len(start.discs), start.seats, start.sides)
        fits = fits and isinstance(entry.asked, _ASKED[type(outcome)])
        if isinstance(outcome, ShotOutcome):
            answers.ruling(entry.ruling, state)
            _on_a_board(msgspec.structs.replace(state, discs=outcome.motion.rest, turn=outcome.seat))
            fits = fits and _can_be_shown(outcome, len(state.discs))
        elif isinstance(outcome, Rolled) and isinstance(entry.asked, Roll):
            answers.step(msgspec.structs.replace(entry.asked, faces=outcome.faces), state)
            fits = fits and bool(outcome.faces)
        if not fits:
            raise ValueError(f"step {number} does not fit the game")
    if record.over:
        answers.step(record.over, start)
    return record


def _on_a_board(state: State) -> State:
    for disc in state.discs:
        if disc.r > _FAR or (disc.pose and not (abs(disc.pose.z) < _FAR and any(disc.pose.quat))):
            raise ValueError(f"disc {disc.id} is nowhere near the board")
    return answers.sound(state)


def _can_be_shown(outcome: ShotOutcome, discs: int) -> bool:
    motion = outcome.motion
    named = {outcome.disc, *motion.tracks, *motion.left_at, *(knock.disc for knock in motion.knocks)}
    named |= {disc for it in motion.contacts for disc in (it.a, it.b) if isinstance(disc, int)}
    times = [[frame[0] for frame in track] for track in motion.tracks.values()]
    return (
        named <= set(range(discs))
        and len(motion.rest) == discs
        and 0 <= motion.seconds <= _LONGEST_SHOT
        and all(each and each == sorted(set(each)) for each in times)
    )
