"""Who keeps a name that is wanted twice."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from crokinole.catalogue.plugins import GIVEN_WAY, Plugin
from crokinole.rules.variant import Variant


def giving_way(plugins: Collection[Plugin], presets: Collection[str]) -> Iterator[Plugin]:
    """The plugins, with the game's newer names changed where the user's plugins or `presets` have them."""
    theirs = {name for it in plugins if it.origin != "built in" for name in _names(it)}
    for plugin in plugins:
        if plugin.origin == "built in" and any(it.yields for it in plugin.variants):
            yield replace(plugin, variants=tuple(_renamed(it, theirs, presets) for it in plugin.variants))
        else:
            yield plugin


def _renamed(variant: Variant, theirs: Collection[str], presets: Collection[str]) -> Variant:
    def name(it: str) -> str:
        # A modifier is never played by its name, so a preset may share that.
        played = it != variant.name or variant.kind == "game"
        return GIVEN_WAY + it if it in variant.yields and (it in theirs or (played and it in presets)) else it

    return structs.replace(
        variant,
        name=name(variant.name),
        presets={name(key): text for key, text in variant.presets.items()},
        ladder=tuple(map(name, variant.ladder)),
        daily=name(variant.daily),
    )


def _names(plugin: Plugin) -> list[str]:
    return [name.casefold() for variant in plugin.variants for name in (variant.name, *variant.presets)]


def without_clashes(plugins: Iterable[Plugin]) -> Iterator[Plugin]:
    """The plugins, with any that would take an earlier one's names turned into an error."""
    owners: dict[str, str] = {}
    for plugin in plugins:
        names = _names(plugin)
        taken = [name for name in names if name in owners or names.count(name) > 1]
        if taken:
            clash = (
                f"the name {taken[0]!r} is already taken by the plugin {owners.get(taken[0], plugin.name)!r}"
            )
            yield replace(plugin, variants=(), error=clash)
        else:
            owners |= dict.fromkeys(names, plugin.name)
            yield plugin
