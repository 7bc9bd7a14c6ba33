"""Each person's runs of each drill, and the computer's rates at drills that do not give them."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Final

import msgspec
from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile
from crokinole.play.stroke import Aids, Hand

FORMAT: Final = Format("file")


class Run(msgspec.Struct, frozen=True):
    drill: str
    person: str  # their key among the people
    when: datetime
    hand: Hand
    aids: Aids
    made: Annotated[tuple[bool, ...], msgspec.Meta(min_length=1)]  # whether each shot came off

    @property
    def rate(self) -> float:
        return sum(self.made) / len(self.made)


def streaks(made: tuple[bool, ...]) -> list[int]:
    """The lengths of the streaks between misses. The last is the one that is going on."""
    return [len(streak) for streak in bytes(made).split(b"\0")]


class _File(msgspec.Struct, frozen=True):
    runs: tuple[Run, ...]
    rates: dict[str, dict[str, Annotated[float, msgspec.Meta(ge=0, le=1)]]]  # by the drill's digest


def _file() -> JsonFile[_File]:
    return JsonFile("drills.json", FORMAT, _File((), {}))


def _stored() -> _File:
    try:
        return _file().read()
    except BadInput:
        return _file().empty  # the next run that is kept reports it


def runs_of(person: str, hand: Hand) -> list[Run]:
    """The oldest first."""
    return [run for run in _stored().runs if (run.person, run.hand) == (person, hand)]


def keep_run(run: Run) -> str:
    """Gives a warning, or nothing."""
    try:
        _file().update(lambda it: replace(it, runs=(*it.runs, run)))
    except (BadInput, UnicodeError) as error:
        return f"This run was not kept. {error}"
    return ""


def hand_runs_on(old: str, new: str) -> None:
    """Give one person's runs another key, since they have been renamed."""
    _file().update(
        lambda it: replace(
            it, runs=tuple(replace(run, person=new) if run.person == old else run for run in it.runs)
        )
    )


def known_rates(digest: str) -> dict[str, float]:
    return _stored().rates.get(digest, {})


def keep_rates(digest: str, rates: dict[str, float]) -> None:
    with suppress(BadInput):  # they can be measured again
        _file().update(lambda it: replace(it, rates={**it.rates, digest: rates}))
