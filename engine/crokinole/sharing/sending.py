"""This module puts a file for a friend where the player will find it."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

import platformdirs

from crokinole.files.folders import file_names, home, locked_for_writing, write_whole

Kind = Literal["rules", "board", "drill", "position", "game", "theme", "clip", "picture"]


class SharedFile(NamedTuple):
    """A `SharedFile` is one thing that a player made, as the whole content of a file."""

    kind: Kind
    title: str  # the file is named after it
    suffix: str
    data: bytes


def downloads_folder() -> Path:
    """Return the user's Downloads folder, where files for friends are put and files from them arrive."""
    return platformdirs.user_downloads_path()


def write_shared(file: SharedFile) -> Path:
    """Write the file into Downloads under a name that is free, and return its path, or raise BadInput.

    If it is there already, that path is returned.
    """
    paths = (downloads_folder() / f"{name}{file.suffix}" for name in file_names(file.title, file.kind))
    with locked_for_writing(home()):  # a lock in Downloads would be litter
        path = next(path for path in paths if not os.path.lexists(path) or _holds(path, file.data))
        if not path.exists():
            write_whole(path, file.data)
    return path


def _holds(path: Path, data: bytes) -> bool:
    """Return whether `path` is a file that can be read, with exactly this content."""
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
