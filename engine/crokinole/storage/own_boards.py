"""This module changes and deletes the player's own boards, so that whatever uses one goes on working.

A file is on a board if it names the board, or holds an exact copy, as all that the window saves does. Either
follows a change that does not spoil it, and has a copy of the board once that is deleted. Saved games never
change.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import tomlkit
from msgspec.structs import asdict, replace

from crokinole.catalogue.boards import NamedBoard, board_from, board_listings, boards_folder, read_board
from crokinole.catalogue.preset import Preset, result_to_beat
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.fields import to_plain_data
from crokinole.files.folders import locked_for_writing, toml_files, write_whole
from crokinole.files.text import folded
from crokinole.files.toml import TomlTable, parse_file, read_toml
from crokinole.motion import Physics
from crokinole.storage import tables
from crokinole.storage.last_plan import change_last_rules
from crokinole.storage.practice import position_path
from crokinole.storage.tables import RulesKind


class BoardChange(NamedTuple):
    """A `BoardChange` is a change to one of the player's boards, which rules with a copy of it follow."""

    old: NamedBoard
    new: NamedBoard
    has_twin: bool  # another board is just like the old one, so a copy may as well be of that
    registry: PluginRegistry

    def applied_to(self, preset: Preset) -> Preset:
        """Return the preset on the changed board, if it was on the old one and the change does not spoil it.

        A speed or a bounce that the preset had set for itself stays.
        """
        old, new = self.old, self.new
        if preset.board != old.board or self.has_twin:
            return preset
        before, after = asdict(old.physics or Physics()), asdict(new.physics or Physics())
        followed = {key: after[key] for key, value in asdict(preset.physics).items() if value == before[key]}
        changed = replace(preset, board=new.board, physics=replace(preset.physics, **followed))
        if result_to_beat(preset) and not (
            new.board.plays_like(old.board) and changed.physics == preset.physics
        ):
            return preset  # that result was made on the old board
        try:
            opening_states(changed, self.registry)
        except CrokinoleError:
            return preset
        return changed


def change_board(path: Path, table: TomlTable, registry: PluginRegistry) -> BoardChange:
    """Give the board's file at `path` the keys of `table`, and return the change. Its name and comments stay.

    Raise BadInput if the table is wrong, or a file cannot be read or written.
    """
    new = board_from(table, path.stem)
    with locked_for_writing(boards_folder()):
        old = read_board(path)
        change = BoardChange(old, new, _has_twin(path, old, registry), registry)
        for kind, user, users_table in _files_with_rules():
            if not (name := tables.board_named_by(users_table)):
                _change_copy(kind, user, users_table, change)
            elif name == folded(path.stem) and not _works_on(new, kind, users_table, registry):
                _spell_out(user, users_table, old)
        change_last_rules(change.applied_to)
        present = read_toml(path)
        _rewrite(
            path,
            {key: value for key, value in table.items() if present.get(key) != value},
            present.keys() - table,
        )
    return change


def delete_board(path: Path) -> None:
    """Delete the board's file at `path`, if it is still there. Raise BadInput if a file cannot be written."""
    with locked_for_writing(boards_folder()):
        try:
            old = read_board(path)
        except BadInput:
            pass  # nothing could be played on it
        else:
            for _, user, table in _files_with_rules():
                if tables.board_named_by(table) == folded(path.stem):
                    _spell_out(user, table, old)
        path.unlink(missing_ok=True)


def _has_twin(path: Path, named: NamedBoard, registry: PluginRegistry) -> bool:
    """Return whether any board but the one at `path` has the title, sizes and look of `named`."""
    for name, load in board_listings(registry).items():
        with suppress(BadInput):
            if name != folded(path.stem) and load().board == named.board:
                return True
    return False


def _files_with_rules() -> Iterator[tuple[RulesKind, Path, TomlTable]]:
    """Yield the kind, path and table of each of the player's presets, drills and positions that is TOML."""
    for kind, limit in tables.MAX_BYTES.items():
        on_the_table = [position_path()] if kind == "position" else []
        for path in (*toml_files(tables.folder_of(kind)), *on_the_table):
            try:
                table = parse_file(path, limit)
            except BadInput:
                continue
            yield kind, path, table


def _change_copy(kind: RulesKind, path: Path, table: TomlTable, change: BoardChange) -> None:
    """Change the copy of the board in the file at `path`, if it has one and could still be played."""
    try:
        preset, _ = tables.split_rules(deepcopy(table), change.registry)
        if (changed := change.applied_to(preset)) == preset:
            return
        keys = {"board": to_plain_data(changed.board)}
        if changed.physics != preset.physics:
            keys["physics"] = to_plain_data(changed.physics)
        tables.thing_from(kind, deepcopy(table | keys), "", change.registry)
    except CrokinoleError:
        return
    with locked_for_writing(path.parent):
        _rewrite(path, keys, set())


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
    for key, value in changed.items():
        if isinstance(value, dict) and isinstance(section := document.get(key), dict):
            for gone in section.keys() - value:
                del section[gone]
            section.update(value)
        else:
            document[key] = value
    write_whole(path, tomlkit.dumps(document).encode())
