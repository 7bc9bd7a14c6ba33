"""This module handles the TOML of house rules, drills and positions, which all begin with a game's rules."""

from pathlib import Path
from typing import Final, Literal

import tomlkit
from msgspec.structs import replace

from crokinole.catalogue.boards import NamedBoard, board_with
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.preset_toml import FORMAT, PRESET_KEYS, preset_from, preset_text
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.catalogue.speeds import physics_from
from crokinole.exercises import setup
from crokinole.exercises.drills import Drill, drill_from, drills_folder
from crokinole.exercises.setup import Setup, setup_from
from crokinole.exercises.standing import STANDING_KEYS
from crokinole.files import toml
from crokinole.files.fields import to_plain_data
from crokinole.files.folders import presets_folder, toml_files
from crokinole.files.text import folded
from crokinole.files.toml import TomlTable, table_at
from crokinole.storage.practice import positions_folder

RulesKind = Literal["rules", "drill", "position"]

MAX_BYTES: Final[dict[RulesKind, int]] = {
    "rules": toml.MAX_BYTES,
    "drill": toml.MAX_BYTES,
    "position": setup.MAX_BYTES,
}


def folder_of(kind: RulesKind) -> Path:
    """Return the folder in which the user's files of that kind are kept."""
    return {"rules": presets_folder, "drill": drills_folder, "position": positions_folder}[kind]()


def file_of(kind: RulesKind, name: str) -> Path:
    """Return the user's file of that kind and name, whose suffix may be in capitals."""
    folder = folder_of(kind)
    return next((path for path in toml_files(folder) if path.stem == name), folder / f"{name}.toml")


def kind_of(table: TomlTable) -> RulesKind:
    """Return whether a table that names a game is a drill, a position or only house rules."""
    if table.keys() & {"drill", "scatter"} or ("goal" in table and "shots" not in table):
        return "drill"
    return "position" if table.keys() & {"discs", "posts", "shots", "notes", *STANDING_KEYS} else "rules"


def thing_from(
    kind: RulesKind, table: TomlTable, name: str, registry: PluginRegistry
) -> Preset | Drill | Setup:
    """Return what the table of the file `name` holds. Raise CrokinoleError if that cannot be played."""
    if kind == "drill":
        return drill_from(name, table, registry)
    if kind == "position":
        return setup_from(table, registry)
    preset = preset_from(table, registry, Path(name).stem)
    opening_states(preset, registry)
    return preset


def split_rules(table: TomlTable, registry: PluginRegistry) -> tuple[Preset, TomlTable]:
    """Return the rules in a table, and the keys that it has beside them."""
    FORMAT.upgrade(table)
    rules = {key: value for key, value in table.items() if key in PRESET_KEYS}
    return preset_from(rules, registry), {key: value for key, value in table.items() if key not in rules}


def standalone_text(table: TomlTable, title: str, registry: PluginRegistry) -> str:
    """Return a table as TOML that needs no other file: it spells out its board, options and plugins."""
    preset, rest = split_rules(table, registry)
    headed = {key: value for key, value in rest.items() if _has_a_heading(value)}
    at_the_top = {key: value for key, value in rest.items() if key not in headed}
    rules = preset_text(replace(preset, title=title), registry)
    return f"{tomlkit.dumps(at_the_top)}{rules}\n{tomlkit.dumps(headed)}".rstrip() + "\n"


def _has_a_heading(value: object) -> bool:
    """Return whether TOML writes this value under a heading: it is a table, or a list of tables."""
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)


def board_named_by(table: TomlTable) -> str:
    """Return the folded name of the board that a table refers to, or "" if it refers to none."""
    board = table.get("board")
    name = board.get("name") if isinstance(board, dict) else board
    return folded(name) if isinstance(name, str) else ""


def board_spelled_out(table: TomlTable, named: NamedBoard) -> TomlTable:
    """Return the keys that give a table the same board and physics without referring to `named` by name."""
    changes = table["board"] if isinstance(table["board"], dict) else {}
    board = board_with(named.board, {key: value for key, value in changes.items() if key != "name"})
    keys = {"board": to_plain_data(board)}
    if named.physics:
        keys["physics"] = to_plain_data(physics_from(table_at(table, "physics"), named.physics))
    return keys
