"""Things that friends make, and the ways in which they send them."""

import zipfile
from contextlib import contextmanager

import pytest

from crokinole.catalogue.registry import PluginRegistry

RULES = 'title = "Kitchen"\ngame = "classic"\n[options]\ntarget = 35\n'
BOARD = 'title = "Grandpa"\nrail = "octagon"\npost_count = 4\n[physics]\nfriction = 0.1\n'
DRILL = """title = "Doubles two"
game = "classic"
[[scatter]]
side = 1
distance = [150, 220]
[goal]
opposing_left = 0
"""
POSITION = """title = "Tricky"
game = "classic"
seed = 4
discs = [{side = 1, x = 50, y = 0, radius = 20, mass = 2}, {neutral = true, x = 0, y = 150}]
posts = [{x = -150, y = 0}]
"""
THEME = 'title = "Cherry"\nauthor = "Ana"\nsurface_wood = "cherry"\n'
PLUGIN = {
    "pyproject.toml": '[project]\nname = "x"\nversion = "1"\n[project.entry-points.crokinole]\nx = "x"',
    "x.py": "raise SystemExit('this must never run')",
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def zipped(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@contextmanager
def at_home(folder):
    """Somebody else's computer."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROKINOLE_HOME", str(folder))
        yield PluginRegistry()


def files_in(folder):
    """Every file that is no lock or cache, with its content."""
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
