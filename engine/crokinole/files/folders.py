"""Where the user's files live, and how one is written."""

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

_WINDOWS_DEVICES: Final = r"con|prn|aux|nul|com\d|lpt\d"


def home() -> Path:
    moved = os.environ.get("CROKINOLE_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path("crokinole", appauthor=False)


def presets_folder() -> Path:
    return home() / "presets"


def games_folder() -> Path:
    return home() / "games"


def toml_files(folder: Path) -> list[Path]:
    """Those that are not hidden, in order."""
    return sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole: a crash or a full disk loses nothing."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(path.parent, "writing") as scratch:
        draft = scratch / "draft"
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write into a message that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"{path}: cannot be written ({error.strerror})") from error


def write_whole(path: Path, data: bytes) -> None:
    with writing(path), replacing(path) as file:
        file.write(data)


@contextmanager
def changing(folder: Path) -> Iterator[None]:
    """Hold the lock of `folder` while a file in it is read and written. A failure names the folder."""
    with writing(folder), locked(folder):
        yield


def set_aside(path: Path) -> Path:
    """Copy a file that is about to be replaced to NAME.old, or NAME.old2 and so on. Returns the copy."""
    copies = (path.with_name(f"{path.name}.old{number if number > 1 else ''}") for number in count(1))
    copy = next(copy for copy in copies if not os.path.lexists(copy))
    write_whole(copy, path.read_bytes())
    return copy


def file_names(title: str, otherwise: str) -> Iterator[str]:
    """Names for a file with that title, without a suffix: "my-game", "my-game-2" and so on for ever."""
    stem = "-".join(re.findall(r"\w+", folded(title)))[:50].strip("-") or otherwise
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return (name for name in names if not re.fullmatch(_WINDOWS_DEVICES, name))
