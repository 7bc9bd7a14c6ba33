"""The screens that one screen may lead to. Asking for them here keeps screens from importing each other."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from crokinole.app.ui.display import Screen
from crokinole.catalogue.preset import Preset
from crokinole.play.game import Game
from crokinole.play.record import Record
from crokinole.rules.referee import Referee
from crokinole.shots import Shot
from crokinole.state import State

if TYPE_CHECKING:
    from crokinole.exercises.course import Exercise
    from crokinole.exercises.drills import Drill
    from crokinole.exercises.setup import Setup
    from crokinole.storage.nights import Night


class Routes(Protocol):
    """Each makes a screen, for the caller to put on the display."""

    def game(self, game: Game, path: Path | None = None) -> Screen:
        """`path` is the file that the game was loaded from, if any."""

    def replay(self, record: Record) -> Screen: ...
    def review(self, record: Record) -> Screen: ...
    def lesson(self, exercises: "list[Exercise]", index: int) -> Screen: ...
    def practice(self, setup: "Setup | None" = None) -> Screen: ...
    def practice_at(self, preset: Preset, state: State, seat: str, shot: Shot | None = None) -> Screen:
        """The practice table with a game's position, and that shot lined up."""

    def drill(self, drill: "Drill") -> Screen: ...
    def drills(self) -> Screen: ...
    def new_game(self, preset: Preset | None = None, seats: int = 0) -> Screen:
        """With no preset, it begins at the choice of games."""

    def rules(self, preset: Preset) -> Screen: ...
    def scorecard(self, record: Record, referee: Referee) -> Screen: ...
    def club(self) -> Screen: ...
    def season(self) -> Screen: ...
    def night(self, night: "Night") -> Screen: ...
    def learn(self, first: str = "") -> Screen:
        """`first` is the title of the variant whose lessons to open at."""

    def past_games(self) -> Screen: ...
    def statistics(self) -> Screen: ...
    def variants(self) -> Screen: ...
    def settings(self) -> Screen: ...
    def pick_file(
        self, title: str, folder: Path, suffixes: Collection[str], chosen: Callable[[Path], None]
    ) -> Screen: ...
