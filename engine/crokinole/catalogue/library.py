"""Everything that can be played by name: games, their plugins' presets, and the user's own."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from crokinole.catalogue.preset import MAX_TEXT, Preset, preset_from, preset_text, same_rules
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.errors import BadInput
from crokinole.files.folders import changing, file_names, presets_folder, toml_files, write_whole
from crokinole.files.text import folded, printable
from crokinole.files.toml import error_context, parse_toml, read_toml, unknown


@dataclass(frozen=True)
class Listing:
    """One thing to play. `load` raises BadInput if its file is wrong."""

    name: str
    kind: Literal["game", "preset"]
    origin: str  # a plugin's name, or a file's path
    load: Callable[[], Preset]
    note: str = ""  # for the user, if a preset of theirs cannot go by its own name


def listings(registry: PluginRegistry) -> list[Listing]:
    """Each game followed by its plugin's presets, and then the presets in the user's folder."""
    found = []
    for plugin in registry.plugins:
        for variant in plugin.variants:
            if variant.kind == "game":
                table = {"game": variant.name, "summary": variant.summary}
                found.append(
                    Listing(variant.name, "game", plugin.name, partial(preset_from, table, registry))
                )
            for name, text in variant.presets.items():
                found.append(
                    Listing(name, "preset", plugin.name, partial(_shipped, name, text, plugin.name, registry))
                )
    taken = {listing.name for listing in found}
    for path in user_presets():
        name = next(it for it in (path.stem, path.name, str(path)) if folded(it) not in taken)
        note = f"the name {path.stem!r} is taken, so {path} goes by {name!r}; rename the file to change that"
        load = partial(read_preset, path, registry)
        found.append(Listing(name, "preset", str(path), load, note if name != path.stem else ""))
        taken.add(folded(name))
    return found


def user_presets() -> list[Path]:
    return toml_files(presets_folder())


def reserved_names(registry: PluginRegistry) -> set[str]:
    """The names that a user's preset cannot go by. A plugin that is off today may be on tomorrow."""
    names = {name for plugin in registry.plugins for it in plugin.variants for name in (it.name, *it.presets)}
    return names | {folded(plugin.name) for plugin in registry.plugins}


def yielded_names(registry: PluginRegistry) -> set[str]:
    """Those of the reserved names that something of the user's may take all the same."""
    own = [variant for it in registry.plugins if it.origin == "built in" for variant in it.variants]
    return {name for variant in own for name in variant.yields}


def save_preset(preset: Preset, registry: PluginRegistry) -> Path:
    """Write the preset into the user's folder under a free name made from its title."""
    text = preset_text(preset, registry)
    referee_for(preset_from(parse_toml(text), registry), registry)
    reserved, names = reserved_names(registry), file_names(preset.title, "preset")
    with changing(presets_folder()):
        there = {folded(path.stem): path for path in user_presets()}
        while True:
            name = next(names)
            if name in reserved:
                continue
            if name not in there:
                write_whole(presets_folder() / f"{name}.toml", text.encode())
                return presets_folder() / f"{name}.toml"
            if there[name].is_file() and there[name].read_bytes() == text.encode():
                return there[name]


def title_of(preset: Preset, registry: PluginRegistry) -> str:
    """The title of the shipped preset that has just these rules, or else of the game."""
    game = registry.game(preset.game)
    for name, text in game.presets.items():
        with suppress(BadInput):
            if same_rules(preset, listed := _shipped(name, text, game.name, registry)):
                return listed.title
    return game.title


def rename_preset(path: Path, title: str) -> None:
    """Change the title of one of the user's presets. Its file keeps its name and its comments."""
    import tomlkit  # slow to import, and not needed to start a game

    if not 0 < len(title) <= MAX_TEXT:
        raise BadInput(f"Give it a title, of at most {MAX_TEXT} characters.")
    with changing(path.parent):
        read_toml(path)  # says what is wrong with it, if anything is
        document = tomlkit.parse(path.read_text("utf-8-sig"))
        document["title"] = title
        write_whole(path, tomlkit.dumps(document).encode())


def delete_preset(path: Path) -> None:
    with changing(path.parent):
        path.unlink(missing_ok=True)


def _shipped(name: str, text: str, plugin: str, registry: PluginRegistry) -> Preset:
    with error_context(f"the preset {name!r} of the plugin {plugin!r}"):
        return preset_from(parse_toml(text), registry, name)


def read_preset(path: Path, registry: PluginRegistry) -> Preset:
    table = read_toml(path)
    with error_context(path):
        return preset_from(table, registry, printable(path.stem))


def as_playable(name: str, modifiers: list[str], registry: PluginRegistry) -> tuple[str, list[str]]:
    """Return the game or preset and the modifiers to show. A modifier's name is shown on the first game."""
    is_taken = any(folded(listing.name) == folded(name) for listing in listings(registry))
    if folded(name) in registry.modifiers and registry.games and not is_taken:
        return next(iter(registry.games)), [name, *modifiers]
    return name, modifiers


def find_preset(name: str, registry: PluginRegistry, beside: Path | None = None) -> Preset:
    """The game or preset of that name, or the preset at that path, which may start at `beside`."""
    if beside and Path(name).suffix and os.path.isfile(beside / name):  # noqa: PTH113 - as below
        return read_preset(beside / name, registry)
    known, path = listings(registry), Path(name)
    is_file = os.path.isfile(name)  # noqa: PTH113 - unlike Path's, it takes a name that is too long
    if is_file and path.suffix:
        return read_preset(path, registry)
    for listing in known:
        if listing.note and folded(Path(listing.origin).stem) == folded(name):
            logging.getLogger("crokinole").warning("crokinole: %s", printable(listing.note))
    for listing in known:
        if folded(listing.name) == folded(name):
            return listing.load()
    for listing in known:
        if path.suffix and folded(Path(listing.origin).name) == folded(name):
            return listing.load()
    if is_file or path.suffix or len(path.parts) > 1:
        return read_preset(path, registry)
    if name.strip().casefold() in registry.modifiers:
        registry.game(name)
    raise BadInput(
        f"{unknown('game or preset', name, [listing.name for listing in known])}{registry.troubles()}"
    )
