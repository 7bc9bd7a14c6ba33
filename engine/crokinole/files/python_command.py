"""This module makes the command line of every Python process that the game starts."""

import sys


def python_command(module: str, *arguments: str) -> list[str]:
    """Return the command that runs a module of the game, with nothing imported from the current folder."""
    # Without -P, a friend's `signal.py` in the current folder would run in place of Python's own.
    flags = ["-P", "-E"] if sys.flags.ignore_environment else ["-P"]
    return [sys.executable, *flags, "-m", module, *arguments]
