"""This module freezes Python, its standard library and Panda3D into programs that run launcher.py."""

import importlib.util
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Final

from setuptools import Distribution

# Tk, terminals and Python's own tools are of no use to a game. readline and gdbm are under the GPL.
_LEFT_OUT: Final = [
    "tkinter",
    "_tkinter",
    "turtle",
    "turtledemo",
    "idlelib",
    "curses",
    "_curses",
    "_curses_panel",
    "readline",
    "rlcompleter",
    "dbm",
    "_dbm",
    "_gdbm",
    "shelve",
    "crypt",
    "_crypt",
    "nis",
    "spwd",
    "ossaudiodev",
    "msilib",
    "_msi",
    "distutils",
    "lib2to3",
    "ensurepip",
    "venv",
    "pydoc_data",
    "test",
    "antigravity",
    "this",
    "_uuid",
    "_hashlib",
    "setuptools",
    "pkg_resources",
    "direct",
]


def freeze(platform: str, icon: Path) -> Path:
    """Build the game's stand-alone executables for `platform`, and return the folder that holds them."""
    from direct.dist.commands import build_apps  # after setuptools, which it patches

    left_out, plugins = set(_LEFT_OUT), ["pandagl", "p3openal_audio"]
    if "linux" in platform:
        # Panda3D's SQLite for Linux needs a file that only developers have.
        left_out |= {"sqlite3", "_sqlite3"}
        plugins.append("p3headlessgl")
    launcher = str(Path(__file__).with_name("launcher.py"))
    Path("requirements.txt").write_text(f"panda3d=={version('panda3d')}\n", "utf-8")
    command = build_apps(Distribution({"name": "Crokinole"}))
    options = {
        "platforms": [platform],
        "gui_apps": {"Crokinole": launcher},
        # With a second program, Panda3D would put a Mac app's libraries where the first does not look.
        "console_apps": {} if platform.startswith("macosx") else {"crokinole-cli": launcher},
        "icons": {"*": [str(icon)]},
        "plugins": plugins,
        "include_modules": {"*": ["panda3d.core", "panda3d.bullet", *_standard_modules(left_out)]},
        "exclude_modules": {"*": sorted(left_out)},
        "strip_docstrings": False,  # they are the command line's help
        "prefer_discrete_gpu": True,
        # By default, these two would fetch from Panda3D's own package index.
        "use_optimized_wheels": False,
        "pypi_extra_indexes": [],
    }
    for name, value in options.items():
        setattr(command, name, value)
    command.exclude_dependencies.append("api-ms-win-*.dll")  # Windows 10 has its own
    command.finalize_options()
    command.run()
    return Path("build", platform)


def _standard_modules(left_out: set[str]) -> list[str]:
    """Return the names of all the standard library's modules and submodules, except those `left_out`.

    A plugin may import any of them. `site` is left out too, since Panda3D brings its own.
    """
    names = []
    for name in sorted(sys.stdlib_module_names - left_out - {"site"}):
        names.append(name)
        spec = importlib.util.find_spec(name)
        for folder in map(Path, (spec and spec.submodule_search_locations) or ()):
            inner = (file.relative_to(folder).with_suffix("").parts for file in sorted(folder.rglob("*.py")))
            names += [
                ".".join((name, *parts)).removesuffix(".__init__")
                for parts in inner
                if not {"test", "tests", "__main__"} & set(parts)
            ]
    return names
