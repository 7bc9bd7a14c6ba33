"""This module finds the game to set up for something that was installed from a gallery."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from crokinole.app.screens.routes import Routes
from crokinole.app.ui.display import Screen
from crokinole.catalogue.library import plugin_listings, read_preset
from crokinole.catalogue.preset import Preset, on_board, with_modifier
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.text import folded
from crokinole.install.gallery import Entry
from crokinole.messages import msg


def screen_to_play(entry: Entry, place: Path, registry: PluginRegistry, routes: Routes) -> Screen:
    """Return the page of New game for the entry that is installed at `place`, or raise BadInput.

    A modifier or a board is set up in the first game that can have it.
    """
    if entry.kind == "preset":
        return routes.new_game(read_preset(place, registry))
    if entry.kind == "board":
        return routes.new_game(_first_game(registry, lambda preset: on_board(preset, place.stem, registry)))
    plugins = [plugin for plugin in registry.plugins if plugin.folder == place]
    plugins.sort(key=lambda plugin: folded(plugin.name) != folded(entry.name))
    bots = [bot for plugin in plugins for bot in plugin.bots]
    variants = [variant for plugin in plugins for variant in plugin.variants]
    variants.sort(key=lambda variant: variant.kind != entry.kind)
    if bots and (entry.kind == "bot" or not variants):
        return routes.new_game(bot=bots[0].name)
    if not variants:
        reason = next((plugin.error for plugin in plugins), "")
        raise BadInput(msg("{title} did not load: {reason}", title=entry.title, reason=reason))
    name = variants[0].name
    if variants[0].kind == "modifier":
        return routes.new_game(_first_game(registry, lambda preset: with_modifier(preset, name, registry)))
    return routes.new_game(next(one for one in plugin_listings(plugins, registry) if one.name == name).load())


def _first_game(registry: PluginRegistry, change: Callable[[Preset], Preset]) -> Preset:
    """Return what `change` makes of the first game for which that can be played, or raise BadInput."""
    for listing in plugin_listings(registry.plugins, registry):
        with suppress(CrokinoleError):
            if listing.kind == "game":
                preset = change(listing.load())
                opening_states(preset, registry)
                return preset
    raise BadInput(msg("None of the games that are switched on can be played with it."))
