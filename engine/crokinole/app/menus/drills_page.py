"""This module is the page that lists the drills, each with the player's best run."""

from functools import partial
from pathlib import Path

from crokinole.app.menus.deleting import confirm_delete
from crokinole.app.menus.share_page import SharePage, WithShare
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.exercises.drills import Drill, load_drills, own_drills
from crokinole.files.folders import delete_file
from crokinole.messages import msg
from crokinole.sharing.packing import drill_file
from crokinole.storage.drill_history import Run, best_run, runs_of


class DrillsPage(Page):
    """A `DrillsPage` has a button for each drill, which shows the best run and starts a new one."""

    title = msg("Drills")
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
        self._registry = registry
        self._drills: dict[str, Drill | str] = {}
        self._own: dict[str, Path] | None = None
        self._runs: list[Run] = []

    def enter(self) -> None:
        """Show the default table behind the page, and load the south player's past attempts at drills."""
        self._showcase.show_default()
        if self._own != (own := own_drills()):
            self._drills, self._own = load_drills(self._registry), own
        player = self._preferences.player("south")
        self._runs = runs_of(player, self._preferences.people)

    def rows(self) -> list[Row]:
        """Return a button for each drill."""
        return [self._drill_button(name, drill) for name, drill in self._drills.items()]

    def _drill_button(self, name: str, drill: Drill | str) -> Row:
        """Return the button for a drill, or for the error that stands in place of a faulty one."""
        start = partial(self._start, drill)
        if isinstance(drill, str):
            return Button(name, start, msg("cannot be played"), text=drill, tint=style.BAD)
        best = best_run(self._runs, name)
        detail = msg("best: {made} of {shots}", made=sum(best.made), shots=len(best.made)) if best else ""
        button = Button(drill.title, start, detail, text=drill.summary, tint=style.GOLD)
        if not (self._own and (path := self._own.get(name))):
            return button
        delete = partial(confirm_delete, self, drill.title, partial(delete_file, path))
        return WithShare(button, partial(self._share, path), delete)

    def _share(self, path: Path) -> None:
        """Write one of the player's own drills for a friend."""
        self.display.push(SharePage(self.display, drill_file(path, self._registry)))

    def _start(self, drill: Drill | str) -> None:
        """Open the screen for a drill. Raise BadInput if `drill` is the error of a faulty one."""
        if isinstance(drill, str):
            raise BadInput(drill)
        self.display.push(self._routes.drill(drill))
