"""This module loads a plugin straight from its source folder, so that a command can play it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec

from crokinole.catalogue.installed import MANIFEST, SOURCE
from crokinole.catalogue.library import listings
from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.printing import warn
from crokinole.errors import BadInput
from crokinole.files.text import folded
from crokinole.files.toml import error_context
from crokinole.install.command_line import as_typed


@contextmanager
def registry_for(
    variant: str, modifiers: list[str] | None
) -> Iterator[tuple[PluginRegistry, str, list[str]]]:
    """Yield a plugin registry, the name of the game or preset to play, and the names of its modifiers.

    If `variant` is the path of a plugin's source folder, that plugin is loaded for the block and played.
    """
    modifiers = modifiers or []
    is_folder = os.path.isdir(variant)  # noqa: PTH112 - unlike Path's, it takes a name that is too long
    if not (is_folder and _is_written_as_a_path(variant)):
        registry = PluginRegistry()
        if is_folder:
            _mention_the_folder(variant, registry)
        yield registry, variant, modifiers
        return
    from crokinole.install.check_process import unpacked  # slow to import, and not needed to start a game

    with ExitStack() as stack:
        with error_context(variant):
            manifest, code, _ = stack.enter_context(unpacked(Path(variant)))
        (code.parent / MANIFEST).write_bytes(msgspec.json.encode(manifest))
        os.environ[SOURCE] = str(code.parent)
        stack.callback(os.environ.pop, SOURCE)
        yield _game_of_source_folder(PluginRegistry(), variant, modifiers)


def _is_written_as_a_path(variant: str) -> bool:
    """Return whether an argument is written as a path, such as `./friend`, and not as a bare name."""
    return variant == os.pardir or Path(variant).name != variant


def _mention_the_folder(name: str, registry: PluginRegistry) -> None:
    """Tell the user to write `name` as a path if they meant the local folder of that name.

    Raise that as BadInput if no game or preset has the name, and otherwise warn only if the folder has a
    pyproject.toml.
    """
    as_a_path = as_typed(os.path.join(os.curdir, name))  # noqa: PTH118 - Path would drop the dot
    if all(folded(listing.name) != folded(name) for listing in listings(registry)):
        advice = (
            f"no game or preset is called {name!r}, but a folder here is. Playing a folder runs the code in "
            f"it. If you trust its author, write it as a path: {as_a_path}"
        )
        raise BadInput(f"{advice}\n{registry.plugin_problems()}".rstrip())
    if Path(name, "pyproject.toml").exists():
        warn(f"this is the installed {name}; to play the folder, write {as_a_path}")


def _game_of_source_folder(
    registry: PluginRegistry, folder: str, modifiers: list[str]
) -> tuple[PluginRegistry, str, list[str]]:
    """Return the registry, and the names of the game and modifiers to play from a plugin's source folder.

    Raise BadInput if the plugin did not load.

    The game is the folder's first. If it has only modifiers, they are added to the usual game.
    """
    plugins = [plugin for plugin in registry.plugins if plugin.origin == "source"]
    for plugin in plugins:
        if plugin.error:
            raise BadInput(f"{folder}: the plugin {plugin.name!r} did not load: {plugin.error}")
        for warning in plugin.warnings:
            warn(f"the plugin {plugin.name!r}: {warning}")
    variants = [variant for plugin in plugins for variant in plugin.variants]
    if game := next((variant for variant in variants if variant.kind == "game"), None):
        return registry, game.name, modifiers
    if not registry.games:
        raise BadInput(
            f"{folder} holds a modifier, and there is no game to add it to. {registry.plugin_problems()}"
        )
    return registry, next(iter(registry.games)), [*(variant.name for variant in variants), *modifiers]
