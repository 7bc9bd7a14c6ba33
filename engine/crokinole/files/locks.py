"""This module has the file locks that let copies of the program that share a folder take turns."""

import errno
import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Final

from crokinole.messages import msg

# Seconds. A copy holds a folder's lock for one write, so one that holds it this long has been stopped.
_LOCK_TIMEOUT: Final = 1.0
# Seconds after which a folder's marker file is taken to be left by a crash on another computer.
_MARKER_LIFETIME: Final = 60.0
# What a network folder answers if it has no locks.
_NO_LOCKS: Final = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)
MARKER_SUFFIX: Final = "-marker"


def load_locks() -> None:
    """Import the slow `filelock` library now, so that taking the first lock does not have to wait for it."""
    import_module("filelock")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold a lock on `folder` during the block, so that no other running copy of the game writes there.

    The folder is made if need be, and TimeoutError is raised if another copy keeps the lock too long.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with acquire(folder / ".lock", _LOCK_TIMEOUT, _MARKER_LIFETIME):
        yield


def acquire(path: Path, timeout: float, lifetime: float = math.inf) -> AbstractContextManager[object]:
    """Take the lock at `path`, and return what releases it. Raise TimeoutError after `timeout` seconds.

    Where the file system has no locks, a marker file that names this process stands in. Such a marker is
    ignored once that process has ended, or once it is older than `lifetime` seconds.
    """
    import filelock

    try:
        try:
            return filelock.FileLock(path).acquire(timeout, poll_interval=0.002)
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
        marker = Path(f"{path}{MARKER_SUFFIX}")
        with suppress(FileNotFoundError):
            if time.time() - marker.stat().st_mtime > lifetime:
                marker.unlink()
        return filelock.SoftFileLock(marker).acquire(timeout, poll_interval=0.002)
    except filelock.Timeout:
        raise TimeoutError(errno.EBUSY, msg("another copy of the game is writing there")) from None
