"""This module names what a preset or a friend's file needs and is not here."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from crokinole.catalogue.boards import board_listings
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.preset_toml import plugins_from
from crokinole.catalogue.registry import PluginRegistry, RequiredPlugin, VariantKind
from crokinole.errors import BadInput
from crokinole.files.text import folded
from crokinole.files.toml import TomlTable, table_at
from crokinole.install.galleries import entries_named, known_galleries
from crokinole.install.gallery import Gallery, Listed
from crokinole.messages import msg
from crokinole.storage.tables import board_named_by


class EntryNeeded(BadInput):
    """`EntryNeeded` means that a preset cannot be installed before the gallery's entry `needed` is."""

    def __init__(self, title: str, needed: Listed) -> None:
        super().__init__(
            msg("{title} needs {needed}, which is not installed yet.", title=title, needed=needed.entry.title)
        )
        self.needed = needed


def entry_needed(table: TomlTable, registry: PluginRegistry, own: Gallery | None) -> Listed | None:
    """Return an entry with a plugin or the board that a preset lacks, or None. Its `own` gallery is first."""
    galleries = [*([own] if own else []), *known_galleries()]
    here = {plugin.name for plugin in registry.plugins}
    lacking = [name for name in plugins_lacking_for_table(table, registry, galleries) if name not in here]
    found = [one for name in lacking for one in entries_named(name, galleries) if one.entry.is_code]
    if (board := board_named_by(table)) and board not in board_listings(registry):
        found += [one for one in entries_named(board, galleries) if one.entry.kind == "board"]
    return next(iter(found), None)


def plugins_lacking_for_preset(preset: Preset, registry: PluginRegistry) -> dict[str, str]:
    """Return, by the name of each plugin that these rules lack, a sentence that says what is amiss."""
    return _lacking(preset.game, preset.modifiers, preset.plugins, registry)


def plugins_lacking_for_table(
    table: TomlTable, registry: PluginRegistry, galleries: Sequence[Gallery] = ()
) -> dict[str, str]:
    """Return the same for the table of a file that could not be opened, which may be wrong in any way."""
    with suppress(BadInput):
        if isinstance(game := table.get("game"), str):
            return _lacking(
                game, table_at(table, "modifiers"), plugins_from(table, False), registry, galleries
            )
    return {}


def _lacking(
    game: str,
    modifiers: Iterable[str],
    required: Mapping[str, RequiredPlugin],
    registry: PluginRegistry,
    galleries: Sequence[Gallery] = (),
) -> dict[str, str]:
    """Return why each plugin that a game or its modifiers need cannot be used, by that plugin's name.

    A file that was written by hand may name no plugin. Then one of these `galleries`, or else of the user's,
    may know which has the variant.
    """
    variants: list[tuple[VariantKind, str]] = [("game", game), *(("modifier", name) for name in modifiers)]
    lacking = {}
    for kind, name in variants:
        plugin = required.get(folded(name))
        is_here = folded(name) in (*registry.games, *registry.modifiers)
        if not (plugin or is_here):
            named = (listed.entry for listed in entries_named(name, galleries or known_galleries()))
            entries = (entry for entry in named if entry.kind == kind or folded(name) in entry.provides)
            plugin = next((RequiredPlugin(entry.name) for entry in entries), None)
        if plugin:
            try:
                registry.find(kind, name, plugin)
            except BadInput as error:
                lacking[plugin.name] = str(error)
    return lacking
