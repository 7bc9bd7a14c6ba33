"""Output, paths and pipes, as Windows has them."""

import errno
import os
import subprocess
import sys
import tomllib

import pytest

from cli.running import COMMAND, SHORT_GAME, complaint, run
from crokinole.cli import printing
from crokinole.install.command_line import own_command
from crokinole.storage.records import read_record

TITLE = "Żółw ✓ 亀"


@pytest.fixture
def preset(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(f'title = "{TITLE}"\ngame = "tournament"\n[options]\nrounds = 1', "utf-8")
    return path


@pytest.mark.slow
def test_output_is_utf_8_whatever_the_code_page(preset, tmp_path):
    def said(*words):
        env = os.environ | {"PYTHONIOENCODING": "cp1252"}
        return subprocess.run([*COMMAND, *words], env=env, capture_output=True, check=False)

    assert TITLE in said("simulate", preset, "--out", tmp_path / "game.json").stdout.decode()
    assert read_record(tmp_path / "game.json").over
    assert tomllib.loads(said("options", preset).stdout.decode())["title"] == TITLE
    assert TITLE in said("simulate", TITLE).stderr.decode()


def test_options_writes_a_new_file_and_never_over_an_old_one(preset, tmp_path):
    out = tmp_path / "new" / "copy.toml"
    assert run("options", preset, "-o", out).code == 0
    assert out.read_bytes().decode() == run("options", preset).out
    assert "copy.toml is there already" in complaint("options", "zombies", "-o", out)
    assert TITLE in out.read_text("utf-8")


@pytest.mark.parametrize("flag", [["--out", "~/game.json"], ["--out=~/game.json"]])
def test_a_tilde_is_the_home_folder_with_no_shell_to_say_so(flag, preset, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert run("simulate", "~/mine.toml", *flag).code == 0
    assert (tmp_path / "game.json").exists()
    assert not (tmp_path / "~").exists()


def test_a_reader_that_has_gone_is_no_fault():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "simulate", *SHORT_GAME, "--games", "40"], **pipes) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


def test_windows_word_for_a_closed_pipe_is_understood(monkeypatch):
    class Closed:
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    with pytest.raises(BrokenPipeError):
        printing.say("Red wins")


def test_a_folder_that_refuses_is_tried_once(tmp_path, monkeypatch):
    """On Windows `tempfile` takes a refusal for a name that is in use, and tries another."""
    tries, make = [], os.mkdir

    def refuse(path, *mode):
        if os.fspath(path) == os.fspath(tmp_path):
            make(path)
        tries.append(mode)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "mkdir", refuse)
    assert "Access is denied" in complaint("options", "classic", "-o", tmp_path / "mine.toml")
    # Any other mode would give Windows' files to their owner alone.
    assert tries == [(0o777,)]


@pytest.mark.parametrize(
    ("system", "frozen", "typed"),
    [
        ("linux", False, "crokinole plugins check 'my game'"),
        ("win32", False, 'crokinole plugins check "my game"'),
        ("win32", True, r'"C:\My games\crokinole-cli.exe" plugins check "my game"'),
    ],
)
def test_a_command_to_type_suits_the_shell_and_the_program(monkeypatch, system, frozen, typed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(sys, "frozen", frozen, raising=False)
        patch.setattr(sys, "executable", r"C:\My games\crokinole-cli.exe")
        assert own_command("plugins", "check", "my game") == typed
