"""Installing, removing and switching plugins. Each raises BadInput with a message for the user."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec
from packaging.utils import canonicalize_name

from crokinole.catalogue.installed import CODE_PREFIX, MANIFEST, Manifest, off_switch, plugins_folder
from crokinole.catalogue.library import delete_preset, read_preset, reserved_names, user_presets
from crokinole.catalogue.plugins import Plugin, locate_plugins
from crokinole.catalogue.rulebook import openings
from crokinole.catalogue.shelf import Shelf
from crokinole.errors import BadInput, PluginError
from crokinole.files.folders import presets_folder, write_whole, writing
from crokinole.files.text import folded
from crokinole.files.toml import MAX_BYTES, error_context, read_bytes, unknown
from crokinole.install.check_process import Request, run_checks, staged

__all__ = ["PROGRAM_WARNING", "install", "is_preset", "plugins_folder", "remove", "switch"]

PROGRAM_WARNING: Final = (
    "A plugin is a program: it can do anything on this computer that you can. "
    "Install one only if you trust its author."
)


def is_preset(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and path.name != "pyproject.toml"


def install(path: Path) -> str:
    """Install or upgrade a wheel, a zip, a source folder or a preset, and say what was done."""
    with suppress(RuntimeError):  # a name that only starts with ~
        path = path.expanduser()
    if is_preset(path):
        return _install_preset(path)
    with writing(plugins_folder()):
        plugins_folder().mkdir(parents=True, exist_ok=True)
    with error_context(path), staged(path, plugins_folder()) as (manifest, code):
        folder = plugins_folder() / canonicalize_name(manifest.package)
        there = [found.plugin for found in locate_plugins()]
        _refuse_clash(manifest, [it for it in there if it.folder != folder])
        findings = list(run_checks(Request(manifest, str(code), games=0)))
        if faults := [finding.fault for finding in findings if finding.fault]:
            raise BadInput(f"{faults[0].rstrip('.')}. Nothing was changed.")
        _move_in(manifest, code, folder)
    old = next((it.version for it in there if it.folder == folder and it.version), "")
    said = (
        f"Installed {', '.join(manifest.entries)} {manifest.version}{f', in place of {old}' if old else ''}"
    )
    off = [f" {name} is still switched off." for name in manifest.entries if off_switch(name).exists()]
    return f"{said}: {'; '.join(finding.what for finding in findings)}.{''.join(off)}"


def _refuse_clash(manifest: Manifest, others: list[Plugin]) -> None:
    for other in others:
        if other.package and folded(other.name) in map(folded, manifest.entries):
            owner = f"the package {other.package} ({other.origin})"
            raise BadInput(f"the plugin name {other.name!r} is already taken by {owner}")


def _move_in(manifest: Manifest, code: Path, folder: Path) -> None:
    with writing(folder):
        folder.mkdir(exist_ok=True)
        try:
            code.rename(folder / code.name)
            write_whole(folder / MANIFEST, msgspec.json.encode(manifest))
        except (OSError, BadInput):
            _clear(folder, [folder / code.name])
            raise
    _clear(folder, [old for old in folder.glob(f"{CODE_PREFIX}*") if old.name != code.name])


def _clear(folder: Path, code: list[Path]) -> None:
    """Delete code that no manifest names, and the folder too if nothing else is in it."""
    for unused in code:
        shutil.rmtree(unused, ignore_errors=True)
    with suppress(OSError):
        folder.rmdir()


def _install_preset(path: Path) -> str:
    shelf = Shelf()
    preset = read_preset(path, shelf)
    with error_context(path):
        try:
            openings(preset, shelf)
        except PluginError as error:
            raise BadInput(str(error)) from error
        if folded(path.stem) in reserved_names(shelf) or path.name.startswith("."):
            raise BadInput(f"the name {path.stem!r} is taken or cannot be used; rename the file")
        data = read_bytes(path, MAX_BYTES)
    target = _user_preset(path.stem) or presets_folder() / f"{path.stem}.toml"
    said = f"Installed the preset {target.stem}: {preset.title}."
    with writing(target):
        if target.exists() and (old := target.read_bytes()) != data:
            # It may be the user's own work, and only share the name.
            kept = target.with_name(f"{target.name}.old")
            write_whole(kept, old)
            said += f" The one it replaces is kept as {kept}."
    write_whole(target, data)
    return said


def _user_preset(name: str) -> Path | None:
    return next((it for it in user_presets() if folded(name) in (folded(it.stem), folded(it.name))), None)


def remove(name: str) -> str:
    """Undo the install of a plugin or a preset, and say what was done."""
    there = [found.plugin for found in locate_plugins()]
    named = _named(name, there)
    if folder := next((it.folder for it in named if it.removable), None):
        gone = [it.name for it in there if it.folder == folder]
        with writing(folder):
            (folder / MANIFEST).unlink()
            _clear(folder, list(folder.glob(f"{CODE_PREFIX}*")))
            for each in gone:
                off_switch(each).unlink(missing_ok=True)
        return f"Removed {', '.join(gone)}."
    if preset := _user_preset(name):
        delete_preset(preset)
        return f"Removed the preset {preset.stem}."
    if not named:
        removable = [it.name for it in there if it.removable] + [it.stem for it in user_presets()]
        raise unknown("installed plugin or preset", name, removable)
    plugin = named[0]
    why = {
        "built in": "is part of the game",
        "pip": f"came with the package {plugin.package}: uninstall that with the tool that installed it",
    }.get(plugin.origin, f"was copied in by hand: delete {plugin.folder}")
    raise BadInput(f"{plugin.name} {why}. `crokinole plugins disable {plugin.name}` switches it off.")


def switch(name: str, on: bool) -> None:
    """Switch a plugin on or off for good. Nothing is imported, so this works on one that hangs."""
    there = [found.plugin for found in locate_plugins()]
    if not (named := _named(name, there)):
        raise unknown("plugin", name, [it.name for it in there])
    for marker in (off_switch(plugin.name) for plugin in named):
        if on:
            with writing(marker):
                marker.unlink(missing_ok=True)
        else:
            write_whole(marker, b"")


def _named(name: str, plugins: list[Plugin]) -> list[Plugin]:
    """The plugins of that name, or else those in the package of that name."""
    package = canonicalize_name(name.strip())
    return [it for it in plugins if folded(it.name) == folded(name)] or [
        it
        for it in plugins
        if it.package and it.origin != "built in" and canonicalize_name(it.package) == package
    ]
