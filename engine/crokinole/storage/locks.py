"""Turn-taking between copies of the program that share a folder."""

import errno
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

# Seconds. A copy holds the lock for one write, so one that holds it this long has been stopped.
_PATIENCE: Final = 1.0

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other copies from writing in `folder`. The system frees the lock if this copy is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + _PATIENCE
    with (folder / ".lock").open("ab") as file:
        while True:
            try:
                _take(file.fileno())
                break
            except (BlockingIOError, PermissionError):
                if time.monotonic() > deadline:
                    raise TimeoutError(errno.EBUSY, "another copy of the game is writing there") from None
                time.sleep(0.002)
        yield
