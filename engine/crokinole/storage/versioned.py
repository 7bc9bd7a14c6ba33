"""JSON that carries its format's version."""

from pathlib import Path
from typing import Final, TypeVar

import msgspec

from crokinole.catalogue.toml_file import read_bytes, within
from crokinole.errors import BadInput

MAX_BYTES: Final = 50_000_000

_Kept = TypeVar("_Kept")


class _Versioned(msgspec.Struct):
    format: int


def decode(data: bytes, kind: type[_Kept], newest: int, noun: str) -> _Kept:
    """Raises BadInput if a newer release wrote it, and ValueError if it is damaged."""
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
        if version > newest:
            raise BadInput(f"a newer release wrote this {noun} (format {version}); upgrade to open it")
        if version < 1:
            raise ValueError(f"there is no format {version}")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error


def read_json(path: Path, kind: type[_Kept], newest: int) -> _Kept:
    with within(path):
        try:
            return decode(read_bytes(path, MAX_BYTES).removeprefix(b"\xef\xbb\xbf"), kind, newest, "file")
        except ValueError as error:
            raise BadInput(f"it is damaged ({error})") from error
