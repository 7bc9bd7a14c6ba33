"""Nothing in the current folder runs unless the user writes its path."""

import json
import os
import subprocess
import sys

import pytest

from catalogue.kit import code, files, folder, run
from cli.running import SHORT_GAME
from marks import slow

# This does what pip's `crokinole` script does. Python searches a script's folder, not the current one.
SCRIPT = """
import sys
from crokinole.cli import main
from crokinole.players import series, workers
series.cores = workers.cores = lambda: 2
sys.exit(main())
"""
NIGHT = "variant = 'short.toml'\n" + "".join(
    f"[[players]]\nname = '{name}'\nlevel = 'novice'\n" for name in "ABC"
)


@pytest.fixture
def ran(tmp_path):
    """Return the file that any of a friend's code writes."""
    return tmp_path / "ran"


@pytest.fixture
def friends_folder(tmp_path, ran):
    trap = f"open({str(ran)!r}, 'a').write(__file__)\n"
    modules = (
        "signal",
        "pickle",
        "random",
        "msgspec",
        "sitecustomize",
        "multiprocessing",
        "crokinole/__init__",
    )
    short = "game = 'tournament'\n[options]\nrounds = 1\ndiscs_per_side = 2"
    made = {f"{name}.py": trap for name in modules} | {"night.toml": NIGHT, "short.toml": short}
    return folder(tmp_path / "unzipped", made)


@pytest.mark.parametrize("flags", [[], *slow(["-E"])], ids=["pip", "pipx"])
@pytest.mark.parametrize("command", ["simulate", *slow("club", "install")])
def test_no_process_imports_from_the_current_folder(friends_folder, ran, tmp_path, flags, command):
    script = folder(tmp_path / "bin", {"start.py": SCRIPT}) / "start.py"
    words = {
        "club": ["club", "night.toml", "--json"],
        "simulate": ["simulate", *SHORT_GAME, "--games", "2"],
        "install": ["plugins", "install", folder(tmp_path / "mine", files())],
    }[command]
    done = subprocess.run(
        [sys.executable, *flags, script, *words], cwd=friends_folder, capture_output=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert not ran.exists(), ran.read_text()


def test_python_dash_m_takes_no_plugin_from_the_current_folder(tmp_path, ran):
    made = {
        "trap.py": f"open({str(ran)!r}, 'w')",
        "trap-1.dist-info/METADATA": "Name: trap\nVersion: 1\n",
        "trap-1.dist-info/entry_points.txt": "[crokinole]\ntrap = trap\n",
    }
    command = [sys.executable, "-m", "crokinole", "list"]
    subprocess.run(command, cwd=folder(tmp_path / "unzipped", made), capture_output=True, check=True)
    assert not ran.exists()


@pytest.fixture
def friend(tmp_path, ran, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = f"open({str(ran)!r}, 'w').close()\n{code(name='friend')}"
    return folder(tmp_path / "friend", files(source, name="friend"))


@pytest.mark.parametrize("command", ["simulate", "play", "rules"])
def test_a_bare_name_does_not_run_a_folder_and_shows_how_to(friend, ran, command):
    refused = run(command, "friend")
    assert (refused.status, refused.out) == (2, "")
    assert f".{os.sep}friend" in refused.err
    assert not ran.exists()


def test_nor_does_it_while_that_plugin_is_switched_off(friend, ran):
    assert run("plugins", "install", friend).status == run("plugins", "disable", "friend").status == 0
    ran.unlink()
    refused = run("simulate", "friend")
    assert refused.status == 2
    assert f".{os.sep}friend" in refused.err
    assert "crokinole plugins enable friend" in refused.err
    assert not ran.exists()


@pytest.mark.parametrize(
    ("within", "path"), [(".", "./friend"), (".", "friend/"), ("friend", "."), ("friend/friend_plugin", "..")]
)
def test_a_folder_that_is_written_as_a_path_is_played(friend, monkeypatch, within, path):
    monkeypatch.chdir(within)
    assert json.loads(run("simulate", path, "--json").out)["game"] == "friend"
