"""This module keeps what was opened, other than a game, among the player's own.

Nothing is replaced: a newcomer whose name or title is taken gets a number. Nothing is kept twice.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple

import tomlkit
from msgspec.structs import replace

from crokinole.catalogue.boards import NamedBoard, board_from, board_listings, boards_folder, with_title
from crokinole.catalogue.library import listings, reserved_names
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import CrokinoleError
from crokinole.files.folders import file_names, locked_for_writing, toml_files, write_whole
from crokinole.files.text import folded
from crokinole.files.toml import MAX_BYTES, TomlTable, check_size, parse_file
from crokinole.storage import tables
from crokinole.storage.tables import RulesKind
from crokinole.themes.library import free_folder, list_themes, store, themes_folder
from crokinole.themes.reading import read_theme
from crokinole.themes.theme import Theme

_MAX_NUMBERED_TITLE: Final = 54  # characters before the number, so that a board's title stays within 60


class Kept(NamedTuple):
    """`Kept` says under which name and title something is among the player's things."""

    name: str  # its file's, without the suffix
    title: str
    is_new: bool


class _Present(NamedTuple):
    """A `_Present` is something that the player has already."""

    name: str
    title: str
    content: object  # all of it but the title, for comparing; None if it cannot be read


def keep_board(table: TomlTable, name: str, registry: PluginRegistry) -> Kept:
    """Keep the board in a table from the file `name`. Raise BadInput if it is wrong or cannot be written."""
    named = board_from(table, name)
    with locked_for_writing(boards_folder()):
        kept = _place_among(
            list(_present_boards(registry)), name, named.board.title, _untitled(named), "board"
        )
        if kept.is_new:
            text = tomlkit.dumps(with_title(table, kept.title))
            write_whole(boards_folder() / f"{kept.name}.toml", check_size(text.encode(), MAX_BYTES))
    return kept


def keep_table(kind: RulesKind, table: TomlTable, name: str, registry: PluginRegistry) -> Kept:
    """Keep house rules, a drill or a position from the file `name`, with its board spelled out.

    Raise CrokinoleError if it cannot be played here, or cannot be written.
    """
    tables.thing_from(kind, deepcopy(table), name, registry)
    newcomer, folder = _present_table(name, table, registry), tables.folder_of(kind)
    with locked_for_writing(folder):
        present = list(_present_rules(registry) if kind == "rules" else _present_files(kind, registry))
        kept = _place_among(present, name, newcomer.title, newcomer.content, kind)
        if kept.is_new:
            text = tables.standalone_text(table, kept.title, registry)
            write_whole(folder / f"{kept.name}.toml", check_size(text.encode(), tables.MAX_BYTES[kind]))
    return kept


def keep_theme(path: Path) -> tuple[Theme, bool]:
    """Keep the theme at `path` beside any other of its name. Return it, and whether it is new."""
    theme = read_theme(path)
    with locked_for_writing(themes_folder()):
        if same := next((other for other in list_themes()[0] if other.files == theme.files), None):
            return same, False
        return store(theme, free_folder(theme.name), is_own=False), True


def _place_among(present: list[_Present], name: str, title: str, content: object, kind: str) -> Kept:
    """Return the one of those `present` that is the same as a newcomer, or else a free name and title."""
    for other in present:
        if other.content == content and _is_titled(other.title, title):
            return Kept(other.name, other.title, is_new=False)
    names, titles = {folded(other.name) for other in present}, {folded(other.title) for other in present}
    free_name = next(free for free in file_names(name, kind) if free not in names)
    numbered = (title if number == 1 else f"{title[:_MAX_NUMBERED_TITLE]} ({number})" for number in count(1))
    return Kept(free_name, next(free for free in numbered if folded(free) not in titles), is_new=True)


def _is_titled(present_title: str, title: str) -> bool:
    """Return whether two titles are the same, apart from any number that was added to tell them apart."""
    one, other = (re.sub(r"( \(\d+\))+$", "", text)[:_MAX_NUMBERED_TITLE] for text in (present_title, title))
    return folded(one) == folded(other)


def _untitled(named: NamedBoard) -> NamedBoard:
    """Return a board without its title."""
    return named._replace(board=replace(named.board, title=""))


def _present_boards(registry: PluginRegistry) -> Iterator[_Present]:
    """Yield every board that can be chosen."""
    for name, load in board_listings(registry).items():
        present = _Present(name, name, None)
        with suppress(CrokinoleError):
            named = load()
            present = _Present(name, named.board.title, _untitled(named))
        yield present


def _present_rules(registry: PluginRegistry) -> Iterator[_Present]:
    """Yield every game and preset that can be played, and the names that plugins have taken."""
    for listing in listings(registry):
        present = _Present(listing.name, listing.name, None)
        with suppress(CrokinoleError):
            preset = listing.load()
            present = _Present(listing.name, preset.title, (replace(preset, title=""), {}))
        yield present
    yield from (_Present(name, "", None) for name in reserved_names(registry))


def _present_files(kind: RulesKind, registry: PluginRegistry) -> Iterator[_Present]:
    """Yield each of the player's own drills or positions."""
    for path in toml_files(tables.folder_of(kind)):
        present = _Present(path.stem, path.stem, None)
        with suppress(CrokinoleError):
            present = _present_table(path.stem, parse_file(path, tables.MAX_BYTES[kind]), registry)
        yield present


def _present_table(name: str, table: TomlTable, registry: PluginRegistry) -> _Present:
    """Return the title and content of the file `name`, whose table begins with a game's rules."""
    preset, rest = tables.split_rules(table, registry)
    rest = {key: value for key, value in rest.items() if value or key == "goal"}
    return _Present(name, table.get("title", "").strip() or name, (replace(preset, title=""), rest))
