"""Finding plugins and loading each on its own, so that a broken one leaves the rest working."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Final

import msgspec

from crokinole.catalogue.installed import (
    GROUP,
    MANIFEST,
    Manifest,
    import_from,
    off_switch,
    plugins_folder,
    read_manifest,
    source_folder,
    use_code,
)
from crokinole.catalogue.registering import misspelt, register
from crokinole.errors import BadInput
from crokinole.files.fields import check_table, fields_of
from crokinole.files.toml import error_context, unknown
from crokinole.rules.failures import FAILURES, cause_of
from crokinole.rules.hooks import PluginHooks, RuleHooks, hook_manager
from crokinole.rules.variant import Variant, check_api
from crokinole.state import Options

# Goes before a name that a release has brought, where something of the user's has that name already.
GIVEN_WAY: Final = "built-in-"


@dataclass(frozen=True)
class Plugin:
    """A plugin as it was found: what it provides, or why it provides nothing."""

    name: str
    version: str
    origin: str  # "built in", "pip", "installed" or "source"
    variants: tuple[Variant, ...] = ()
    error: str = ""
    enabled: bool = True
    removable: bool = False
    package: str = ""  # what it came in, which may hold several plugins
    folder: Path | None = None  # of an installed one
    warnings: tuple[str, ...] = ()  # for its author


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
    theirs = {it.plugin.name.casefold() for it in found if it.plugin.origin != "built in"}
    found = [replace(it, plugin=_switched(it.plugin, theirs)) for it in found]
    if source := source_folder():
        return with_copy(found, read_manifest(source), source / read_manifest(source).code, "source")
    return found


def _switched(plugin: Plugin, theirs: set[str]) -> Plugin:
    name = GIVEN_WAY + plugin.name if plugin.origin == "built in" and plugin.name in theirs else plugin.name
    return replace(plugin, name=name, enabled=not off_switch(name).exists())


def with_copy(found: list[Found], manifest: Manifest, code: Path, origin: str) -> list[Found]:
    """These plugins, with the package that is unpacked at `code` last, in place of any earlier copy."""

    def is_earlier(plugin: Plugin) -> bool:
        same = plugin.package == manifest.package or plugin.name in manifest.entries
        return same and plugin.origin != "built in"

    if origin == "source":
        # An author's working copy is the one that runs, even if the environment has the module too.
        sys.path.insert(0, str(code))
    return [it for it in found if not is_earlier(it.plugin)] + [
        Found(Plugin(name, manifest.version, origin), partial(import_from, code, target), code)
        for name, target in manifest.entries.items()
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
            manager, module = hook_manager(PluginHooks), import_module()
            register(manager, module, plugin.name)
            answers = [[it] if isinstance(it, Variant) else it for it in manager.hook.crokinole_variants()]
            variants = tuple(variant for answer in answers for variant in answer)
            if not variants:
                lack = "it provides nothing: it needs a crokinole_variants hook marked @hookimpl"
                raise BadInput("; ".join([lack, *misspelt(manager, module)]))
            warnings = tuple(warning for variant in variants for warning in _check(variant))
        return replace(plugin, variants=variants, warnings=warnings)
    except FAILURES as error:
        return replace(plugin, error=str(error) if isinstance(error, BadInput) else cause_of(error))


def _check(variant: Variant) -> list[str]:
    """Raise if it cannot be played, and otherwise give any warnings."""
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
    manager, rules = hook_manager(RuleHooks), msgspec.convert(options, variant.options)
    register(manager, rules, variant.name)
    doubts = list(misspelt(manager, rules))
    for hook in ("new_game", "next_step", "apply_outcome") if variant.kind == "game" else ():
        if all(it.wrapper or it.hookwrapper for it in getattr(manager.hook, hook).get_hookimpls()):
            raise BadInput("; ".join([f"the game {variant.name!r} has no {hook} hook", *doubts]))
    return doubts
