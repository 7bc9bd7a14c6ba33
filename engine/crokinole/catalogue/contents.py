"""This module hashes what decides how a plugin plays, so that two copies of it can be compared.

The hash is the same on every system, however the plugin was installed.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import Final

from crokinole.files.formats import BYTE_ORDER_MARK
from crokinole.rules.variant import DATA_FOLDERS

_SUFFIXES: Final = (".py", ".toml", ".json", ".csv")  # code, and the data that code may read
_NOT_RULES: Final = re.compile(
    r"\..*|__pycache__|__MACOSX|locale|tests?|test_.*\.py|.*_test\.py|conftest\.py"
)
_IMPORT: Final = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)


def content_hash(code: Path, package: str) -> str:
    """Return a hash of the code and data at `code`, and of the modules of `package` that it imports.

    Raise OSError if a file cannot be read.
    """
    texts: dict[str, bytes] = {}
    waiting, seen = [code], {code.stem.encode(), b"crokinole"}
    while waiting:
        root = waiting.pop()
        for path in _rule_files(root):
            text = re.sub(rb"\r\n?", b"\n", path.read_bytes().removeprefix(BYTE_ORDER_MARK))
            texts[unicodedata.normalize("NFC", path.relative_to(code.parent).as_posix())] = text
            if path.suffix == ".py":
                names = _imported_names(text) - seen
                seen |= names
                waiting += _own_modules(code.parent, {name.decode() for name in names}, package)
    digest = hashlib.blake2b(digest_size=16)
    for name, text in sorted(texts.items()):
        digest.update(f"{name}\0{len(text)}\0".encode("utf-8", "replace") + text)
    return digest.hexdigest()


def _rule_files(path: Path) -> Iterator[Path]:
    """Yield the files at or under `path` that can change a ruling.

    Presets, boards, lessons and the like cannot, since a game carries all of its options and its board.
    """
    if not path.is_dir():
        is_listed = path.parent.name in DATA_FOLDERS and path.suffix.lower() == ".toml"
        if path.suffix.lower() in _SUFFIXES and not is_listed:
            yield path
        return
    for child in path.iterdir():
        if not _NOT_RULES.fullmatch(child.name):
            yield from _rule_files(child)


def _imported_names(source: bytes) -> set[bytes]:
    """Return the top-level names that a module's source imports, and perhaps some other words."""
    names = set()
    for origin, listed in _IMPORT.findall(source):
        names |= {origin} if origin else set(re.findall(rb"(?:^|,)[ \t]*(\w+)", listed))
    return names


def _own_modules(folder: Path, names: set[str], package: str) -> list[Path]:
    """Return the modules of these names in `folder`, but for those that pip put there for other packages."""
    paths = [path for name in names for path in (folder / name, folder / f"{name}.py") if path.exists()]
    if not paths or len(list(distributions(path=[str(folder)]))) <= 1:
        return paths
    # Many packages share this folder. A download lists no package's files, and its plugins stand alone.
    installed = distributions(path=[str(folder)], name=package) if package else ()
    own = {file.parts[0] for distribution in installed for file in distribution.files or ()}
    return [path for path in paths if path.name in own]
