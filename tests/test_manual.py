"""The manual's pages, followed as a reader would: each titled block is saved, and each command run."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from catalogue.kit import ROOT, folder, run
from crokinole.catalogue.preset import variant_fields
from crokinole.files.fields import fields_of
from crokinole.motion import Physics
from marks import slow


def follow(line, monkeypatch):
    program, *words = shlex.split(line, comments=True)
    if program == "cd":
        monkeypatch.chdir(words[0])
    elif program == "python":
        subprocess.run([sys.executable, *words], check=True)
    else:
        assert program == "crokinole"
        if words[0] == "play":
            words = ["simulate", *words[1:], "--seed", "1"]  # the same game, with no window
        if words[0] == "club" and words[2:] in ([], ["--new"]):
            words += ["--json"]
        if words[:2] == ["plugins", "check"]:
            words += ["--games", "1"]
        ran = run(*words)
        assert ran.status == 0, f"{line}\n{ran.err}"


@pytest.mark.parametrize(
    "page",
    [
        "galleries.md",
        "hooks.md",
        "nights.md",
        *slow("boards.md", "bots.md", "club.md", "configuration.md", "plugins.md", "writing-plugins.md"),
    ],
)
def test_every_example_works(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "plugins" / "examples", "plugins/examples")
    text = (ROOT / "docs" / page).read_text("utf-8")
    blocks = re.findall(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', text, re.DOTALL | re.MULTILINE)
    assert len(blocks) == text.count("```") / 2 > 0
    for language, title, body in blocks:
        if title:
            folder(Path(), {title: body})
        else:
            assert language == "sh"
            for line in body.splitlines():
                follow(line, monkeypatch)


def test_every_built_in_option_is_in_the_manual(registry):
    text = (ROOT / "docs" / "configuration.md").read_text("utf-8")
    variants = [*registry.games.values(), *registry.modifiers.values()]
    options = {*fields_of(Physics), *(name for it in variants for name in variant_fields(it))}
    assert options <= set(re.findall(r"`(\w+)`", text))
