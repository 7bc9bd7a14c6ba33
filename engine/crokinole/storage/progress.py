"""This module keeps which lessons and puzzles have been solved."""

from typing import Final

import msgspec

from crokinole.errors import BadInput
from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile
from crokinole.messages import msg

FORMAT: Final = Format("file")


class _Progress(msgspec.Struct):
    """A `_Progress` is the content of progress.json."""

    solved: tuple[str, ...]


def _file() -> JsonFile[_Progress]:
    """Return the object that reads and updates progress.json, the file of solved exercises."""
    return JsonFile("progress.json", FORMAT, _Progress(()))


def solved() -> set[str]:
    """Return the names of the solved exercises: none if their file is broken, as `mark_solved` reports."""
    try:
        return set(_file().read().solved)
    except BadInput:
        return set()


def mark_solved(name: str) -> str:
    """Store that the named exercise has been solved. Return a warning, or ""."""
    try:
        _file().update(lambda stored: _Progress(tuple(sorted({*stored.solved, name}))))
    except BadInput as error:
        return msg("Your progress was not saved. {reason}", reason=str(error))
    return ""
