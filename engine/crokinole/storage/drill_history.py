"""This module keeps each person's runs of drills, and the computer's rates at drills that give none."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Final

import msgspec
from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.files.formats import Document, Format
from crokinole.files.json_file import JsonFile
from crokinole.files.text import folded
from crokinole.messages import msg
from crokinole.play.record import Player
from crokinole.play.stroke import Aids, Hand
from crokinole.storage.people import People
from crokinole.storage.people_file import Mention, migrated_key


def _to_format_2(file: Document) -> None:
    """Upgrade drills.json from format 1 in place, by giving each drill attempt its player's id and name.

    They replace the key that format 1 made from the name.
    """
    with suppress(KeyError, TypeError, AttributeError):  # a damaged file is reported when it is decoded
        for run in file["runs"]:
            run["person"], run["name"] = migrated_key(run["person"])


FORMAT: Final = Format("file", (_to_format_2,))


class Run(msgspec.Struct, frozen=True):
    """A `Run` is one person's series of shots at a drill."""

    drill: str
    person: str  # their id, or empty if they gave no name
    when: Annotated[datetime, msgspec.Meta(tz=True)]
    hand: Hand
    aids: Aids
    made: Annotated[tuple[bool, ...], msgspec.Meta(min_length=1)]  # whether each shot came off
    name: str = ""  # the person's name at the time
    helped: bool = False  # whether the coach showed any of its shots

    @property
    def rate(self) -> float:
        """Return the share of the shots that succeeded in this attempt at a drill, from 0 to 1."""
        return sum(self.made) / len(self.made)


def best_run(runs: Iterable[Run], drill: str) -> Run | None:
    """Return the earliest of the best runs of a drill that had no help, or None if there is none."""
    unhelped = (run for run in runs if run.drill == drill and not run.helped)
    return max(unhelped, key=lambda run: run.rate, default=None)


def streaks(made: tuple[bool, ...]) -> list[int]:
    """Return the length of each streak of successful shots in `made`, the current streak last.

    Every miss starts a new streak, so a length may be 0.
    """
    lengths = [0]
    for came_off in made:
        if came_off:
            lengths[-1] += 1
        else:
            lengths.append(0)
    return lengths


class _DrillsFile(msgspec.Struct, frozen=True):
    """A `_DrillsFile` is the content of drills.json."""

    runs: tuple[Run, ...]
    rates: dict[str, dict[str, Annotated[float, msgspec.Meta(ge=0, le=1)]]]  # by the drill's digest


def _file() -> JsonFile[_DrillsFile]:
    """Return the object that reads and updates drills.json, the file of results at practice drills."""
    return JsonFile("drills.json", FORMAT, _DrillsFile((), {}))


def _stored() -> _DrillsFile:
    """Return the content of drills.json, which is empty if the file is broken. `keep_run` reports that."""
    try:
        return _file().read()
    except BadInput:
        return _file().empty


def runs_of(player: Player, people: People) -> list[Run]:
    """Return a player's stored attempts at all practice drills, the oldest first.

    Only those played at the player's present difficulty setting, their `hand`, are included.
    """
    runs = _stored().runs
    mentions = [Mention(run.person, run.name, run.when) for run in runs]
    return [
        run
        for run, identity in zip(runs, people.directory.identify_all(mentions), strict=True)
        if (folded(identity.name), run.hand) == (folded(player.name), player.hand)
    ]


def keep_run(run: Run) -> str:
    """Save one person's series of shots at a practice drill. Return a warning if that fails, or else ""."""
    try:
        _file().update(lambda stored: replace(stored, runs=(*stored.runs, run)))
    except (BadInput, UnicodeError) as error:
        return msg("This run was not kept. {reason}", reason=str(error))
    return ""


def known_rates(digest: str) -> dict[str, float]:
    """Return each computer level's stored success rate at a practice drill, or {} if there is none.

    `digest` is the hash of the drill's setup.
    """
    return _stored().rates.get(digest, {})


def keep_rates(digest: str, rates: dict[str, float]) -> None:
    """Store each computer level's success rate at a practice drill, ignoring a failure to save.

    `digest` is the hash of the drill's setup.
    """
    with suppress(BadInput):  # they can be measured again
        _file().update(lambda stored: replace(stored, rates={**stored.rates, digest: rates}))
