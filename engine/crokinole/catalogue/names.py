"""This module settles who has a name that is wanted twice. The user's own comes first."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from crokinole.catalogue.plugins import Plugin
from crokinole.messages import msg
from crokinole.rules.variant import Variant


def without_clashes(plugins: Iterable[Plugin]) -> Iterator[Plugin]:
    """Yield the plugins, with an error in place of the variants of any user's plugin whose names clash.

    A clash is a name that it repeats, or that an earlier user's plugin has. Bots' names are kept apart.
    """
    owners: dict[tuple[str, str], str] = {}
    for plugin in plugins:
        names = [] if plugin.is_built_in else [("variant", name) for name in plugin.names]
        names += [("bot", bot.name) for bot in plugin.bots]
        if taken := [name for name in names if name in owners or names.count(name) > 1]:
            clash = msg(
                "the name {name} is already taken by the plugin {plugin}",
                name=repr(taken[0][1]),
                plugin=repr(owners.get(taken[0], plugin.name)),
            )
            yield replace(plugin, variants=(), bots=(), error=clash)
        else:
            owners |= dict.fromkeys(names, plugin.name)
            yield plugin


def with_users_own_first(plugins: Collection[Plugin], preset_files: Collection[str]) -> Iterator[Plugin]:
    """Yield the plugins, less the variants and presets that the user's own of the same name override.

    A user's plugin hides the built-in variants and presets whose names it has. A file in the presets folder,
    named in `preset_files`, hides any plugin's preset of that name.
    """
    users = [plugin for plugin in plugins if not plugin.is_built_in]
    names = {name for plugin in users for name in plugin.names}
    variant_names = {variant.name for plugin in users for variant in plugin.variants}
    for plugin in plugins:
        hidden_presets = {*preset_files, *names} if plugin.is_built_in else preset_files
        variants = tuple(
            _without_presets(variant, hidden_presets)
            for variant in plugin.variants
            if not (plugin.is_built_in and variant.name in variant_names)
        )
        # Plugins are switched by name, so an emptied namesake of the user's is not listed beside it.
        if variants or not (plugin.is_built_in and any(other.name == plugin.name for other in users)):
            shown = replace(plugin, variants=variants)
            yield replace(shown, hidden=tuple(name for name in plugin.names if name not in shown.names))


def _without_presets(variant: Variant, names: Collection[str]) -> Variant:
    """Return the variant without the presets of these names.

    They are also taken off its ladder of difficulty, and cease to be its daily challenge.

    A ladder is reached through its game's name, so a game whose own name is taken has no ladder.
    """
    hidden = {name for name in (variant.name, *variant.presets) if name in names}
    if not hidden:
        return variant
    ladder = () if variant.name in hidden else variant.ladder
    return structs.replace(
        variant,
        presets={name: text for name, text in variant.presets.items() if name not in hidden},
        ladder=tuple(name for name in ladder if name not in hidden),
        daily="" if variant.daily in hidden else variant.daily,
    )
