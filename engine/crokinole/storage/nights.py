"""This module keeps club nights: who plays by what rules, and the results so far."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.preset_migration import migrate_stored_preset
from crokinole.errors import BadInput
from crokinole.files.folders import home
from crokinole.files.formats import Document, Format
from crokinole.files.json_file import JsonFile
from crokinole.messages import Text, join_text
from crokinole.play.record import HUMAN, Player, Result, new_id, now
from crokinole.storage.people_file import Directory, Mention


def _to_format_2(night: Document) -> None:
    """Upgrade a club night's file from format 1 in place, by migrating its rules preset.

    Format 2 also added people's ids and messages, which a night may lack.
    """
    with suppress(KeyError, TypeError):  # a damaged file is reported when it is decoded
        migrate_stored_preset(night["programme"]["preset"])


FORMAT: Final = Format("club night", (_to_format_2,))
MIN_ENTRANTS: Final = 3
MAX_ENTRANTS: Final = 32

Stage = Literal["pool", "shoot-out", "playoff"]


class Entrant(msgspec.Struct, frozen=True):
    """An `Entrant` is a player or a pair in a club night."""

    players: Annotated[tuple[Player, ...], Meta(min_length=1, max_length=2)]

    @property
    def name(self) -> str:
        """Return the player's name, or the pair's, such as "Ann & Bob"."""
        return join_text(" & ", [player.name for player in self.players])

    @property
    def is_computer(self) -> bool:
        """Return whether the computer plays for this entrant, with no person."""
        return all(player.level != HUMAN for player in self.players)


class Programme(msgspec.Struct, frozen=True, kw_only=True):
    """A `Programme` says who plays in a club night, by what rules, and in what pools and playoff."""

    title: Text
    preset: Preset
    seed: int
    entrants: Annotated[tuple[Entrant, ...], Meta(min_length=MIN_ENTRANTS, max_length=MAX_ENTRANTS)]
    pools: Annotated[int, Meta(ge=1, le=8)] = 1
    playoff: Literal[0, 2, 4, 8] = 0
    best_of: Literal[1, 3, 5] = 1
    event: str = ""  # the event's name, if the night is one of the season's

    @property
    def players(self) -> list[Player]:
        """Return every player in the club night, in the order of its entrants, with pairs split up."""
        return [player for entrant in self.entrants for player in entrant.players]

    def with_players(self, players: Sequence[Player]) -> "Programme":
        """Return the club night's programme with its players replaced, in order, by `players`."""
        remaining = iter(players)
        entrants = [Entrant(tuple(islice(remaining, len(entrant.players)))) for entrant in self.entrants]
        return replace(self, entrants=tuple(entrants))


class Fixture(msgspec.Struct, frozen=True):
    """A `Fixture` is one game between two entrants, who are given by their numbers in the programme."""

    stage: Stage
    sides: tuple[int, int]
    number: int = 0  # counts the games between these two in that stage

    @property
    def key(self) -> str:
        """Return the key under which a club night stores this game's result, such as "pool-0-2-0"."""
        return f"{self.stage}-{self.sides[0]}-{self.sides[1]}-{self.number}"

    @property
    def starter(self) -> int:
        """Return the side, 0 or 1, that shoots first. The sides start by turns."""
        return self.number % 2


class Night(msgspec.Struct, frozen=True, kw_only=True):
    """A `Night` is a club night as it is stored: its programme, its results, and who has left."""

    id: Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
    started: Annotated[datetime, Meta(tz=True)]
    programme: Programme
    results: dict[str, Result] = {}  # by fixture's key
    left: dict[int, Stage] = {}  # the entrants who have gone home, and in which stage

    def __post_init__(self) -> None:
        for result in self.results.values():
            if (len(result.score), len(result.twenties)) != (2, 2) or result.winner not in (0, 1, None):
                raise ValueError("a result is not of two sides")

    def with_result(self, fixture: Fixture, result: Result) -> "Night":
        """Return the club night with `result` recorded for the scheduled game `fixture`.

        It replaces any earlier result of that game.
        """
        return replace(self, results={**self.results, fixture.key: result})


def new_night(programme: Programme) -> Night:
    """Return a club night that starts now, with no results. It is not saved yet."""
    return Night(id=new_id(), started=now(), programme=programme)


def with_present_names(nights: Sequence[Night], directory: Directory) -> list[Night]:
    """Return the club nights with each named player's id and name brought up to date, for showing."""
    mentions = [
        Mention(player.person, player.name, night.started)
        for night in nights
        for player in night.programme.players
        if player.is_named_person
    ]
    identities = iter(directory.identify_all(mentions))

    def identified(player: Player) -> Player:
        return replace(player, **next(identities)._asdict()) if player.is_named_person else player

    return [
        replace(night, programme=night.programme.with_players([*map(identified, night.programme.players)]))
        for night in nights
    ]


def change_night(night: Night, change: Callable[[Night], Night]) -> Night:
    """Apply the function `change` to the club night as its file now has it, and save and return that.

    The file is read again because another running copy of the game may have added to it.
    """
    return JsonFile(f"nights/{night.id}.json", FORMAT, night, always=True).update(change)


def read_night(night_id: str) -> Night:
    """Return the saved club night with this id. Raise BadInput if it cannot be opened."""
    return FORMAT.read(home() / "nights" / f"{night_id}.json", Night)


def saved_nights() -> tuple[list[Night], list[str]]:
    """Return the saved club nights, the last started first, and an error for each unreadable one."""
    nights, faults = [], []
    for path in (home() / "nights").glob("[!.]*.json"):
        try:
            nights.append(FORMAT.read(path, Night))
        except BadInput as error:
            faults.append(str(error))
    return sorted(nights, key=lambda night: night.started, reverse=True), faults
