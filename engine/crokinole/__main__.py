"""This module makes `python -m crokinole` do what the `crokinole` command does."""

import sys
from pathlib import Path

# Python has put the current folder first, where the game would take a stranger's files for plugins.
if sys.path[0] == str(Path.cwd()):
    del sys.path[0]

from crokinole.cli import main

main()
