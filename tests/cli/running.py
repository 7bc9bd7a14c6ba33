"""The `crokinole` command, run as a user runs it."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from crokinole.cli import main

COMMAND = [sys.executable, "-m", "crokinole"]
SHORT_GAME = ["tournament", "--set", "rounds=2", "--set", "discs_per_side=4"]
INPUTS = {"seat", "disc", "along", "depth", "aim", "speed", "spin"}
RESULTS = {"aim_error", "valid", "reason", "seconds", "contacts", "rest", "discs"}


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def run(*words):
    """In this process, which is quick."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as exited:
        main([str(word) for word in words])
    return Ran(exited.value.code, out.getvalue(), err.getvalue())


def run_apart(*words):
    """In a process of its own, with no display."""
    # Windows always has one, and Wine makes it of these.
    displays = () if os.name == "nt" else ("DISPLAY", "WAYLAND_DISPLAY")
    env = {key: value for key, value in os.environ.items() if key not in displays}
    done = subprocess.run(
        [*COMMAND, *map(str, words)], env=env, capture_output=True, encoding="utf-8", check=False
    )
    return Ran(done.returncode, done.stdout, done.stderr)


def reports(*words):
    """Each line that --json prints."""
    ran = run(*words, "--json")
    assert (ran.code, ran.err) == (0, "")
    return [json.loads(line) for line in ran.out.splitlines()]


def complaint(*words):
    """The message for bad input, which exits 2 with no traceback and no report."""
    ran = run(*words)
    assert (ran.code, ran.out) == (2, ""), ran.err
    assert "Traceback" not in ran.err
    return ran.err


def value_at(x, y):
    r = (x * x + y * y) ** 0.5
    return 15 if r < 84.925 else 10 if r < 186.525 else 5 if r < 288.125 else 0


def check_discs(discs):
    assert [disc["id"] for disc in discs] == list(range(len(discs)))
    for disc in discs:
        assert disc["side"] in range(4)
        assert disc["place"] in ("hand", "board", "hole", "bowl", "gutter")
        if disc["place"] == "board":
            assert disc["value"] == value_at(disc["x"], disc["y"])


def check_shot(shot):
    assert set(shot) >= INPUTS | RESULTS
    assert isinstance(shot["valid"], bool)
    assert shot["reason"]
    assert 0 < shot["seconds"] <= 8
    times = [contact["t"] for contact in shot["contacts"]]
    assert times == sorted(times)
    ids = range(len(shot["discs"]))
    assert all(it["a"] in ids and it["b"] in (*ids, "post", "rail") for it in shot["contacts"])
    check_discs(shot["rest"])
    check_discs(shot["discs"])
