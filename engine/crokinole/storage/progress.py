"""Which lessons and puzzles have been solved."""

import os
from pathlib import Path
from typing import Final

import msgspec

from crokinole.errors import BadInput
from crokinole.files.folders import home, write_whole, writing
from crokinole.files.formats import Format
from crokinole.files.locks import locked

FORMAT: Final = Format("file")


class _Progress(msgspec.Struct):
    format: int
    solved: list[str]


def solved() -> set[str]:
    """The names of the solved exercises: none if their file is broken, which `mark_solved` reports."""
    try:
        return _read(home() / "progress.json")
    except BadInput:
        return set()


def mark_solved(name: str) -> str:
    """Gives a warning, or nothing."""
    path = home() / "progress.json"
    try:
        with writing(path), locked(path.parent):
            write_whole(
                path, msgspec.json.encode(_Progress(FORMAT.newest, sorted({*_read(path), name}))) + b"\n"
            )
    except BadInput as error:
        return f"Your progress was not saved. {error}"
    return ""


def _read(path: Path) -> set[str]:
    return set(FORMAT.read(path, _Progress).solved) if os.path.lexists(path) else set()
