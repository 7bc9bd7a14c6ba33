"""The season: its nights from first to last, and how far a player has climbed."""

from functools import partial

from crokinole.app.menus.person_rows import person_rows
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.programme import checked
from crokinole.club.roster import checked_name
from crokinole.club.season import Rung, programme_of, season_of
from crokinole.errors import BadInput
from crokinole.players.opponents import opponents
from crokinole.rules.prompts import either
from crokinole.storage.nights import Night, new_night, saved_nights


class SeasonPage(Page):
    title = "The season"
    width = 640.0

    def __init__(
        self,
        display: Display,
        preferences: Preferences,
        registry: PluginRegistry,
        roster: list[str],
        routes: Routes,
    ):
        super().__init__(display)
        self._preferences, self._registry, self._roster, self._routes = preferences, registry, roster, routes
        self._nights: list[Night] = []
        self._rungs: list[Rung] = []

    @property
    def _name(self) -> str:
        return self._preferences.settings.south_name.strip()

    def enter(self) -> None:
        self._nights = saved_nights()[0]
        self._seat(self._name)
        self.form.focus = self._next().event.title if self._name else "Your name"

    def rows(self) -> list[Row]:
        name, about = self._name, "Each name has a season of its own."
        rows: list[Row] = [TextBox("Your name", name, self._seat, about, hint="type it here")]
        if set(self._roster) - {name}:
            rows.append(Chooser("Or choose", {it: it for it in self._roster}, name, self._seat, about))
        rows += person_rows(
            "south", self._preferences.player("south"), partial(self._preferences.choose, "south", name)
        )[:1]
        return rows + [self._row(it) for it in self._rungs]

    def _next(self) -> Rung:
        return [it for it in self._rungs if it.open][-1]

    def _seat(self, typed: str) -> None:
        self._preferences.rename("south", checked_name(typed, [it.title for it in opponents().values()]))
        self._rungs = season_of(self._name, self._nights, self._preferences.people)

    def _row(self, rung: Rung) -> Row:
        event, passed = rung.event, rung.best is not None and rung.best <= rung.event.place
        detail = (
            "✓ won" if rung.best == 1 else "✓ through" if passed else "play" if rung.open else "not open yet"
        )
        rivals = [opponents()[it] for it in event.opponents]
        text = f"{event.about} With {either((it.title for it in rivals), 'and')}."
        return Button(
            event.title,
            partial(self._play, rung),
            "go on with it" if rung.unfinished else detail,
            " ".join(f"{it.title}: {it.about}" for it in rivals if it.about),
            text=text,
            tint=style.GOOD if passed and rung is not self._next() else "",
            main=rung is self._next(),
        )

    def _play(self, rung: Rung) -> None:
        self.form.insist()
        if not self._name:
            self.form.focus = "Your name"
            raise BadInput("Type your name first, so that the season can keep your place.")
        rung = next(it for it in self._rungs if it.event == rung.event)  # a name may just have been typed
        if not rung.open:
            before = self._rungs[self._rungs.index(rung) - 1].event
            raise BadInput(f"First finish in the top {before.place} at {before.title.lower()}.")
        night = rung.unfinished or new_night(
            checked(programme_of(rung.event, self._name, self._registry), self._registry)
        )
        self.display.push(self._routes.night(night))
