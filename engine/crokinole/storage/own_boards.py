"""This module changes and deletes the player's own boards, so that whatever uses one goes on working.

Saved games and whatever the window saved hold their own copy of a board. Only a file that somebody wrote by
hand refers to one by name. It is given its own copy when the board goes, or would no longer suit it.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import tomlkit

from crokinole.catalogue.boards import NamedBoard, board_from, boards_folder, read_board
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.folders import locked_for_writing, toml_files, write_whole
from crokinole.files.text import folded
from crokinole.files.toml import TomlTable, parse_file, read_toml
from crokinole.storage import tables
from crokinole.storage.tables import RulesKind


def change_board(path: Path, table: TomlTable, registry: PluginRegistry) -> None:
    """Give the board's file at `path` the keys of `table`. Its name and comments stay.

    Raise BadInput if the table is wrong, or a file cannot be read or written.
    """
    new = board_from(table, path.stem)
    with locked_for_writing(boards_folder()):
        old = read_board(path)
        for kind, user, users_table in _files_that_name(path):
            if not _works_on(new, kind, users_table, registry):
                _spell_out(user, users_table, old)
        present = read_toml(path)
        _rewrite(
            path,
            {key: value for key, value in table.items() if present.get(key) != value},
            present.keys() - table,
        )


def delete_board(path: Path) -> None:
    """Delete the board's file at `path`, if it is still there. Raise BadInput if a file cannot be written."""
    with locked_for_writing(boards_folder()):
        try:
            old = read_board(path)
        except BadInput:
            pass  # nothing could be played on it
        else:
            for _, user, table in _files_that_name(path):
                _spell_out(user, table, old)
        path.unlink(missing_ok=True)


def _files_that_name(board: Path) -> Iterator[tuple[RulesKind, Path, TomlTable]]:
    """Yield the kind, path and table of each of the player's files that refers to this board by name."""
    for kind, limit in tables.MAX_BYTES.items():
        for path in toml_files(tables.folder_of(kind)):
            try:
                table = parse_file(path, limit)
            except BadInput:
                continue
            if tables.board_named_by(table) == folded(board.stem):
                yield kind, path, table


def _works_on(board: NamedBoard, kind: RulesKind, table: TomlTable, registry: PluginRegistry) -> bool:
    """Return whether what a table holds could be played, if the board that it names were `board`."""
    with suppress(CrokinoleError):
        return bool(
            tables.thing_from(kind, deepcopy(table) | tables.board_spelled_out(table, board), "", registry)
        )
    return False


def _spell_out(path: Path, table: TomlTable, board: NamedBoard) -> None:
    """Write `board` into the file at `path`, in place of its name."""
    try:
        keys = tables.board_spelled_out(table, board)
    except BadInput:
        return  # the file was wrong before, and is left for its author to mend
    with locked_for_writing(path.parent):
        _rewrite(path, keys, set())


def _rewrite(path: Path, changed: TomlTable, dropped: set[str]) -> None:
    """Change some keys of a TOML file and drop others, keeping the rest with its comments."""
    document = tomlkit.parse(path.read_text("utf-8-sig"))
    for key in dropped:
        del document[key]
    document.update(changed)
    write_whole(path, tomlkit.dumps(document).encode())
