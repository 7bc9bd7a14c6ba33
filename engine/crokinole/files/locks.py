"""File locks let copies of the program that share a folder take turns."""

import errno
import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Final

# Seconds. A copy holds a folder's lock for one write, so one that holds it this long has been stopped.
_PATIENCE: Final = 1.0
# Seconds after which a folder's marker file is taken to be left by a crash on another computer.
_MARKER_LIFETIME: Final = 60.0
# What a network folder answers if it has no locks.
_NO_LOCKS: Final = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)
MARKER_SUFFIX: Final = "-marker"


def load_locks() -> None:
    """Import the library ahead of the first lock. That is slow, so the launch goes without it."""
    import_module("filelock")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other copies from writing in `folder`. The lock is freed even if this copy is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    with acquire(folder / ".lock", _PATIENCE, _MARKER_LIFETIME):
        yield


def acquire(path: Path, patience: float, lifetime: float = math.inf) -> AbstractContextManager[object]:
    """Take the lock at `path`, and return what releases it. Raises TimeoutError after `patience` seconds.

    Where the file system has no locks, a marker file that names this process stands in. Such a marker is
    ignored once that process has ended, or once it is older than `lifetime` seconds.
    """
    import filelock

    try:
        try:
            return filelock.FileLock(path).acquire(patience, poll_interval=0.002)
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
        marker = Path(f"{path}{MARKER_SUFFIX}")
        with suppress(FileNotFoundError):
            if time.time() - marker.stat().st_mtime > lifetime:
                marker.unlink()
        return filelock.SoftFileLock(marker).acquire(patience, poll_interval=0.002)
    except filelock.Timeout:
        raise TimeoutError(errno.EBUSY, "another copy of the game is writing there") from None
