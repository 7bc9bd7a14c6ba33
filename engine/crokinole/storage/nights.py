"""Club nights as they are kept: who plays by what rules, and the results so far."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.errors import BadInput
from crokinole.files.folders import home
from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile
from crokinole.play.record import HUMAN, Player, Result, new_id, now

FORMAT: Final = Format("club night")
FEWEST: Final = 3
MOST: Final = 32

Stage = Literal["pool", "shoot-out", "playoff"]


class Entrant(msgspec.Struct, frozen=True):
    """A player or a pair."""

    players: Annotated[tuple[Player, ...], Meta(min_length=1, max_length=2)]

    @property
    def name(self) -> str:
        return " & ".join(it.name for it in self.players)

    @property
    def is_computer(self) -> bool:
        return all(it.level != HUMAN for it in self.players)


class Programme(msgspec.Struct, frozen=True, kw_only=True):
    title: str
    preset: Preset
    seed: int
    entrants: Annotated[tuple[Entrant, ...], Meta(min_length=FEWEST, max_length=MOST)]
    pools: Annotated[int, Meta(ge=1, le=8)] = 1
    playoff: Literal[0, 2, 4, 8] = 0
    best_of: Literal[1, 3, 5] = 1
    event: str = ""  # its name, if it is one of the season's


class Fixture(msgspec.Struct, frozen=True):
    """One game between two entrants, by their numbers. `number` counts their games in that stage."""

    stage: Stage
    sides: tuple[int, int]
    number: int = 0

    @property
    def key(self) -> str:
        return f"{self.stage}-{self.sides[0]}-{self.sides[1]}-{self.number}"


class Night(msgspec.Struct, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
    started: Annotated[datetime, Meta(tz=True)]
    programme: Programme
    results: dict[str, Result] = {}  # by fixture's key
    left: dict[int, Stage] = {}  # who has gone home, and in which stage

    def __post_init__(self) -> None:
        for it in self.results.values():
            if (len(it.score), len(it.twenties)) != (2, 2) or it.winner not in (0, 1, None):
                raise ValueError("a result is not of two sides")

    def with_result(self, fixture: Fixture, result: Result) -> "Night":
        return replace(self, results={**self.results, fixture.key: result})


def new_night(programme: Programme) -> Night:
    return Night(id=new_id(), started=now(), programme=programme)


def change_night(night: Night, change: Callable[[Night], Night]) -> Night:
    """Save what `change` makes of the night as it is stored, which another copy may have added to."""
    return JsonFile(f"nights/{night.id}.json", FORMAT, night, always=True).update(change)


def read_night(night: str) -> Night:
    return FORMAT.read(home() / "nights" / f"{night}.json", Night)


def saved_nights() -> tuple[list[Night], list[str]]:
    """The last started first, and what is wrong with any that cannot be opened."""
    nights, faults = [], []
    for path in (home() / "nights").glob("[!.]*.json"):
        try:
            nights.append(FORMAT.read(path, Night))
        except BadInput as error:
            faults.append(str(error))
    return sorted(nights, key=lambda it: it.started, reverse=True), faults
