"""This module names the plugins that a friend's file needs and that are not here."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.preset_toml import plugins_from
from crokinole.catalogue.registry import PluginRegistry, RequiredPlugin, VariantKind
from crokinole.errors import BadInput
from crokinole.files.text import folded
from crokinole.files.toml import TomlTable, table_at
from crokinole.install.galleries import find_entry


def plugins_lacking_for_preset(preset: Preset, registry: PluginRegistry) -> dict[str, str]:
    """Return, by the name of each plugin that these rules lack, a sentence that says what is amiss."""
    return _lacking(preset.game, preset.modifiers, preset.plugins, registry)


def plugins_lacking_for_table(table: TomlTable, registry: PluginRegistry) -> dict[str, str]:
    """Return the same for the table of a file that could not be opened, which may be wrong in any way."""
    with suppress(BadInput):
        if isinstance(game := table.get("game"), str):
            return _lacking(game, table_at(table, "modifiers"), plugins_from(table, False), registry)
    return {}


def _lacking(
    game: str, modifiers: Iterable[str], required: Mapping[str, RequiredPlugin], registry: PluginRegistry
) -> dict[str, str]:
    """Return why each plugin that a game or its modifiers need cannot be used, by that plugin's name.

    A file that was written by hand may name no plugin. Then a gallery may know which one has the variant.
    """
    variants: list[tuple[VariantKind, str]] = [("game", game), *(("modifier", name) for name in modifiers)]
    lacking = {}
    for kind, name in variants:
        plugin = required.get(folded(name))
        is_here = folded(name) in (*registry.games, *registry.modifiers)
        if not (plugin or is_here) and (listed := find_entry(name)) and listed.entry.kind == kind:
            plugin = RequiredPlugin(listed.entry.name)
        if plugin:
            try:
                registry.find(kind, name, plugin)
            except BadInput as error:
                lacking[plugin.name] = str(error)
    return lacking
