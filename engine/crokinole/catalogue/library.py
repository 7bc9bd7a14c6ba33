"""Everything that can be played by name: games, their plugins' presets, and the user's own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from crokinole.catalogue.preset import Preset, preset_from
from crokinole.catalogue.shelf import Shelf
from crokinole.catalogue.toml_file import parse_toml, read_toml, unknown, within
from crokinole.errors import BadInput
from crokinole.storage.folders import presets_folder


@dataclass(frozen=True)
class Listing:
    """One thing to play. `load` raises BadInput if its file is wrong."""

    name: str
    kind: Literal["game", "preset"]
    origin: str  # a plugin's name, or a file's path
    load: Callable[[], Preset]


def listings(shelf: Shelf) -> list[Listing]:
    """Each game followed by its plugin's presets, and then the presets in the user's folder."""
    found = []
    for plugin in shelf.plugins:
        for variant in plugin.variants:
            if variant.kind == "game":
                table = {"game": variant.name, "summary": variant.summary}
                found.append(Listing(variant.name, "game", plugin.name, partial(preset_from, table, shelf)))
            for name, text in variant.presets.items():
                found.append(
                    Listing(name, "preset", plugin.name, partial(_shipped, name, text, plugin.name, shelf))
                )
    for path in sorted(presets_folder().glob("*.[tT][oO][mM][lL]")):
        if not path.name.startswith("."):
            found.append(Listing(path.stem, "preset", str(path), partial(read_preset, path, shelf)))
    return found


def _shipped(name: str, text: str, plugin: str, shelf: Shelf) -> Preset:
    with within(f"the preset {name!r} of the plugin {plugin!r}"):
        return preset_from(parse_toml(text), shelf, name)


def read_preset(path: Path, shelf: Shelf) -> Preset:
    table = read_toml(path)
    with within(path):
        return preset_from(table, shelf, path.stem)


def find_preset(name: str, shelf: Shelf) -> Preset:
    """The game or preset of that name, or the preset at that path."""
    known = listings(shelf)
    for listing in known:
        if listing.name.casefold() == name.strip().casefold():
            return listing.load()
    path = Path(name)
    if path.suffix or len(path.parts) > 1 or (len(name) < 200 and path.is_file()):
        return read_preset(path, shelf)
    if name.strip().casefold() in shelf.modifiers:
        shelf.game(name)
    raise BadInput(
        f"{unknown('game or preset', name, [listing.name for listing in known])}{shelf.troubles()}"
    )
