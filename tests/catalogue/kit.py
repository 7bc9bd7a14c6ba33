"""Plugins made to order, and the command line in this process."""

import io
import sys
import textwrap
import types
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from crokinole.catalogue.plugins import Plugin, find_plugins, load_plugin
from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli import main

ROOT = Path(__file__).parents[2]

GAME = """
import time
from typing import Annotated, Literal

import msgspec
from crokinole import *

class Rules({base}, frozen=True, kw_only=True):
    '''A game of one round.'''
    discs_per_side: int = 1
    def points(self, tally):
        return tally
    def is_over(self, state):
        return True
{body}

@hookimpl
def crokinole_variants():
    return [Variant(api={api}, name={name!r}, title={title!r}, kind={kind!r}, options=Rules)]
"""


def code(body="", name="mine", title="Mine", api=1, kind="game"):
    """The source of a plugin with one variant, with `body` added to its class."""
    body = textwrap.indent(textwrap.dedent(body), "    ")
    base = "RoundPlay" if kind == "game" else "Options"
    return GAME.format(body=body, name=name, title=title, api=api, kind=kind, base=base)


def module(source):
    made = types.ModuleType("made_to_order")
    exec(compile(source, "rules.py", "exec"), vars(made))
    return made


def registry_with(*sources, origin="pip"):
    made = [
        load_plugin(Plugin(f"plugin-{at}", "1", origin), lambda it=it: module(it))
        for at, it in enumerate(sources)
    ]
    return PluginRegistry([*find_plugins(), *made])


def files(source=None, name="mine", version="1.0", package=None, project=""):
    """A project's files, by path."""
    package = package or f"{name.replace('-', '_')}_plugin"
    pyproject = f'[project]\nname = "{package}"\nversion = "{version}"\n{project}\n'
    pyproject += f'[project.entry-points.crokinole]\n{name} = "{package}"\n'
    return {"pyproject.toml": pyproject, f"{package}/__init__.py": source or code(name=name)}


def wheel_files(source=None, metadata=""):
    about = f"Metadata-Version: 2.1\nName: mine-plugin\nVersion: 1.0\n{metadata}"
    return {
        "mine_plugin/__init__.py": source or code(),
        "mine_plugin-1.0.dist-info/METADATA": about,
        "mine_plugin-1.0.dist-info/entry_points.txt": "[crokinole]\nmine = mine_plugin\n",
    }


def folder(path, contents):
    for name, content in contents.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def archive(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as made:
        for name, text in contents.items():
            made.writestr(name, text)
    return path


def forget(monkeypatch, name):
    """Have a module that this test imports forgotten when it ends."""
    monkeypatch.setitem(sys.modules, name, None)
    del sys.modules[name]


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def run(*words):
    out, err, status = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO(), 0
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main(list(map(str, words)))
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.buffer.getvalue().decode(), err.getvalue())
