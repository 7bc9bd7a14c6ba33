"""The position on the practice table, kept from one visit to the next."""

import os
from pathlib import Path

from crokinole.catalogue.shelf import Shelf
from crokinole.exercises.setup import Setup, read_setup, setup_text
from crokinole.files.folders import home, write_whole


def _path() -> Path:
    return home() / "practice.toml"


def kept_position(shelf: Shelf) -> Setup | None:
    """Raises BadInput if there is one that cannot be opened."""
    return read_setup(_path(), shelf) if os.path.lexists(_path()) else None


def keep_position(setup: Setup, shelf: Shelf, path: Path | None = None) -> None:
    write_whole(path or _path(), setup_text(setup.preset, setup.state.discs, shelf, setup.attempts).encode())
