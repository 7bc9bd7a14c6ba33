"""How the last game was set up, so that New game can offer it again."""

from contextlib import suppress
from typing import Final

import msgspec

from crokinole.catalogue.preset import Preset
from crokinole.errors import BadInput
from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile

FORMAT: Final = Format("file")


class LastPlan(msgspec.Struct, frozen=True):
    listed: str = ""  # the name of the game or preset that it began as
    as_listed: Preset | None = None
    preset: Preset | None = None
    seats: int = 0
    levels: dict[str, str] = {}  # by seat
    claims: dict[str, str] = {}  # the device that each seat has claimed
    best_of: int = 1


def _file() -> JsonFile[LastPlan]:
    return JsonFile("new-game.json", FORMAT, LastPlan())


def last_plan() -> LastPlan:
    try:
        return _file().read()
    except BadInput:
        return LastPlan()


def keep_plan(plan: LastPlan) -> None:
    with suppress(BadInput, UnicodeError):  # a convenience, which must never keep a game from starting
        _file().update(lambda _: plan)
