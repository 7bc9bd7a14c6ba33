"""This module keeps the stars that lessons and puzzles have earned."""

from typing import Annotated, Final

import msgspec
from msgspec import Meta

from crokinole.errors import BadInput
from crokinole.files.formats import Document, Format
from crokinole.files.json_file import JsonFile
from crokinole.messages import msg

MOST_STARS: Final = 3
FEW_TRIES: Final = 3  # within which a solution earns the last star


def _give_every_star(document: Document) -> None:
    """Migrate format 1, which did not say how an exercise was solved, by giving each one every star."""
    names = msgspec.convert(document.pop("solved", None), list[str])
    document["stars"] = dict.fromkeys(names, MOST_STARS)


FORMAT: Final = Format("file", (_give_every_star,))


class _Progress(msgspec.Struct):
    """A `_Progress` is the content of progress.json."""

    stars: dict[str, Annotated[int, Meta(ge=1, le=MOST_STARS)]]  # the best, by the name of the exercise


def _file() -> JsonFile[_Progress]:
    """Return the object that reads and updates progress.json, the file of solved exercises."""
    return JsonFile("progress.json", FORMAT, _Progress({}))


def stars_for(tries: int, helped: bool) -> int:
    """Return the stars for an exercise that took so many `tries`, and was `helped` by a hint or a showing."""
    if helped:
        return 1
    return MOST_STARS if tries <= FEW_TRIES else 2


def best_stars() -> dict[str, int]:
    """Return each solved exercise's stars: none if their file is broken, as `mark_solved` reports."""
    try:
        return _file().read().stars
    except BadInput:
        return {}


def solved() -> set[str]:
    """Return the names of the solved exercises."""
    return set(best_stars())


def mark_solved(name: str, stars: int = 1) -> str:
    """Store that the named exercise has earned `stars`, unless it had more. Return a warning, or ""."""

    def with_best(stored: _Progress) -> _Progress:
        return _Progress(stored.stars | {name: max(stars, stored.stars.get(name, 0))})

    try:
        _file().update(with_best)
    except BadInput as error:
        return msg("Your progress was not saved. {reason}", reason=str(error))
    return ""
