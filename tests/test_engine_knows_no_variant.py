"""The engine has no special case for a variant, so it has no need of their names."""

import re
from pathlib import Path

from rules.builders import registry

ENGINE = Path(__file__).parents[1] / "engine"


def lines_with(pattern):
    files = [path for path in ENGINE.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    assert ENGINE / "crokinole" / "board.py" in files
    return [
        f"{path.relative_to(ENGINE)}:{number}"
        for path in files
        for number, line in enumerate([path.name, *path.read_text("utf-8", "replace").splitlines()])
        if re.search(pattern, line, re.IGNORECASE)
    ]


def test_the_words_zombie_and_cheek_appear_nowhere_in_the_engine():
    assert lines_with("zombie|cheek") == []


def test_the_engine_names_no_plugin_and_none_of_their_presets():
    plugins = [plugin for plugin in registry().plugins if plugin.origin == "built in"]
    names = {name for it in plugins for variant in it.variants for name in (variant.name, *variant.presets)}
    assert {"classic", "tournament", "nca", "cutthroat"} <= names
    assert lines_with(f"(?<![a-z])({'|'.join(names)})(?![a-z])") == []
