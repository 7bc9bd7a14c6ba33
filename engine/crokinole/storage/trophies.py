"""This module keeps the trophies that people have earned, so that they outlast the games that earned them."""

from datetime import datetime
from typing import Annotated, Final

import msgspec
from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile
from crokinole.look import Trophy
from crokinole.messages import msg

FORMAT: Final = Format("file")


class Award(msgspec.Struct, frozen=True):
    """An `Award` says that somebody earned a `trophy` in the `game` with that id, which began `when`."""

    trophy: str
    person: str  # their id, if they had one
    name: str  # empty for a guest
    when: Annotated[datetime, msgspec.Meta(tz=True)]
    game: str
    seat: str = ""  # of a guest, until somebody there gives a name and takes a copy of the award


class TrophyFile(msgspec.Struct, frozen=True):
    """A `TrophyFile` is the content of trophies.json."""

    awards: tuple[Award, ...] = ()
    # The variants' trophies that somebody has earned, which stay on the shelf if their plugin goes.
    brought: dict[str, Trophy] = {}
    # By a variant's trophy, the ids of the finished games that have been searched for it.
    searched: dict[str, tuple[str, ...]] = {}


def trophy_file() -> JsonFile[TrophyFile]:
    """Return the object that reads and updates trophies.json."""
    return JsonFile("trophies.json", FORMAT, TrophyFile(), compact=True)


def pass_on_trophies(seat: str, person: str, name: str) -> str:
    """Give the trophies that a guest earned at `seat` to the name given there. Return a warning, or ""."""

    def passed_on(stored: TrophyFile) -> TrophyFile:
        theirs = [award for award in stored.awards if award.seat == seat]
        kept = [replace(award, seat="") if award in theirs else award for award in stored.awards]
        copies = [replace(award, person=person, name=name, seat="") for award in theirs]
        return replace(stored, awards=(*kept, *copies))

    try:
        if any(award.seat == seat for award in trophy_file().read().awards):
            trophy_file().update(passed_on)
    except (BadInput, UnicodeError) as error:
        return msg("Your trophies were not saved. {reason}", reason=str(error))
    return ""
