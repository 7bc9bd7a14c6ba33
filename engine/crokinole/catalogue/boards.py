"""Boards by name: the game's own, the plugins' and the user's."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from crokinole.board import BOARD, Board
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.speeds import measured_physics, physics_from
from crokinole.errors import BadInput
from crokinole.files.fields import Field, check_table, fields_of, plain
from crokinole.files.folders import changing, file_names, home, toml_files, write_whole
from crokinole.files.formats import Format
from crokinole.files.text import folded, printable
from crokinole.files.toml import (
    TomlTable,
    error_context,
    only_keys,
    parse_file,
    parse_toml,
    table_at,
    toml_texts,
    unknown,
)
from crokinole.motion import Physics
from crokinole.rules.board_checks import unplayable

FORMAT: Final = Format("file")
_OWN: Final = "Your own board"


class NamedBoard(NamedTuple):
    board: Board
    physics: Physics | None  # if its file says how it plays
    summary: str


def boards_folder() -> Path:
    return home() / "boards"


def board_fields(base: Board = BOARD) -> dict[str, Field]:
    return fields_of(Board, plain(base))


def board_with(base: Board, table: TomlTable) -> Board:
    """The board with these keys changed. Each is checked by itself, and `playable` checks them together."""
    values = check_table(board_fields(base), table)
    values["disc_colours"] = [it.strip().casefold() for it in values["disc_colours"]]
    board = msgspec.convert(values, Board)
    if "title" not in table and not board.plays_like(base):
        board = msgspec.structs.replace(board, title=_OWN)
    return BOARD if board == BOARD else board


def playable(board: Board) -> Board:
    if fault := unplayable(board):
        raise BadInput(fault)
    return board


def board_listings(registry: PluginRegistry) -> dict[str, Callable[[], NamedBoard]]:
    """By name, what loads each, or raises BadInput. A user's or a plugin's name goes before the game's."""
    shipped = toml_texts(files("crokinole_models").joinpath("boards"))
    texts = {name.partition("-")[2]: ("the game", text) for name, text in shipped.items()}
    for variant in (*registry.games.values(), *registry.modifiers.values()):
        texts |= {folded(name): (repr(variant.name), text) for name, text in variant.boards.items()}
    found: dict[str, Callable[[], NamedBoard]] = {
        name: partial(_load, name, f"the board {name!r} of {whose}", partial(parse_toml, text))
        for name, (whose, text) in texts.items()
    }
    return found | {folded(path.stem): partial(read_board, path) for path in toml_files(boards_folder())}


def find_board(name: object, registry: PluginRegistry) -> NamedBoard:
    known = board_listings(registry)
    if not isinstance(name, str) or folded(name) not in known:
        raise unknown("board", str(name), known)
    return known[folded(name)]()


def is_board(table: TomlTable) -> bool:
    """Whether a file is a board's, and not a preset."""
    return "game" not in table and bool(
        table.keys() & {*Board.__struct_fields__, "board", "measured"} - {"title"}
    )


def read_board(path: Path) -> NamedBoard:
    return _load(printable(path.stem), str(path), partial(parse_file, path))


def _load(name: str, where: str, read: Callable[[], TomlTable]) -> NamedBoard:
    with error_context(where):
        return board_from(read(), name)


def board_from(table: TomlTable, name: str) -> NamedBoard:
    """A board's file. Its sizes may stand at the top, or under `[board]` as in a preset."""
    FORMAT.upgrade(table)
    only_keys(table, (*Board.__struct_fields__, "summary", "board", "physics", "measured", "format"))
    sizes = {key: value for key, value in table.items() if key in Board.__struct_fields__}
    if twice := sizes.keys() & table_at(table, "board"):
        raise BadInput(f"{min(twice)} is given twice")
    board = playable(board_with(BOARD, {"title": name[:60]} | sizes | table_at(table, "board")))
    board = msgspec.structs.replace(board, title=board.title.strip() or name[:60])
    physics = None
    if "measured" in table:
        with error_context("[measured]"):
            physics = measured_physics(table_at(table, "measured"), Physics())
    if "physics" in table:
        with error_context("[physics]"):
            physics = physics_from(table_at(table, "physics"), physics or Physics())
    if not isinstance(summary := table.get("summary", ""), str):
        raise BadInput("summary must be text in quotes")
    return NamedBoard(board, physics, summary)


def save_board(table: TomlTable, registry: PluginRegistry) -> str:
    """Write a board's table into the user's folder, under a free name made from its title. Returns that."""
    import tomlkit  # slow to import, and not needed to start a game

    text = tomlkit.dumps({"format": FORMAT.newest} | table)
    with changing(boards_folder()):
        taken = board_listings(registry)
        name = next(name for name in file_names(table["title"], "board") if name not in taken)
        write_whole(boards_folder() / f"{name}.toml", text.encode())
    return name
