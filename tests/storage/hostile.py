"""Small files that could cost a great deal to read. benchmarks/files.py measures what they do cost."""

import gzip
import json
from functools import partial
from pathlib import Path

from cli.running import run

FIRST = Path(__file__).parents[1] / "fixtures" / "format-1"
_MEGABYTE = 1_000_000


def _zombies():
    return json.loads((FIRST / "zombies.jsonl").read_bytes().splitlines()[0])


def _bomb(filling, start=b""):
    return gzip.compress(start) + gzip.compress(filling * (_MEGABYTE // len(filling))) * 490


def _deep(keys):
    return b'game = "classic"\n' + b"".join(b"k%d" % at + b".a" * 900 + b" = 1\n" for at in range(keys))


def _huge_die():
    game = _zombies()
    roll = next(it["asked"] for it in game["entries"] if it["asked"]["type"] == "roll")
    roll["dice"][0]["faces"][0]["drawing"] = [{"points": [[0, 0], [1e308, 0]]}]
    return json.dumps(game).encode()


def _huge_track():
    game = _zombies()
    motion = next(it["outcome"]["motion"] for it in game["entries"] if it["ruling"])
    motion["tracks"] = {"0": [[0, 0, 0, 4, 1, 0, 0, 0], [0.1, 1e308, 0, 4, 1, 0, 0, 0]]}
    return json.dumps(game).encode()


def _endless():
    game = _zombies()
    return json.dumps(game | {"entries": game["entries"][-1:] * 10_001}).encode()


# By name: the command that reads it, its folder among the user's, what its refusal says, and its bytes.
HOSTILE = {
    "blank-lines.json.gz": ("replay", "games", "blank lines", lambda: _bomb(b"\n")),
    "spaces.json.gz": ("replay", "games", "too large", lambda: _bomb(b" ")),
    "lists.json.gz": ("replay", "games", "too large", lambda: _bomb(b"[],", b'{"format":1,"entries":[')),
    "huge-die.json.gz": ("replay", "games", "far too large", _huge_die),
    "huge-track.json.gz": ("replay", "games", "does not fit", _huge_track),
    "endless.json.gz": ("replay", "games", "too many steps", _endless),
    "deep.toml": ("simulate", "presets", "too large", lambda: _deep(495)),
    "deep-and-small.toml": ("simulate", "presets", "nested too deeply", lambda: _deep(50)),
    "deep-setup.toml": ("shot", "drills", "nested too deeply", lambda: _deep(495)),
    "hexadecimal.toml": (
        "simulate",
        "presets",
        "target is a huge number",
        lambda: b'game = "classic"\n[options]\ntarget = 0x' + b"f" * 5000,
    ),
}

_NUMBERS = (1e308, -1e308, 99_999.0, -1, 0, 5e-324, 2**63, 10**400)


def small_records(folder):
    """A short game of each format, as JSON would give it."""
    short = ["--set", "nights=1", "--set", "waves=1", "--set", "heroes=1"]
    run("simulate", "zombies", *short, "--seed", 2, "--out", folder / "new.json")
    old = _zombies()
    shot = next(at for at, it in enumerate(old["entries"]) if it["ruling"])
    return json.loads((folder / "new.json").read_bytes()), old | {"entries": old["entries"][: shot + 2]}


def one_value_changed(document):
    """For each kind of number in it, and each awkward value: which, and a way to make the changed copy."""
    kinds = {(*(it for it in path if not str(it).isdigit()), path[-1]): path for path in _numbers(document)}
    for path in kinds.values():
        for value in _NUMBERS:
            yield (path, f"{value}"[:20]), partial(_changed, document, path, value)


def _numbers(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value[:12]):
            yield from _numbers(inner, (*path, key))
    elif type(value) in (int, float):
        yield path


def _changed(value, path, number):
    if not path:
        return number
    copy = value.copy()
    copy[path[0]] = _changed(value[path[0]], path[1:], number)
    return copy
