"""Turn-taking between copies of the program that share a folder."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Final

# Seconds. A copy holds the lock for one write, so one that holds it this long has been stopped.
_PATIENCE: Final = 1.0


def load_locks() -> None:
    """Import the library ahead of the first lock. That is slow, so the launch goes without it."""
    import_module("filelock")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other copies from writing in `folder`. The system frees the lock if this copy is killed."""
    import filelock

    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(folder / ".lock").acquire(_PATIENCE, poll_interval=0.002)
    except filelock.Timeout:
        raise TimeoutError(errno.EBUSY, "another copy of the game is writing there") from None
    with held:
        yield
