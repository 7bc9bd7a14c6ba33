"""The position on the practice table, kept from one visit to the next."""

import os
from datetime import datetime
from pathlib import Path

from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import CrokinoleError
from crokinole.exercises.setup import Setup, read_setup, setup_text
from crokinole.files.folders import changing, home, set_aside, write_whole


def _path() -> Path:
    return home() / "practice.toml"


def kept_position(registry: PluginRegistry) -> Setup | None:
    """Raises BadInput if there is one that cannot be opened."""
    return read_setup(_path(), registry) if os.path.lexists(_path()) else None


def keep_position(setup: Setup, registry: PluginRegistry) -> None:
    """Store the practice table's position. An earlier one that cannot be opened is set aside, not lost."""
    text = _text(setup, registry)
    with changing(home()):
        try:
            kept_position(registry)
        except CrokinoleError:
            set_aside(_path())
        write_whole(_path(), text)


def save_position(setup: Setup, registry: PluginRegistry) -> None:
    """Save the position among the user's setups, under a name of its own."""
    write_whole(
        home() / "setups" / f"practice-{datetime.now():%Y-%m-%d-%H%M%S-%f}.toml", _text(setup, registry)
    )


def _text(setup: Setup, registry: PluginRegistry) -> bytes:
    return setup_text(setup.preset, setup.state.discs, registry, setup.attempts).encode()
