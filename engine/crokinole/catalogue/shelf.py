"""The games and modifiers on offer, by name."""

from collections.abc import Iterable
from typing import Literal

from crokinole.catalogue.plugins import Plugin, find_plugins, without_clashes
from crokinole.errors import BadInput
from crokinole.files.toml import unknown
from crokinole.rules.variant import Variant


class Shelf:
    """What these plugins provide: by default, all that can be found."""

    def __init__(self, plugins: Iterable[Plugin] | None = None) -> None:
        self.plugins = tuple(without_clashes(find_plugins() if plugins is None else plugins))
        variants = [variant for plugin in self.plugins for variant in plugin.variants]
        self.games = {variant.name: variant for variant in variants if variant.kind == "game"}
        self.modifiers = {variant.name: variant for variant in variants if variant.kind == "modifier"}

    def game(self, name: str) -> Variant:
        return self._find("game", name, self.games)

    def modifier(self, name: str) -> Variant:
        return self._find("modifier", name, self.modifiers)

    def _find(self, kind: Literal["game", "modifier"], name: str, among: dict[str, Variant]) -> Variant:
        key = name.strip().casefold()
        if key in among:
            return among[key]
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
