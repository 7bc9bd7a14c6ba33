"""Installing, removing and switching plugins. Each raises BadInput with a message for the user."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final, NamedTuple

import msgspec
from packaging.utils import canonicalize_name

from crokinole.catalogue.boards import boards_folder, is_board, read_board
from crokinole.catalogue.installed import (
    CODE_PREFIX,
    MANIFEST,
    Manifest,
    off_switch,
    plugins_folder,
    read_manifest,
)
from crokinole.catalogue.library import (
    delete_preset,
    read_preset,
    user_presets,
)
from crokinole.catalogue.plugins import Plugin, locate_plugins
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import openings
from crokinole.errors import BadInput, PluginError
from crokinole.files.folders import changing, presets_folder, set_aside, toml_files, write_whole, writing
from crokinole.files.text import folded, sentence
from crokinole.files.toml import MAX_BYTES, error_context, read_bytes, read_toml, unknown
from crokinole.install.check_process import Finding, Request, Staged, run_checks, staged
from crokinole.install.claims import Claims, doubts_about_replacing
from crokinole.install.upgrades import WouldBreak, kept

PROGRAM_WARNING: Final = (
    "A plugin is a program: it can do anything on this computer that you can. "
    "Install one only if you trust its author."
)
_MOST_NAMED: Final = 5


def is_preset(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and path.name != "pyproject.toml"


class Offer(NamedTuple):
    """An offer is shown before a plugin's code runs. Its `doubts` are reasons to keep the installed one."""

    claims: Claims
    doubts: list[str]


def look_at(path: Path) -> Offer:
    """Return what the plugin at `path` says about itself, and any doubts. None of its code is run."""
    with _unpacked(path) as package:
        return Offer(package.claims, _doubts(package))


def install(path: Path, replace: bool = False, break_saves: bool = False) -> str:
    """Install or upgrade a wheel, a zip, a source folder, a preset or a board, and say what was done.

    Only with `replace` may an older version or another author's plugin take the place of the installed one.
    Unless `break_saves` is given, it raises WouldBreak if presets or saved games would no longer open.
    """
    if is_preset(path):
        return _install_board(path) if is_board(read_toml(path)) else _install_preset(path)
    with _unpacked(path) as package:
        manifest, code, _ = package
        if not replace and (doubts := _doubts(package)):
            raise BadInput(f"{' '.join(doubts)} Nothing was changed.")
        folder, there = _folder_of(manifest), [found.plugin for found in locate_plugins()]
        upgrade = not break_saves and any(plugin.folder == folder for plugin in there)
        found = list(run_checks(Request(manifest, str(code), games=0, upgrade=upgrade)))
        findings = [finding for finding in found if not finding.breaks]
        if faults := [finding.fault for finding in findings if finding.fault]:
            raise BadInput(f"{sentence(faults[0])} Nothing was changed.")
        if not (warning := _warning(manifest, [finding for finding in found if finding.breaks])):
            _move_in(manifest, code, folder)
    if warning:
        raise WouldBreak(warning)
    old = next((plugin.version for plugin in there if plugin.folder == folder and plugin.version), "")
    said = (
        f"Installed {', '.join(manifest.entries)} {manifest.version}{f', in place of {old}' if old else ''}"
    )
    off = [f" {name} is still switched off." for name in manifest.entries if off_switch(name).exists()]
    return f"{said}: {'; '.join(finding.what for finding in findings)}.{''.join(off)}"


@contextmanager
def _unpacked(path: Path) -> Iterator[Staged]:
    """Unpack a plugin beside the installed ones, and refuse it if another package has its name."""
    with writing(plugins_folder()):
        plugins_folder().mkdir(parents=True, exist_ok=True)
    with error_context(path), staged(path, plugins_folder()) as package:
        folder = _folder_of(package.manifest)
        _refuse_clash(
            package.manifest, [found.plugin for found in locate_plugins() if found.plugin.folder != folder]
        )
        yield package


def _folder_of(manifest: Manifest) -> Path:
    return plugins_folder() / canonicalize_name(manifest.package)


def _doubts(package: Staged) -> list[str]:
    folder = _folder_of(package.manifest)
    try:
        installed = read_manifest(folder)
    except BadInput:
        return []  # none is installed, or it is damaged and the user was told to install it again
    return doubts_about_replacing(installed.version, folder / installed.code, package.claims)


def _warning(manifest: Manifest, failing: list[Finding]) -> str:
    """On those that the version which is installed now still opens."""
    if not failing:
        return ""
    registry, files = PluginRegistry(), {str(it.path): it for it in kept()}
    lost = [it for it in failing if it.breaks in files and not files[it.breaks].fault(registry)]
    named = [f"{it.what} ({it.fault.rstrip('.')})" for it in lost[:_MOST_NAMED]]
    named += [f"{len(lost) - len(named)} more"] * (len(lost) > len(named))
    return f"With version {manifest.version}, these would no longer open: {'; '.join(named)}." * bool(lost)


def _refuse_clash(manifest: Manifest, others: list[Plugin]) -> None:
    for other in others:
        if other.package and not other.is_built_in and folded(other.name) in map(folded, manifest.entries):
            owner = f"the package {other.package} ({other.origin})"
            raise BadInput(f"the plugin name {other.name!r} is already taken by {owner}")


def _move_in(manifest: Manifest, code: Path, folder: Path) -> None:
    with changing(plugins_folder()):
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
    registry = PluginRegistry()
    preset = read_preset(path, registry)
    with error_context(path):
        try:
            openings(preset, registry)
        except PluginError as error:
            raise BadInput(str(error)) from error
        if path.name.startswith("."):
            raise BadInput(f"the name {path.stem!r} is taken or cannot be used; rename the file")
        data = read_bytes(path, MAX_BYTES)
    target = _named_file(path.stem, user_presets()) or presets_folder() / f"{path.stem}.toml"
    return _copy_in(data, target, sentence(f"Installed the preset {target.stem}: {preset.title}"))


def _install_board(path: Path) -> str:
    title, name = read_board(path).board.title, path.stem.lstrip(".") or "board"
    target = _named_file(name, toml_files(boards_folder())) or boards_folder() / f"{name}.toml"
    return _copy_in(
        read_bytes(path, MAX_BYTES), target, sentence(f"Installed the board {target.stem}: {title}")
    )


def _copy_in(data: bytes, target: Path, said: str) -> str:
    with changing(target.parent):
        if target.exists() and target.read_bytes() != data:
            # It may be the user's own work, and only share the name.
            said += f" The one it replaces is kept as {set_aside(target)}."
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
        with changing(plugins_folder()):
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
