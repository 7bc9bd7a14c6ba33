"""Reading a user's TOML, and saying what is wrong with it."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.resources.abc import Traversable
from itertools import repeat
from pathlib import Path
from typing import Any, Final

import tomli

from crokinole.errors import BadInput
from crokinole.messages import join_text

MAX_BYTES: Final = 100_000  # a preset, a board or the settings, with every option explained, has about 3,000
MAX_NESTING: Final = 16

# The parser's work on a dotted key grows with the square of its depth, so that is looked for first.
_KEY_PART: Final = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\."""
_DEEP_KEY: Final = re.compile(rf"(?m)(?:^[ \t]*+\[?+\[?+|[{{,])(?:{_KEY_PART}){{{MAX_NESTING + 1}}}")
_HUGE: Final = 10**300
_VALUES: Final = ' Give each key once, with a value like 12, 0.5, true or "text".'

TomlTable = dict[str, Any]


@contextmanager
def error_context(where: object) -> Iterator[None]:
    """Put `where` before the message of any bad input met inside."""
    try:
        yield
    except BadInput as error:
        raise BadInput(
            join_text(": ", [where if isinstance(where, str) else str(where), str(error)])
        ) from error


@contextmanager
def reading() -> Iterator[None]:
    """Turn a failure to read a file into bad input."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot be read ({getattr(error, 'strerror', error)})") from error


def read_bytes(path: Path, limit: int) -> bytes:
    """A user's file, refused unread if it is over `limit` bytes."""
    with reading(), path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise BadInput(f"too large: the limit is {limit:,} bytes")
    return data


def read_toml(path: Path, limit: int = MAX_BYTES) -> TomlTable:
    with error_context(path):
        return parse_file(path, limit)


def toml_texts(folder: Traversable) -> dict[str, str]:
    """The TOML files in a package's folder, if it has that, by name and in order."""
    found = sorted(folder.iterdir() if folder.is_dir() else (), key=lambda file: file.name)
    return {
        it.name.removesuffix(".toml"): it.read_text("utf-8-sig") for it in found if it.name.endswith(".toml")
    }


def parse_file(path: Path, limit: int = MAX_BYTES) -> TomlTable:
    try:
        return parse_toml(read_bytes(path, limit).decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BadInput(f"line {line} is not UTF-8 text; save the file as UTF-8") from error


def parse_toml(text: str) -> TomlTable:
    too_deep = BadInput(f"nested too deeply: the limit is {MAX_NESTING} levels")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        table = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        # Quoted as Python would, which shows a no-break space or a lone carriage return for what it is.
        line = text.split("\n")[error.lineno - 1].removesuffix("\r")
        where = f"line {error.lineno}, column {error.colno}: {line[:80]!r}"
        raise BadInput(f"not valid TOML: {error.msg} ({where}).{_VALUES * ('=' in line)}") from error
    except ValueError as error:
        raise BadInput("not valid TOML: a number is too long") from error
    except RecursionError as error:
        raise too_deep from error
    level: list[tuple[str, Any]] = [("", table)]
    for _ in range(MAX_NESTING):
        inside = [
            pair
            for key, nest in level
            for pair in (nest.items() if isinstance(nest, dict) else zip(repeat(key), nest))
        ]
        for key, item in inside:
            # Python will not print a very long number, and hexadecimal gets one past the parser.
            if isinstance(item, int) and abs(item) >= _HUGE:
                raise BadInput(f"{key:.80} is a huge number: the limit is 300 digits")
        level = [pair for pair in inside if isinstance(pair[1], dict | list)]
    if level:
        raise too_deep
    return table


def unknown(what: str, name: str, known: Collection[str]) -> BadInput:
    """The error for a name that is none of `known`, with the nearest of them."""
    nearest = get_close_matches(name[:80].casefold(), known, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    allowed = f"Allowed: {', '.join(known)}." if known else "There are none."
    return BadInput(f"unknown {what} {name!r:.80}.{hint} {allowed}")


def only_keys(table: TomlTable, allowed: Collection[str]) -> None:
    for key in table:
        if key not in allowed:
            raise unknown("key", key, allowed)


def table_at(table: TomlTable, key: str) -> TomlTable:
    found = table.get(key, {})
    if not isinstance(found, dict):
        raise BadInput(f"{key} must be a table, written under a heading in single [brackets]")
    return found
