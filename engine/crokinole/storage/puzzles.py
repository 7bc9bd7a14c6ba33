"""This module keeps what the coach found in each saved game, and how far its puzzles have come.

Nothing here names a game's players. A finding belongs to a seat, and the saved game says who sat there.
"""

from collections.abc import Callable
from datetime import date, datetime
from typing import Annotated, Final

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.files.folders import games_folder
from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile
from crokinole.messages import msg
from crokinole.play.record import now
from crokinole.storage.puzzle_schedule import Progress

FORMAT: Final = Format("file")

_Count = Annotated[int, Meta(ge=0, le=100_000)]
_Amount = Annotated[float, Meta(ge=0, le=100_000)]

ProgressChange = Callable[[Progress | None, date], Progress | None]


class CostlyShot(msgspec.Struct, frozen=True):
    """A `CostlyShot` is the mistake at one `step` of a game, whose shots it has this `number` among."""

    step: _Count
    number: _Count
    fingerprint: str  # of the game just after the shot, which an undo changes
    cost: Annotated[float, Meta(ge=0)]  # on the search's scale of tally points, which every game shares


class KindTally(msgspec.Struct, frozen=True, array_like=True):
    """A `KindTally` counts a person's tries at one kind of shot.

    `pars` has how many of those same shots each of four hands would make, the steadiest first.
    """

    tried: _Count = 0
    made: _Count = 0
    pars: tuple[_Amount, _Amount, _Amount, _Amount] = (0.0, 0.0, 0.0, 0.0)

    def __post_init__(self) -> None:
        if max(self.made, *self.pars) > self.tried:
            raise ValueError("more shots were made than were tried")

    def __add__(self, other: "KindTally") -> "KindTally":
        first, second, third, fourth = (round(a + b, 2) for a, b in zip(self.pars, other.pars, strict=True))
        return KindTally(self.tried + other.tried, self.made + other.made, (first, second, third, fourth))


class SeatFindings(msgspec.Struct, frozen=True):
    """`SeatFindings` are one person's costliest shots in a game, and their tries at each kind of shot."""

    costly: tuple[CostlyShot, ...] = ()
    kinds: dict[str, KindTally] = {}


class Findings(msgspec.Struct, frozen=True):
    """`Findings` are what the coach found in the first `steps` of one saved game."""

    file: str  # its name in the games folder
    size: int  # of that file, in bytes, which shows that the game has changed and survives a copy
    steps: _Count
    fingerprint: str  # of the game after those steps
    seats: dict[str, SeatFindings] = {}


class NamedGuest(msgspec.Struct, frozen=True):
    """A `NamedGuest` says that whoever played at `seat` with no name, `until` then, was this `person`."""

    seat: str
    person: str
    until: Annotated[datetime, Meta(tz=True)]


class PuzzleFile(msgspec.Struct, frozen=True):
    """A `PuzzleFile` is the content of puzzles.json."""

    findings: dict[str, Findings] = {}  # by the game's id
    progress: dict[str, Progress] = {}  # by `puzzle_key`
    named_guests: tuple[NamedGuest, ...] = ()  # the earliest first


def puzzle_file() -> JsonFile[PuzzleFile]:
    """Return the object that reads and updates puzzles.json."""
    return JsonFile("puzzles.json", FORMAT, PuzzleFile(), compact=True)


def puzzle_key(game: str, shot: CostlyShot) -> str:
    """Return the name under which the progress of one puzzle of the game with that id is stored."""
    return f"{game}/{shot.step}/{shot.fingerprint}"


def read_puzzles(today: date) -> PuzzleFile:
    """Return the content of puzzles.json, first mending its days if the clock has been set back.

    Raise BadInput if it is damaged or too new, or cannot be mended.
    """

    def mended(stored: PuzzleFile) -> PuzzleFile:
        return replace(stored, progress={key: one.as_of(today) for key, one in stored.progress.items()})

    stored = puzzle_file().read()
    return stored if mended(stored) == stored else puzzle_file().update(mended)


def keep_findings(game: str, findings: Findings) -> PuzzleFile:
    """Store the findings of the game with that id, and forget those of games whose files have gone.

    Their puzzles' progress stays, in case a file is put back. Return the new content, or raise BadInput.
    """

    def added(stored: PuzzleFile) -> PuzzleFile:
        files = {path.name for path in games_folder().glob("*")}
        kept = {key: other for key, other in stored.findings.items() if other.file in files}
        return replace(stored, findings=kept | {game: findings})

    return puzzle_file().update(added)


def change_progress(key: str, change: ProgressChange, today: date) -> tuple[Progress | None, PuzzleFile]:
    """Apply `change` to one puzzle's progress as it now is on disk. Raise BadInput if that fails.

    Return the progress before the change, which another copy of the game may have made, and the new content.
    """
    before = None

    def changed(stored: PuzzleFile) -> PuzzleFile:
        nonlocal before
        after = change(before := stored.progress.get(key), today)
        return replace(stored, progress=stored.progress | {key: after}) if after else stored

    stored = puzzle_file().update(changed)
    return before, stored


def pass_on_puzzles(seat: str, person: str) -> str:
    """Give the puzzles of a guest's games at `seat` to the person with this id. Return a warning, or ""."""
    guest = NamedGuest(seat, person, now())
    try:
        if games_folder().exists():
            puzzle_file().update(lambda stored: replace(stored, named_guests=(*stored.named_guests, guest)))
    except BadInput as error:
        return msg("Your puzzles were not saved. {reason}", reason=str(error))
    return ""
