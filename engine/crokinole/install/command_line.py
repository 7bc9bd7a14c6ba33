"""Commands that a person is told to type."""

import shlex
import subprocess
import sys


def as_typed(*words: str) -> str:
    """Quoted for this system's shell."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def own_command(*words: str) -> str:
    """One of the game's. A download's program has another name, and is not on the PATH."""
    return as_typed(sys.executable if getattr(sys, "frozen", False) else "crokinole", *words)
