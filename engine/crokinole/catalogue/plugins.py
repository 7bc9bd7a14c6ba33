"""Finding plugins and loading each on its own, so that a broken one leaves the rest working."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path

import msgspec
import pluggy

from crokinole.catalogue.installed import (
    GROUP,
    MANIFEST,
    import_from,
    off_switch,
    plugins_folder,
    read_manifest,
    use_code,
)
from crokinole.errors import BadInput
from crokinole.files.fields import check_table, fields_of
from crokinole.files.toml import error_context, unknown
from crokinole.rules.failures import FAILURES, cause_of
from crokinole.rules.hooks import PluginHooks, RuleHooks, hook_manager
from crokinole.rules.variant import Variant, check_api
from crokinole.state import Options


@dataclass(frozen=True)
class Plugin:
    """A plugin as it was found: what it provides, or why it provides nothing."""

    name: str
    version: str
    origin: str  # "built in", "pip" or "installed"
    variants: tuple[Variant, ...] = ()
    error: str = ""
    enabled: bool = True
    removable: bool = False
    package: str = ""  # what it came in, which may hold several plugins
    folder: Path | None = None  # of an installed one


@dataclass(frozen=True)
class Found:
    """A plugin that has not been imported."""

    plugin: Plugin
    import_module: Callable[[], object] | None = None
    code: Path | None = None


def provided(plugin: Plugin) -> str:
    """What it provides, in words."""
    presets = [f"the preset {name}" for it in plugin.variants for name in it.presets]
    return ", ".join([f"the {it.kind} {it.name}" for it in plugin.variants] + presets)


def find_plugins() -> Iterator[Plugin]:
    """Every plugin, the game's own first so that none can take their names."""
    return load_plugins(locate_plugins())


def locate_plugins() -> list[Found]:
    """Every plugin, with none of its code run."""
    found = []
    for entry in entry_points(group=GROUP):
        about = entry.dist.metadata if entry.dist else {"Name": "", "Version": ""}
        origin = "built in" if about["Name"] == "crokinole" else "pip"
        found.append(Found(Plugin(entry.name, about["Version"], origin, package=about["Name"]), entry.load))
    found.sort(key=lambda it: (it.plugin.origin != "built in", it.plugin.name))
    for path in sorted(plugins_folder().glob("[!.]*")):
        if path.is_dir() or path.suffix.lower() in (".whl", ".zip", ".py", ".toml"):
            found += _installed_at(path)
    return [
        replace(it, plugin=replace(it.plugin, enabled=not off_switch(it.plugin.name).exists()))
        for it in found
    ]


def _installed_at(folder: Path) -> list[Found]:
    plugin = Plugin(folder.name, "", "installed", folder=folder)
    if not (folder / MANIFEST).exists():
        return [Found(replace(plugin, error=f"{folder} was copied here by hand; install it instead"))]
    try:
        manifest = read_manifest(folder)
    except BadInput as error:
        return [Found(replace(plugin, removable=True, error=str(error)))]
    plugin = replace(plugin, version=manifest.version, removable=True, package=manifest.package)
    code = folder / manifest.code
    return [
        Found(replace(plugin, name=name), partial(import_from, code, target), code)
        for name, target in manifest.entries.items()
    ]


def load_plugins(found: list[Found]) -> Iterator[Plugin]:
    use_code([it.code for it in found if it.code and it.plugin.enabled])
    for it in found:
        yield (
            load_plugin(it.plugin, it.import_module) if it.import_module and it.plugin.enabled else it.plugin
        )


def load_plugin(plugin: Plugin, import_module: Callable[[], object]) -> Plugin:
    """The plugin with its variants, or with the error that importing or checking them gave."""
    try:
        # What a plugin prints must not get into a report.
        with redirect_stdout(sys.stderr):
            manager = hook_manager(PluginHooks)
            _register(manager, import_module(), plugin.name)
            answers = [[it] if isinstance(it, Variant) else it for it in manager.hook.crokinole_variants()]
            variants = tuple(variant for answer in answers for variant in answer)
            if not variants:
                raise BadInput("it provides nothing: it needs a crokinole_variants hook marked @hookimpl")
            for variant in variants:
                _check(variant)
        return replace(plugin, variants=variants)
    except FAILURES as error:
        return replace(plugin, error=str(error) if isinstance(error, BadInput) else cause_of(error))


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
    check_api(variant.api)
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
    for name in (*variant.ladder, *filter(None, [variant.daily])):
        if name not in (variant.name, *variant.presets):
            raise unknown("preset", name, (variant.name, *variant.presets))
    if not variant.seats or not set(variant.seats) <= {1, 2, 3, 4}:
        raise BadInput(f"the seats of {variant.name!r} must be counts from 1 to 4")
    with error_context(f"the options of {variant.name!r}"):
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
