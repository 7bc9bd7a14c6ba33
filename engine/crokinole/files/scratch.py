"""This module makes scratch folders for work in progress, and clears those that a killed program left behind.

Beside each scratch folder is a lock that its owner holds. So a folder whose lock is free has no owner.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final, Literal

from crokinole.files.locks import MARKER_SUFFIX, acquire

# Outside the game's own folder only the exact form is cleared, since a user's files lie there too.
_EXACT_NAME: Final = r"\.(writing|unpacking)-[0-9a-f]{12}"
_ANY_NAME: Final = r"\.(writing|unpacking)-\w+"


@contextmanager
def scratch_folder(parent: Path, job: Literal["writing", "unpacking"], mode: int = 0o777) -> Iterator[Path]:
    """Make a folder in `parent` that is deleted afterwards, and clear abandoned ones from beside it.

    On Windows, `tempfile` tries for ever where it may not write, and what is moved out of its folders can be
    read by their owner alone.
    """
    _clear_abandoned(parent, _EXACT_NAME)
    folder = parent / f".{job}-{os.urandom(6).hex()}"
    with _own_scratch_folder(folder, timeout=1.0):
        folder.mkdir(mode)
        yield folder


def clear_abandoned_within(own_folder: Path) -> None:
    """Clear the abandoned scratch folders from every place in the game's own folder that it writes to."""
    for folder in (own_folder, *own_folder.glob("[!.]*/"), *own_folder.glob("plugins/[!.]*/")):
        _clear_abandoned(folder, _ANY_NAME)


def _clear_abandoned(parent: Path, name_pattern: str) -> None:
    """Delete each scratch folder in `parent` whose name fits the pattern and whose lock is free."""
    pattern = re.compile(rf"({name_pattern})(\.lock({MARKER_SUFFIX})?)?")
    with suppress(OSError):
        found = filter(None, map(pattern.fullmatch, os.listdir(parent)))  # noqa: PTH208 - far quicker
        for name in {match[1] for match in found}:
            with suppress(OSError), _own_scratch_folder(parent / name, timeout=0):
                pass


@contextmanager
def _own_scratch_folder(folder: Path, timeout: float) -> Iterator[None]:
    """Hold a temporary folder's lock during the block, and afterwards delete the folder and the lock.

    Raise TimeoutError if the lock is not free within `timeout` seconds.
    """
    lock = folder.with_name(f"{folder.name}.lock")
    held = acquire(lock, timeout)
    try:
        with held:
            try:
                yield
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    finally:
        with suppress(OSError):
            lock.unlink()
