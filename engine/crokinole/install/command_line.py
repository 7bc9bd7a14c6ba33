"""This module writes out commands that a person is told to type."""

import shlex
import subprocess
import sys


def as_typed(*words: str) -> str:
    """Return a command's words as one line, quoted for this system's shell."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def own_command(*words: str) -> str:
    """Return the shell line that runs `crokinole` with these words, by its full path in a frozen build."""
    return as_typed(sys.executable if getattr(sys, "frozen", False) else "crokinole", *words)
