"""The games and modifiers on offer, by name."""

from collections.abc import Iterable
from typing import Literal

from crokinole.catalogue.names import giving_way, without_clashes
from crokinole.catalogue.plugins import GIVEN_WAY, Plugin, find_plugins
from crokinole.errors import BadInput
from crokinole.files.folders import presets_folder, toml_files
from crokinole.files.text import folded
from crokinole.files.toml import unknown
from crokinole.rules.variant import Variant


class PluginRegistry:
    """What these plugins provide: by default, all that can be found."""

    def __init__(self, plugins: Iterable[Plugin] | None = None) -> None:
        found = list(find_plugins() if plugins is None else plugins)
        presets = {folded(path.stem) for path in toml_files(presets_folder())}
        self.plugins = tuple(without_clashes(giving_way(found, presets)))
        variants = [variant for plugin in self.plugins for variant in plugin.variants]
        self.games = {variant.name: variant for variant in variants if variant.kind == "game"}
        self.modifiers = {variant.name: variant for variant in variants if variant.kind == "modifier"}

    def game(self, name: str) -> Variant:
        return self._find("game", name, self.games)

    def modifier(self, name: str) -> Variant:
        return self._find("modifier", name, self.modifiers)

    def _find(self, kind: Literal["game", "modifier"], name: str, among: dict[str, Variant]) -> Variant:
        key = name.strip().casefold()
        if found := among.get(key) or among.get(key.removeprefix(GIVEN_WAY)):
            return found
        if key in self.modifiers:
            raise BadInput(f"{key} is a modifier, not a game: add it to one, as in `--with {key}`.")
        if key in self.games:
            raise BadInput(f"{key} is a game, not a modifier. Allowed: {', '.join(among)}.")
        raise BadInput(f"{unknown(kind, name, among)}{self.troubles()}")

    def troubles(self) -> str:
        """A sentence on each plugin that did not load, since a missing name may be one of theirs."""
        said = [
            f" The plugin {it.name!r} did not load: {it.error.rstrip('.')}."
            for it in self.plugins
            if it.error
        ]
        said += [
            f" The plugin {it.name!r} is switched off; `crokinole plugins enable {it.name}` turns it on."
            for it in self.plugins
            if not it.enabled
        ]
        return "".join(said)
