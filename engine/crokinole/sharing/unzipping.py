"""This module takes the files out of a zip that a friend has sent, and tells which of them are programs."""

import shutil
import zipfile
from collections.abc import Iterable
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import Final
from zlib import error as ZlibError  # noqa: N812

from crokinole.errors import BadInput
from crokinole.messages import msg

MAX_BYTES: Final = 100_000_000  # unzipped
MAX_FILES: Final = 2_000

# What zipfile raises for damage, a password or a method that it lacks.
_ZIP_ERRORS: Final = (zipfile.BadZipFile, ZlibError, LZMAError, EOFError, RuntimeError, ValueError, OSError)
_LITTER: Final = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")

DAMAGED: Final = msg("It is damaged or cut short. Ask for it to be sent again.")

Members = dict[PurePosixPath, zipfile.ZipInfo]


def open_zip(path: Path) -> zipfile.ZipFile:
    """Return the zip at `path`, to be closed by the caller. Raise BadInput if it is damaged or too large."""
    try:
        archive = zipfile.ZipFile(path) if path.stat().st_size <= MAX_BYTES else None
    except _ZIP_ERRORS as error:
        raise _damage(error) from error
    if archive:
        members = archive.infolist()
        if len(members) <= MAX_FILES and sum(member.file_size for member in members) <= MAX_BYTES:
            return archive
        archive.close()
    raise BadInput(
        msg(
            "too large: the limits are {files:,} files and {bytes:,} bytes unpacked",
            files=MAX_FILES,
            bytes=MAX_BYTES,
        )
    )


def members_of(archive: zipfile.ZipFile) -> Members:
    """Return a zip's files by their paths, without hidden ones and what Finder and Explorer leave there."""
    members = {}
    for member in archive.infolist():
        name = member.filename.replace("\\", "/")
        if not member.flag_bits & 0x800:  # Finder writes UTF-8 without saying so
            name = _as_utf8(name)
        # The paths only name the files, so one that leads out of the zip is as harmless as any.
        parts = [part for part in name.split("/") if part.strip(".")]
        is_litter = any(part.startswith(".") or part.casefold() in _LITTER for part in parts)
        if parts and not (name.endswith("/") or is_litter):
            members[PurePosixPath(*parts)] = member
    return members


def _as_utf8(name: str) -> str:
    """Return a name that zipfile read in the old code page as the UTF-8 that it was, if it was."""
    try:
        return name.encode("cp437").decode()
    except UnicodeError:
        return name


def plugin_folders(paths: Iterable[PurePosixPath]) -> set[PurePosixPath]:
    """Return the folders among a zip's `paths` that hold a plugin's source or an unpacked wheel."""
    folders = set()
    for path in paths:
        if path.name == "pyproject.toml":
            folders.add(path.parent)
        elif path.parent.suffix == ".dist-info":
            folders.add(path.parent.parent)
    return {folder for folder in folders if folders.isdisjoint(folder.parents)}


def extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> None:
    """Copy one file out of a zip to `target`. Raise BadInput if it is damaged or needs a password."""
    if member.flag_bits & 0x1:
        raise BadInput(msg("It is locked with a password. Unzip it first."))
    try:
        with archive.open(member) as source, target.open("wb") as file:
            shutil.copyfileobj(source, file)
    except _ZIP_ERRORS as error:
        raise _damage(error) from error


def extract_as_zip(archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo], target: Path) -> None:
    """Copy some files out of a zip, under new names, into the zip `target`. Raise BadInput if that fails."""
    try:
        with zipfile.ZipFile(target, "w") as copy:
            for name, member in members.items():
                with archive.open(member) as source, copy.open(name, "w") as file:
                    shutil.copyfileobj(source, file)
    except _ZIP_ERRORS as error:
        raise _damage(error) from error


def _damage(error: Exception) -> BadInput:
    """Return the error for a zip that cannot be read."""
    if isinstance(error, zipfile.BadZipFile | EOFError | ZlibError):
        return BadInput(DAMAGED)
    return BadInput(msg("cannot be unpacked ({reason}).", reason=error))
