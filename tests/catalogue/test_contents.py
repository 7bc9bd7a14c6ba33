"""A plugin's content hash, which is the same wherever and however the same plugin is installed."""

import shutil
import sys
import zipfile

import pytest

from catalogue.kit import ROOT, code, files, folder, forget, run
from crokinole.catalogue.contents import content_hash
from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.sources import registry_for
from crokinole.install.gallery import shipped_gallery

PLUGIN = {
    "game/__init__.py": "import os, game_helper as helper\nfrom game.rules import Rules\n",
    "game/rules.py": "import library\nPOINTS = 20\n",
    "game/variant.toml": 'name = "game"\n',
    "game/layouts/first.json": "[1]\n",
    "game_helper.py": "ROUNDS = 4\n",
}
# What pip leaves in a folder that has the plugin, and a library that it uses.
FROM_PIP = {
    "my_game-1.0.dist-info/METADATA": "Name: My.Game\nVersion: 1.0\n",
    "my_game-1.0.dist-info/RECORD": "".join(f"{name},,\n" for name in PLUGIN),
    "library.py": "VERSION = 3\n",
    "library-3.dist-info/METADATA": "Name: library\n",
}


def hash_of(path, contents):
    return content_hash(folder(path, contents) / "game", "My.Game")


@pytest.mark.parametrize(
    "changes",
    [
        {name: text.replace("\n", "\r\n") for name, text in PLUGIN.items()},
        {name: "\ufeff" + text for name, text in PLUGIN.items()},
        {"game/__pycache__/rules.cpython-313.opt-1.pyc": b"\0", "game/rules.py~": "old"},
        {"game/.DS_Store": b"\0", "game/._rules.py": b"\0", "game/Thumbs.db": b"\0"},
        {"game/tests/helpers.py": "", "game/test_rules.py": "", "game/conftest.py": "", "tests/a.py": ""},
        {"game/locale/fr/LC_MESSAGES/game.mo": b"\0", "game/locale/game.pot": "", "game/README.md": ""},
        {"game/presets/quick.toml": "", "game/lessons/first.toml": "", "game/boards/small.toml": ""},
        {"another_plugin/__init__.py": "", "pyproject.toml": ""},
        FROM_PIP,
    ],
)
def test_what_cannot_change_a_ruling_leaves_the_hash_alone(tmp_path, changes):
    assert hash_of(tmp_path / "one", PLUGIN) == hash_of(tmp_path / "other", PLUGIN | changes)


@pytest.mark.parametrize("beside", [{}, FROM_PIP])
@pytest.mark.parametrize("name", [*PLUGIN, "game/new.py", "game/presets/make.py"])
def test_any_change_to_its_code_or_data_changes_the_hash(tmp_path, name, beside):
    changed = PLUGIN | beside | {name: PLUGIN.get(name, "") + " "}
    assert hash_of(tmp_path / "one", PLUGIN | beside) != hash_of(tmp_path / "other", changed)


def test_a_plugin_of_one_file_is_hashed_without_its_neighbours(tmp_path, monkeypatch):
    project = files()
    project["mine_plugin.py"] = project.pop("mine_plugin/__init__.py")
    forget(monkeypatch, "mine_plugin")
    with registry_for(str(folder(tmp_path / "project", project)), None) as (registry, _, _):
        alone = folder(tmp_path / "alone", {"mine_plugin.py": code(), "other.py": ""}) / "mine_plugin.py"
        assert registry.plugins[-1].content == content_hash(alone, "")


def test_the_built_in_plugins_differ_and_are_the_same_in_a_download(tmp_path, registry):
    for plugin in registry.plugins:
        copy = shutil.copytree(plugin.code, tmp_path / "lib" / plugin.code.name)
        for name in ("crokinole", "msgspec"):
            folder(tmp_path / "lib", {f"{name}/__init__.py": "", f"{name}-1.dist-info/METADATA": ""})
        assert content_hash(copy, plugin.package) == plugin.content
    assert len({plugin.content for plugin in registry.plugins}) == 5


@pytest.mark.slow
def test_an_example_is_the_same_from_its_folder_from_a_gallery_and_from_pip(tmp_path, monkeypatch):
    from hatchling.builders.wheel import WheelBuilder

    source = ROOT / "plugins" / "examples" / "starlight"
    forget(monkeypatch, "crokinole_starlight")
    monkeypatch.setattr(sys, "path", list(sys.path))
    with registry_for(str(source), None) as (registry, _, _):
        from_folder = registry.plugins[-1].content
    assert run("plugins", "install", "starlight", "--yes").status == 0
    installed = PluginRegistry().plugins[-1]
    assert (installed.origin, installed.content) == ("installed", from_folder)
    with zipfile.ZipFile(next(WheelBuilder(str(source)).build(directory=str(tmp_path)))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert content_hash(tmp_path / "site" / "crokinole_starlight", "crokinole-starlight") == from_folder


def test_each_plugin_in_the_games_gallery_has_the_hash_of_its_source(tmp_path):
    gallery = shipped_gallery()
    for entry in (entry for entry in gallery.entries if entry.is_code):
        with zipfile.ZipFile(gallery.resolve(entry.download)) as packed:
            packed.extractall(tmp_path / entry.name)
        (source,) = (ROOT / "plugins" / "examples" / entry.name / "src").glob("crokinole_*")
        (unpacked,) = (tmp_path / entry.name).rglob(source.name)
        assert content_hash(unpacked, "") == content_hash(source, "")
