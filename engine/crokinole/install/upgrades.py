"""The user's presets and saved games, which an upgrade of a plugin may break."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from crokinole.catalogue.library import read_preset, user_presets
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import openings, referee_for
from crokinole.errors import BadInput, CrokinoleError
from crokinole.storage.games import load_game
from crokinole.storage.history import past_games
from crokinole.storage.past import PastGame


class WouldBreak(BadInput):
    """An upgrade was held back. It goes ahead if the user insists."""


class Kept(NamedTuple):
    path: Path
    what: str
    game: PastGame | None = None

    def fault(self, registry: PluginRegistry) -> str:
        """Why it does not open with these plugins, or nothing."""
        try:
            if not self.game:
                openings(read_preset(self.path, registry), registry)
            elif self.game.finished and self.game.preset:
                referee_for(self.game.preset, registry)
            else:
                load_game(self.path, registry)
        except CrokinoleError as error:
            return str(error).removeprefix(f"{self.path}: ").removeprefix("cannot be played here: ")
        return ""


def kept() -> Iterator[Kept]:
    yield from (Kept(path, f"the preset {path.stem}") for path in user_presets())
    for game in past_games():
        if not game.error:
            yield Kept(
                game.path, f"the saved game of {game.title} from {game.when.astimezone():%d %b %Y}", game
            )
