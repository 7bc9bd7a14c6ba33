"""This module keeps the position on the practice table from one visit to the next."""

import os
from pathlib import Path

from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import CrokinoleError
from crokinole.exercises.setup import Setup, read_setup
from crokinole.exercises.setup_writing import setup_text
from crokinole.files.folders import home, keep_backup, locked_for_writing, write_whole


def position_path() -> Path:
    """Return the path of practice.toml."""
    return home() / "practice.toml"


def positions_folder() -> Path:
    """Return the folder of the positions that the user has saved or opened."""
    return home() / "setups"


def load_position(registry: PluginRegistry) -> Setup | None:
    """Return the practice table's stored position, if any. Raise BadInput if it cannot be opened."""
    return read_setup(position_path(), registry) if os.path.lexists(position_path()) else None


def keep_position(setup: Setup, registry: PluginRegistry) -> None:
    """Store the practice table's position. An earlier one that cannot be opened is set aside, not lost."""
    text = position_text(setup, registry).encode()
    with locked_for_writing(home()):
        try:
            load_position(registry)
        except CrokinoleError:
            keep_backup(position_path())
        write_whole(position_path(), text)


def position_text(setup: Setup, registry: PluginRegistry) -> str:
    """Return the position as the text of a setup file."""
    return setup_text(setup, registry)
