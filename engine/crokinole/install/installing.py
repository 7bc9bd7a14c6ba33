"""Installing, removing and switching plugins. Each raises BadInput with a message for the user."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec
from packaging.utils import canonicalize_name

from crokinole.catalogue.boards import boards_folder, is_board, read_board
from crokinole.catalogue.installed import CODE_PREFIX, MANIFEST, Manifest, off_switch, plugins_folder
from crokinole.catalogue.library import (
    delete_preset,
    read_preset,
    reserved_names,
    user_presets,
    yielded_names,
)
from crokinole.catalogue.plugins import Plugin, locate_plugins
from crokinole.catalogue.rulebook import openings
from crokinole.catalogue.shelf import Shelf
from crokinole.errors import BadInput, PluginError
from crokinole.files.folders import presets_folder, toml_files, write_whole, writing
from crokinole.files.text import folded
from crokinole.files.toml import MAX_BYTES, error_context, read_bytes, read_toml, unknown
from crokinole.install.check_process import Finding, Request, run_checks, staged
from crokinole.install.upgrades import WouldBreak, kept

__all__ = ["PROGRAM_WARNING", "WouldBreak", "install", "is_preset", "plugins_folder", "remove", "switch"]

PROGRAM_WARNING: Final = (
    "A plugin is a program: it can do anything on this computer that you can. "
    "Install one only if you trust its author."
)
_MOST_NAMED: Final = 5


def is_preset(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and path.name != "pyproject.toml"


def install(path: Path, anyway: bool = False) -> str:
    """Install or upgrade a wheel, a zip, a source folder, a preset or a board, and say what was done.

    Raises WouldBreak if presets or saved games would no longer open, unless it is wanted `anyway`.
    """
    with suppress(RuntimeError):  # a name that only starts with ~
        path = path.expanduser()
    if is_preset(path):
        return _install_board(path) if is_board(read_toml(path)) else _install_preset(path)
    with writing(plugins_folder()):
        plugins_folder().mkdir(parents=True, exist_ok=True)
    with error_context(path), staged(path, plugins_folder()) as (manifest, code):
        folder = plugins_folder() / canonicalize_name(manifest.package)
        there = [found.plugin for found in locate_plugins()]
        _refuse_clash(manifest, [it for it in there if it.folder != folder])
        upgrade = not anyway and any(it.folder == folder for it in there)
        found = list(run_checks(Request(manifest, str(code), games=0, upgrade=upgrade)))
        findings = [it for it in found if not it.breaks]
        if faults := [finding.fault for finding in findings if finding.fault]:
            raise BadInput(f"{faults[0].rstrip('.')}. Nothing was changed.")
        if not (warning := _warning(manifest, [it for it in found if it.breaks])):
            _move_in(manifest, code, folder)
    if warning:
        raise WouldBreak(warning)
    old = next((it.version for it in there if it.folder == folder and it.version), "")
    said = (
        f"Installed {', '.join(manifest.entries)} {manifest.version}{f', in place of {old}' if old else ''}"
    )
    off = [f" {name} is still switched off." for name in manifest.entries if off_switch(name).exists()]
    return f"{said}: {'; '.join(finding.what for finding in findings)}.{''.join(off)}"


def _warning(manifest: Manifest, failing: list[Finding]) -> str:
    """On those that the version which is installed now still opens."""
    if not failing:
        return ""
    shelf, files = Shelf(), {str(it.path): it for it in kept()}
    lost = [it for it in failing if it.breaks in files and not files[it.breaks].fault(shelf)]
    named = [f"{it.what} ({it.fault.rstrip('.')})" for it in lost[:_MOST_NAMED]]
    named += [f"{len(lost) - len(named)} more"] * (len(lost) > len(named))
    return f"With version {manifest.version}, these would no longer open: {'; '.join(named)}." * bool(lost)


def _refuse_clash(manifest: Manifest, others: list[Plugin]) -> None:
    for other in others:
        if other.package and folded(other.name) in map(folded, manifest.entries):
            if other.origin == "built in" and other.name in yielded_names(Shelf()):
                continue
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
        if folded(path.stem) in reserved_names(shelf) - yielded_names(shelf) or path.name.startswith("."):
            raise BadInput(f"the name {path.stem!r} is taken or cannot be used; rename the file")
        data = read_bytes(path, MAX_BYTES)
    target = _named_file(path.stem, user_presets()) or presets_folder() / f"{path.stem}.toml"
    return _copy_in(data, target, f"Installed the preset {target.stem}: {preset.title}.")


def _install_board(path: Path) -> str:
    title, name = read_board(path).board.title, path.stem.lstrip(".") or "board"
    target = _named_file(name, toml_files(boards_folder())) or boards_folder() / f"{name}.toml"
    return _copy_in(read_bytes(path, MAX_BYTES), target, f"Installed the board {target.stem}: {title}.")


def _copy_in(data: bytes, target: Path, said: str) -> str:
    with writing(target):
        if target.exists() and (old := target.read_bytes()) != data:
            # It may be the user's own work, and only share the name.
            copy = target.with_name(f"{target.name}.old")
            write_whole(copy, old)
            said += f" The one it replaces is kept as {copy}."
    write_whole(target, data)
    return said


def _named_file(name: str, files: list[Path]) -> Path | None:
    return next((it for it in files if folded(name) in (folded(it.stem), folded(it.name))), None)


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
    for kind, files in (("preset", user_presets()), ("board", toml_files(boards_folder()))):
        if file := _named_file(name, files):
            delete_preset(file)
            return f"Removed the {kind} {file.stem}."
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
