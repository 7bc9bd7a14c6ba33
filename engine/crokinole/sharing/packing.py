"""This module makes the file for a friend from each kind of thing. Such a file needs no other.

It is written afresh from what the game read, so no comment, path or person's id goes along.
"""

from pathlib import Path

import tomlkit
from msgspec.structs import replace

from crokinole.catalogue import boards
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.preset_toml import preset_text
from crokinole.catalogue.registry import PluginRegistry
from crokinole.files.toml import TomlTable, read_toml, table_at
from crokinole.messages import join_text
from crokinole.play.record import Record
from crokinole.sharing.sending import SharedFile
from crokinole.storage.past import SUFFIX, past_game
from crokinole.storage.records import gzip_member, record_line
from crokinole.storage.tables import RulesKind, standalone_text


def rules_file(preset: Preset, registry: PluginRegistry) -> SharedFile:
    """Return house rules as a file, with their board."""
    return SharedFile("rules", preset.title, ".rules.toml", preset_text(preset, registry).encode())


def board_file(table: TomlTable) -> SharedFile:
    """Return a board's table as a file, with how the board plays. Raise BadInput if the table is wrong."""
    title = boards.board_from(table, "").board.title
    return SharedFile("board", title, ".board.toml", tomlkit.dumps(table).encode())


def drill_file(path: Path, registry: PluginRegistry) -> SharedFile:
    """Return the player's drill at `path` as a file. Its [drill] says that it is no puzzle."""
    table = read_toml(path)
    return _table_file("drill", table | {"drill": table.get("drill", {})}, path.stem, registry)


def position_file(table: TomlTable, name: str, registry: PluginRegistry) -> SharedFile:
    """Return a setup's table as a file. `name` is its title if it has none.

    How steady any person was is left out.
    """
    computers = {seat: skill for seat, skill in table_at(table, "skill").items() if isinstance(skill, str)}
    table = {key: value for key, value in table.items() if key != "skill"}
    return _table_file("position", table | ({"skill": computers} if computers else {}), name, registry)


def _table_file(kind: RulesKind, table: TomlTable, name: str, registry: PluginRegistry) -> SharedFile:
    """Return a table that begins with a game's rules as a file. `name` is its title if it has none."""
    title = table.get("title", "").strip() or name
    return SharedFile(kind, title, f".{kind}.toml", standalone_text(table, title, registry).encode())


def game_file(record: Record) -> SharedFile:
    """Return a game as a file to watch, which is named after its players."""
    game = past_game(Path(), record)
    title = join_text(" ", [game.players, f"{game.when:%Y-%m-%d}"])
    return SharedFile("game", title, f".game{SUFFIX}", gzip_member(record_line(for_a_friend(record))))


def for_a_friend(record: Record) -> Record:
    """Return a record without its people's ids and form, or its ties to other games and to a club night.

    In a game between homes everybody is marked as elsewhere, so that its reader is taken for none of them.
    """
    players = {
        seat: replace(player, person="", form=None, elsewhere=record.is_distant)
        for seat, player in record.players.items()
    }
    return replace(record, players=players, forked_from=None, match=None, night="")
