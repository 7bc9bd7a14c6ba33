"""This module tries the user's presets and saved games, which an upgrade of a plugin may break."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from crokinole.catalogue.library import read_preset, user_presets
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states, referee_for
from crokinole.dates import date_text
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.toml import text_without_places
from crokinole.messages import msg
from crokinole.play.bots import missing_bot
from crokinole.storage.games import load_game
from crokinole.storage.history import past_games
from crokinole.storage.past import PastGame


class WouldBreak(BadInput):
    """A `WouldBreak` stops an upgrade after which some files would not open. The user may still insist."""


class StoredFile(NamedTuple):
    """A `StoredFile` is one of the user's presets or saved games."""

    path: Path
    description: str
    game: PastGame | None = None  # None for a preset

    def fault(self, registry: PluginRegistry) -> str:
        """Return why this file does not open with the registry's plugins, or nothing if it does."""
        try:
            if not self.game:
                opening_states(read_preset(self.path, registry), registry)
            elif self.game.finished and self.game.preset:
                referee_for(self.game.preset, registry)
            elif missing := missing_bot(load_game(self.path, registry).record, registry):
                raise missing
        except CrokinoleError as error:
            return text_without_places(error)
        return ""


def stored_files() -> Iterator[StoredFile]:
    """Yield each of the user's presets, and each saved game that is not damaged."""
    for path in user_presets():
        yield StoredFile(path, msg("the preset {name}", name=path.stem))
    for game in past_games():
        if not game.error:
            day = date_text(game.when.astimezone())
            yield StoredFile(
                game.path, msg("the saved game of {title} from {day}", title=game.title, day=day), game
            )
