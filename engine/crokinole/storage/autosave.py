"""This module saves a game as it is played: its record after each step, and at the end its result."""

from collections.abc import Callable
from pathlib import Path

from crokinole.play.record import Record
from crokinole.storage.bests import Standing, keep_result
from crokinole.storage.games import GameFile


class Autosave:
    """An `Autosave` saves one game. The game's loop calls its `keep` after every change."""

    def __init__(self, warn: Callable[[str], object], path: Path | None = None) -> None:
        """Save to `path` if the game came from a file, and tell `warn` once of each trouble with saving."""
        self._file, self._warn, self._warning = GameFile(path), warn, ""
        self.standing: Standing | None = None  # among its challenge's results, once it is over

    @property
    def is_saved(self) -> bool:
        """Return whether the game is on disk as it stands: not before its first shot, or if saving failed."""
        return self._file.has_begun and not self._warning

    def keep(self, record: Record) -> None:
        """Save the game's record, and warn the player if that fails.

        If the game is a finished challenge, which can be replayed for a better result, also enter it in that
        challenge's table of best results, unless it was only watched.
        """
        warning = self._file.save(record)
        if warning and warning != self._warning:
            self._warn(warning)
        self._warning = warning
        has_result = record.over and record.over.challenge and record.seats_here
        self.standing = keep_result(record) if has_result else None
