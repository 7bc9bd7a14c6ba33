"""This module keeps the positions that the player has saved, each as a setup file with its name as title."""

import dataclasses
import os
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple

import tomlkit
from msgspec.structs import replace

from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.exercises.setup import MAX_BYTES, Setup
from crokinole.exercises.setup_writing import setup_text
from crokinole.files.folders import file_names, locked_for_writing, toml_files, write_whole
from crokinole.files.text import folded, one_line
from crokinole.files.toml import read_toml
from crokinole.messages import msg, plural
from crokinole.storage.past import stamp
from crokinole.storage.practice import positions_folder

MAX_NAME: Final = 80  # characters


class NameTaken(BadInput):
    """`NameTaken` is raised for a name that a saved position has already."""


class SavedPosition(NamedTuple):
    """A `SavedPosition` is the file of one saved position, which has not been read."""

    path: Path
    when: datetime

    @property
    def name(self) -> str:
        """Return the position's name: its title, or its file's name if it has none that can be read."""
        with suppress(BadInput):
            title = read_toml(self.path, MAX_BYTES).get("title")
            if isinstance(title, str) and title.strip():
                return one_line(title[:500])
        return one_line(self.path.stem)


def saved_positions() -> list[SavedPosition]:
    """Return every saved position, the newest first."""
    written = [(found[0], path) for path in toml_files(positions_folder()) if (found := stamp(path))]
    return [
        SavedPosition(path, datetime.fromtimestamp(when / 1e9))
        for when, path in sorted(written, reverse=True)
    ]


def free_name(name: str) -> str:
    """Return `name`, with a number after it if a saved position has it already."""
    taken = {folded(saved.name) for saved in saved_positions()}
    numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(free for free in numbered if folded(free) not in taken)


def save_position(setup: Setup, name: str, registry: PluginRegistry, replaces: bool = False) -> Path:
    """Save a position under a name, and return its path. A taken name is refused, unless it `replaces`."""
    name, folder = _checked(name), positions_folder()
    named = replace(setup.preset, title=name, summary="")
    text = setup_text(
        dataclasses.replace(setup, preset=named, attempts=setup.attempts or (setup.shooter,)), registry
    )
    with locked_for_writing(folder):
        if replaces and (taken := _called(name)):
            write_whole(taken[0], text.encode())
            return taken[0]
        _refuse_taken(name)
        # Some systems tell no capitals apart, and a file that was put there by hand may have them.
        stems = {folded(path.stem) for path in folder.iterdir()}
        path = folder / f"{next(stem for stem in file_names(name, 'position') if stem not in stems)}.toml"
        write_whole(path, text.encode())
    return path


def rename_position(path: Path, name: str) -> None:
    """Give a saved position another name. Its file keeps its own name, its comments and its date."""
    name = _checked(name)
    with locked_for_writing(path.parent):
        read_toml(path, MAX_BYTES)  # says what is wrong with it, if anything is
        _refuse_taken(name, path)
        before, document = path.stat(), tomlkit.parse(path.read_text("utf-8-sig"))
        document["title"] = name
        write_whole(path, tomlkit.dumps(document).encode())
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def _checked(name: str) -> str:
    """Return a name as one printable line. Raise BadInput if it is empty or too long."""
    if not (name := one_line(name)):
        raise BadInput(msg("Give the position a name."))
    if len(name) > MAX_NAME:
        raise BadInput(
            plural(
                "A name has at most {count} character.", "A name has at most {count} characters.", MAX_NAME
            )
        )
    return name


def _called(name: str) -> list[Path]:
    """Return the files of the saved positions that have this name, the newest first."""
    return [saved.path for saved in saved_positions() if folded(saved.name) == folded(name)]


def _refuse_taken(name: str, own: Path | None = None) -> None:
    """Raise NameTaken if a saved position has this name, other than the one in the file `own`."""
    if any(path != own for path in _called(name)):
        raise NameTaken(msg("You have a position called “{name}” already. Choose another name.", name=name))
