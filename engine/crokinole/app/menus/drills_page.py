"""The drills, each with the player's best run."""

from functools import partial

from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.exercises.drills import Drill, drills
from crokinole.storage.drill_history import Run, runs_of


class DrillsPage(Page):
    title = "Drills"
    width = 560.0

    def __init__(
        self,
        display: Display,
        showcase: Showcase,
        preferences: Preferences,
        registry: PluginRegistry,
        routes: Routes,
    ) -> None:
        super().__init__(display)
        self._showcase, self._preferences, self._routes = showcase, preferences, routes
        self._drills = drills(registry)
        self._runs: list[Run] = []

    def enter(self) -> None:
        self._showcase.show_the_usual()
        player = self._preferences.player("south")
        self._runs = runs_of(player, self._preferences.people)

    def rows(self) -> list[Row]:
        return [self._row(name, drill) for name, drill in self._drills.items()]

    def _row(self, name: str, drill: Drill | str) -> Row:
        start = partial(self._start, drill)
        if isinstance(drill, str):
            return Button(name, start, "cannot be played", text=drill, tint=style.BAD)
        best = max((run for run in self._runs if run.drill == name), key=lambda run: run.rate, default=None)
        detail = f"best: {sum(best.made)} of {len(best.made)}" if best else ""
        return Button(
            drill.table["title"], start, detail, text=drill.table.get("summary", ""), tint=style.GOLD
        )

    def _start(self, drill: Drill | str) -> None:
        if isinstance(drill, str):
            raise BadInput(drill)
        self.display.push(self._routes.drill(drill))
