"""Finding plugins and loading each on its own, so that a broken one leaves the rest working."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from typing import Final

import msgspec
import pluggy

from crokinole.catalogue.fields import check_table, fields_of
from crokinole.catalogue.toml_file import unknown
from crokinole.errors import BadInput
from crokinole.hooks import PluginHooks, RuleHooks, hook_manager
from crokinole.state import Options
from crokinole.variant import API_VERSION, Variant

GROUP: Final = "crokinole"


@dataclass(frozen=True)
class Plugin:
    """A plugin as it was found: what it provides, or why it provides nothing."""

    name: str
    version: str
    origin: str
    variants: tuple[Variant, ...] = ()
    error: str = ""


def find_plugins() -> Iterator[Plugin]:
    """Every plugin in the environment, the game's own first so that none can take their names."""
    found = [(entry.dist.name if entry.dist else "", entry) for entry in entry_points(group=GROUP)]
    for package, entry in sorted(found, key=lambda pair: (pair[0] != "crokinole", pair[1].name)):
        origin = "built in" if package == "crokinole" else "pip"
        yield load_plugin(Plugin(entry.name, entry.dist.version if entry.dist else "", origin), entry.load)


def load_plugin(plugin: Plugin, import_module: Callable[[], object]) -> Plugin:
    """The plugin with its variants, or with the error that importing or checking them gave."""
    try:
        manager = hook_manager(PluginHooks)
        _register(manager, import_module(), plugin.name)
        variants = tuple(variant for answer in manager.hook.crokinole_variants() for variant in answer)
        if not variants:
            raise BadInput("it provides nothing: it needs a crokinole_variants hook marked @hookimpl")
        for variant in variants:
            _check(variant)
        return replace(plugin, variants=variants)
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
        return replace(plugin, error=cause)


def without_clashes(plugins: Iterable[Plugin]) -> Iterator[Plugin]:
    """The plugins, with any that would take an earlier one's names turned into an error."""
    owners: dict[str, str] = {}
    for plugin in plugins:
        names = [name.casefold() for variant in plugin.variants for name in (variant.name, *variant.presets)]
        taken = [name for name in names if name in owners or names.count(name) > 1]
        if taken:
            clash = (
                f"the name {taken[0]!r} is already taken by the plugin {owners.get(taken[0], plugin.name)!r}"
            )
            yield replace(plugin, variants=(), error=clash)
        else:
            owners |= dict.fromkeys(names, plugin.name)
            yield plugin


def _check(variant: Variant) -> None:
    if not isinstance(variant, Variant):
        raise BadInput(f"crokinole_variants gave {variant!r:.60}, not a Variant")
    if variant.api != API_VERSION:
        raise BadInput(f"it is written for API version {variant.api!r}, and this game has {API_VERSION}")
    if not (isinstance(variant.options, type) and issubclass(variant.options, Options)):
        raise BadInput(f"the options of {variant.name!r} are not a subclass of crokinole.Options")
    for field in msgspec.structs.fields(Variant):
        if field.name != "options":
            try:
                msgspec.convert(getattr(variant, field.name), field.type)
            except msgspec.ValidationError as error:
                raise BadInput(f"the {field.name} of {variant.name!r} is wrong: {error}") from error
    for name in (variant.name, *variant.presets):
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", name) or name == "physics":
            raise BadInput(f"{name!r} cannot be a name: use small letters, digits, - and _")
    if not variant.seats or not set(variant.seats) <= {1, 2, 3, 4}:
        raise BadInput(f"the seats of {variant.name!r} must be counts from 1 to 4")
    options = check_table(fields_of(variant.options, variant.defaults), {})
    manager = hook_manager(RuleHooks)
    _register(manager, msgspec.convert(options, variant.options), variant.name)
    for hook in ("new_game", "next_step", "apply_outcome") if variant.kind == "game" else ():
        if not getattr(manager.hook, hook).get_hookimpls():
            raise BadInput(f"the game {variant.name!r} has no {hook} hook")


def _register(manager: pluggy.PluginManager, plugin: object, name: str) -> None:
    """Register the plugin, refusing the two mistakes that pluggy lets pass in silence."""
    hooks = list(vars(manager.hook))
    manager.register(plugin, name)
    try:
        manager.check_pending()
    except pluggy.PluginValidationError as error:
        raise unknown("hook", next(h for h in vars(manager.hook) if h not in hooks), hooks) from error
    for hook in hooks:
        if callable(getattr(plugin, hook, None)) and not getattr(manager.hook, hook).get_hookimpls():
            raise BadInput(f"its {hook} is not marked @hookimpl")
