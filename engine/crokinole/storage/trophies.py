"""This module keeps the trophies that people have earned, so that they outlast the games that earned them."""

from datetime import datetime
from typing import Annotated, Final

import msgspec

from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile
from crokinole.look import Trophy

FORMAT: Final = Format("file")


class Award(msgspec.Struct, frozen=True):
    """An `Award` says that somebody earned a `trophy` in the `game` with that id, which began `when`."""

    trophy: str
    person: str  # their id, if they had one
    name: str  # empty for a guest
    when: Annotated[datetime, msgspec.Meta(tz=True)]
    game: str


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
