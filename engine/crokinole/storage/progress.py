"""Which lessons and puzzles have been solved."""

from typing import Final

import msgspec

from crokinole.errors import BadInput
from crokinole.files.formats import Format
from crokinole.files.json_file import JsonFile

FORMAT: Final = Format("file")


class _Progress(msgspec.Struct):
    solved: tuple[str, ...]


def _file() -> JsonFile[_Progress]:
    return JsonFile("progress.json", FORMAT, _Progress(()))


def solved() -> set[str]:
    """The names of the solved exercises: none if their file is broken, which `mark_solved` reports."""
    try:
        return set(_file().read().solved)
    except BadInput:
        return set()


def mark_solved(name: str) -> str:
    """Gives a warning, or nothing."""
    try:
        _file().update(lambda it: _Progress(tuple(sorted({*it.solved, name}))))
    except BadInput as error:
        return f"Your progress was not saved. {error}"
    return ""
