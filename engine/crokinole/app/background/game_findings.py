"""This module has the coach go over the saved games, one at a time, whenever nobody is at the table."""

import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Final

from crokinole.app.live_registry import LiveRegistry
from crokinole.app.preferences import Preferences
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.own_puzzles import Deck, OwnSeat, deck_of, own_seats
from crokinole.club.roster import games_with_present_names
from crokinole.errors import BadInput
from crokinole.files.folders import home, reporting_write_errors
from crokinole.files.locks import acquire
from crokinole.messages import msg
from crokinole.play.record import now
from crokinole.storage.history import History
from crokinole.storage.past import PastGame, stamp, why_unplayable
from crokinole.storage.puzzle_schedule import Progress
from crokinole.storage.puzzles import (
    ProgressChange,
    PuzzleFile,
    change_progress,
    keep_findings,
    read_puzzles,
)

if TYPE_CHECKING:
    from crokinole.players.workers import WorkerPool

_TURN_WAIT: Final = 0.25  # seconds for which to wait while another copy of the game is going over one
_TURN_LIFETIME: Final = 300.0  # seconds after which such a copy is taken to have crashed


class GameFindings:
    """`GameFindings` holds puzzles.json for the window, and fills it from the saved games.

    A thread hands the games to a worker process of its own, so no move or hint ever queues behind one.
    """

    def __init__(self, history: History, plugins: LiveRegistry, preferences: Preferences) -> None:
        self._history, self._plugins, self._preferences = history, plugins, preferences
        self.stored = PuzzleFile()
        self.games_left: list[PastGame] = []  # that are still to be gone over, the last played first
        self.problem = ""
        self._started_on: tuple[list[PastGame], PluginRegistry] | None = None
        self._failed: set[tuple[str, int, PluginRegistry]] = set()  # with the game's id and its file's size
        self._storing, self._stopping = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None
        self._pool: WorkerPool | None = None

    @property
    def today(self) -> date:
        """Return the day by which puzzles fall due."""
        return now().date()

    @property
    def is_working(self) -> bool:
        """Return whether saved games are being looked through."""
        return bool(self._thread and self._thread.is_alive())

    def reload(self) -> None:
        """Read puzzles.json again. If that fails, `problem` says why, and there are no puzzles."""
        with self._storing:
            try:
                stored, self.problem = read_puzzles(self.today), ""
            except BadInput as error:
                stored = PuzzleFile()
                self.problem = msg("Your puzzles cannot be opened. {reason}", reason=str(error))
            if stored != self.stored:
                self.stored = stored

    def seats(self) -> list[OwnSeat]:
        """Return every person's seat in the games that have been gone over, the oldest first."""
        people = self._preferences.people
        games = games_with_present_names(self._history.games, people)
        return list(own_seats(games, self.stored, people.directory))

    def names_in(self, games: list[PastGame]) -> list[str]:
        """Return the present name of each person who played in these games, with "" for any guests."""
        return list(
            dict.fromkeys(
                seat.name if seat.is_named_person else ""
                for game in games_with_present_names(games, self._preferences.people)
                for seat in game.digest.seats
                if seat.is_person_here
            )
        )

    def deck(self, seats: list[OwnSeat]) -> tuple[Deck, int]:
        """Return the puzzles of one person's seats, and how many more need a missing plugin."""
        # Most games share one preset object, which spares looking up each game's plugins.
        one_of_each = {id(own.game.preset): own.game for own in seats}
        missing = {key for key, game in one_of_each.items() if why_unplayable(game, self._plugins.registry)}
        here = [own for own in seats if id(own.game.preset) not in missing]
        away = deck_of([own for own in seats if id(own.game.preset) in missing], self.stored, self.today)
        return deck_of(here, self.stored, self.today), len(away.due + away.waiting + away.unseen)

    def change(self, key: str, change: ProgressChange) -> Progress | None:
        """Save a change to one puzzle's progress, and return what that was before. May raise BadInput."""
        with self._storing:
            before, self.stored = change_progress(key, change, self.today)
        return before

    def tick(self) -> None:
        """Start going over the saved games, unless that has been done since their list last changed."""
        games, registry, last = self._history.by_last_played, self._plugins.registry, self._started_on
        is_new = not (last and last[0] is games and last[1] is registry)
        if games and is_new and not (self.is_working or self._history.progress):
            self._started_on = games, registry
            self._stopping.clear()
            self._thread = threading.Thread(target=self._go_over_games, args=(games, registry), daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """Stop without waiting. The game that was being gone over is begun again at the next tick."""
        self._started_on = None
        self._stopping.set()
        if pool := self._pool:
            pool.abandon()

    def close(self) -> None:
        """Stop, and wait for the thread and its worker to end."""
        self.stop()
        if self._thread:
            self._thread.join()

    def _go_over_games(self, games: list[PastGame], registry: PluginRegistry) -> None:
        """Find and store the findings of each game that lacks them, the last played first."""
        self.reload()
        self.games_left = self._games_due(games, registry)
        try:
            while self.games_left and not (self._stopping.is_set() or self.problem):
                if self._take_a_turn(self.games_left[0], registry):
                    self.games_left = self.games_left[1:]
                if games is not self._history.by_last_played:  # a new game must not wait behind old ones
                    games = self._history.by_last_played
                    self.games_left = self._games_due(games, registry)
        except BadInput as error:
            self.problem = msg("Your puzzles were not saved. {reason}", reason=str(error))
        finally:
            self.games_left, pool, self._pool = [], self._pool, None
            if pool:
                pool.close()

    def _games_due(self, games: list[PastGame], registry: PluginRegistry) -> list[PastGame]:
        """Return those of the games that a person played and that need going over, in the same order."""
        latest: dict[str, PastGame] = {}
        for game in games:
            if not game.error and any(seat.is_person_here for seat in game.digest.seats):
                latest.setdefault(game.id, game)  # a game in several files counts as the last written
        return [game for game in latest.values() if self._size_if_due(game, registry) is not None]

    def _size_if_due(self, game: PastGame, registry: PluginRegistry) -> int | None:
        """Return the size of a game's file if the game needs going over and can be, or else None."""
        written, findings = stamp(game.path), self.stored.findings.get(game.id)
        if not written or (findings and (findings.file, findings.size) == (game.path.name, written[1])):
            return None
        has_failed = (game.id, written[1], registry) in self._failed
        return None if has_failed or why_unplayable(game, registry) else written[1]

    def _take_a_turn(self, game: PastGame, registry: PluginRegistry) -> bool:
        """Go over one game, unless another copy of the program has. Return False if one is busy with any."""
        lock = home() / ".reviewing"
        with reporting_write_errors(lock), suppress(TimeoutError), acquire(lock, _TURN_WAIT, _TURN_LIFETIME):
            self.reload()
            if not self.problem and (size := self._size_if_due(game, registry)) is not None:
                self._go_over(game, size, registry)
            return True
        self.reload()
        return False

    def _go_over(self, game: PastGame, size: int, registry: PluginRegistry) -> None:
        """Have the worker go over one game, and store its findings. Raise BadInput if they cannot be."""
        from crokinole.club.findings import go_over  # slow to import, and seldom needed
        from crokinole.players.workers import WorkerPool

        assert game.preset
        self._pool = self._pool or WorkerPool(1)
        job = partial(go_over, game.path, size, self.stored.findings.get(game.id))
        # If no worker can do it, it is left undone: in this process it would slow the window.
        future = self._pool.submit(game.preset, job, lambda: None, urgent=False)
        if self._stopping.is_set():
            return
        with suppress(CancelledError):
            if future.exception() or not (findings := future.result()):
                # It is tried again at the next launch, since its file or its plugin may be mended.
                self._failed.add((game.id, size, registry))
                return
            with self._storing:
                self.stored = keep_findings(game.id, findings)
