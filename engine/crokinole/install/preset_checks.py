"""This module checks a preset or a board for its author: by playing it, or as far as a gallery can."""

import dataclasses
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from crokinole.catalogue.boards import is_board, packaged_board_names, read_board
from crokinole.catalogue.plugins import load_plugins, locate_plugins
from crokinole.catalogue.preset_toml import FORMAT, plugins_from, preset_from
from crokinole.catalogue.registry import PluginRegistry, VariantKind
from crokinole.catalogue.rulebook import opening_states
from crokinole.files.text import folded
from crokinole.files.toml import TomlTable, error_context, read_toml, table_at, unknown_name_error
from crokinole.install.gallery import Entry, shipped_gallery
from crokinole.install.installing import playable_preset
from crokinole.storage.tables import board_named_by


def try_file(path: Path, seeds: int) -> str:
    """Have computers play a preset, or the first game on a board, and return its title. Raise for a fault."""
    from crokinole.testing.checked_games import play_checked  # slow to import, and publishing plays nothing

    if is_board(read_toml(path)):
        registry, (board, physics, _) = _built_in_registry(), read_board(path)
        usual = preset_from({"game": next(iter(registry.games))}, registry)
        preset = replace(usual, title=board.title, board=board, physics=physics or usual.physics)
    else:
        preset = playable_preset(path, registry := PluginRegistry())
    with error_context(path):
        for seed in range(seeds):
            play_checked(preset, registry, seed)
    return preset.title


def check_for_gallery(presets: Sequence[Path], entries: Sequence[Entry]) -> None:
    """Raise BadInput for a preset that would not work beside these entries, running no plugin of the user's.

    What the author happens to have installed does not count, since a player may not have it.
    """
    if not presets:
        return
    registry, offered = _built_in_registry(), [*entries, *shipped_gallery().entries]
    variants = [folded(name) for entry in offered if entry.is_code for name in (entry.name, *entry.provides)]
    boards = [folded(entry.name) for entry in offered if entry.kind == "board"]
    for path in presets:
        table = read_toml(path)
        with error_context(path):
            _check_built_in_parts(table, variants, boards, registry)


def _check_built_in_parts(
    table: TomlTable, variants: Collection[str], boards: Collection[str], registry: PluginRegistry
) -> None:
    """Raise BadInput if a preset is wrong, leaving out its use of a gallery's `variants` and `boards`."""
    FORMAT.upgrade(table)
    required = plugins_from(table, False)

    def is_foreign(kind: VariantKind, name: str) -> bool:
        built_in = registry.games if kind == "game" else registry.modifiers
        if plugin := required.get(folded(name)):
            return not plugin.built_in
        if folded(name) not in (*built_in, *variants):
            raise unknown_name_error(kind, name, [*built_in, *variants])
        return folded(name) in variants

    modifiers = table_at(table, "modifiers")
    known = table | {
        "modifiers": {key: modifiers[key] for key in modifiers if not is_foreign("modifier", key)}
    }
    if isinstance(table["game"], str) and is_foreign("game", table["game"]):
        known |= {"game": next(iter(registry.games)), "options": {}, "plugins": {}}
    has_plugin = (known["game"], known["modifiers"]) != (table["game"], modifiers)
    board, own = board_named_by(table), packaged_board_names(registry)
    if board and (board in boards or board not in own):
        if board not in boards and not has_plugin:  # a plugin may bring boards
            raise unknown_name_error("board", board, [*own, *boards])
        del known["board"]
    preset = preset_from(known, registry)
    if not has_plugin and ("board" in known or not board):
        opening_states(preset, registry)


def _built_in_registry() -> PluginRegistry:
    """Return a registry of the game's own plugins, even those that are switched off, and of no others."""
    built_in = [
        dataclasses.replace(located, plugin=dataclasses.replace(located.plugin, enabled=True))
        for located in locate_plugins()
        if located.plugin.is_built_in
    ]
    return PluginRegistry(load_plugins(built_in))
