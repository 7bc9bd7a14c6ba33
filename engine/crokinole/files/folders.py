"""This module says where the user's files are, and writes them safely."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO, Final

import platformdirs

from crokinole.errors import BadInput
from crokinole.files.locks import locked
from crokinole.files.scratch import scratch_folder
from crokinole.files.text import folded
from crokinole.messages import msg

WINDOWS_DEVICES: Final = r"con|prn|aux|nul|com\d|lpt\d"


def home() -> Path:
    """Return the folder of all the user's files, which the variable CROKINOLE_HOME can move."""
    moved = os.environ.get("CROKINOLE_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path("crokinole", appauthor=False)


def presets_folder() -> Path:
    """Return the folder of the user's own presets."""
    return home() / "presets"


def meetings_folder() -> Path:
    """Return the folder of the games under way with friends elsewhere."""
    return home() / "meetings"


def games_folder() -> Path:
    """Return the folder of the user's saved games."""
    return home() / "games"


def cache_folder() -> Path:
    """Return the folder of what the game has worked out and kept, all of which it can work out again."""
    return home() / "cache"


def toml_files(folder: Path) -> list[Path]:
    """Return the TOML files in a folder that are not hidden, sorted by name."""
    return sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))


@contextmanager
def replacement_file(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """Yield a file to write that replaces `path` once it is whole, so a crash or full disk loses nothing.

    No other user can read a `private` one, from its first byte on. On Windows, its folder decides that.
    """
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, msg("it is a folder"))
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(path.parent, "writing") as scratch:
        draft = scratch / "draft"
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def reporting_write_errors(path: Path) -> Iterator[None]:
    """Turn a failure to write, within the block, into BadInput that names `path`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(
            msg("{path}: cannot be written ({reason})", path=path, reason=error.strerror)
        ) from error


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """Replace the file at `path` with `data` in one step. Raise BadInput if it cannot be written."""
    with reporting_write_errors(path), replacement_file(path, private) as file:
        file.write(data)


@contextmanager
def locked_for_writing(folder: Path) -> Iterator[None]:
    """Hold the lock of `folder` while a file in it is read and written. A failure names the folder."""
    with reporting_write_errors(folder), locked(folder):
        yield


def delete_file(path: Path) -> None:
    """Delete a file from one of the user's folders, if it is still there. Raise BadInput if that fails."""
    with locked_for_writing(path.parent):
        path.unlink(missing_ok=True)


def keep_backup(path: Path) -> Path:
    """Copy a file that is about to be replaced to NAME.old, or NAME.old2 and so on. Return the copy."""
    copies = (path.with_name(f"{path.name}.old{number if number > 1 else ''}") for number in count(1))
    copy = next(copy for copy in copies if not os.path.lexists(copy))
    write_whole(copy, path.read_bytes())
    return copy


def file_names(title: str, fallback: str) -> Iterator[str]:
    """Yield file names for a title, with no suffix and without end: "my-game", "my-game-2" and so on.

    `fallback` stands in for a title that has no letters or digits.
    """
    stem = "-".join(re.findall(r"\w+", folded(title)))[:50].strip("-") or fallback
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return (name for name in names if not re.fullmatch(WINDOWS_DEVICES, name))
