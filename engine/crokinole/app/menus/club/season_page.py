"""This module has the season's page: its nights from first to last, and how far a player has come."""

from functools import partial
from typing import Final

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
from crokinole.club.roster import clean_name
from crokinole.club.season import EventProgress, night_of, season_of
from crokinole.errors import BadInput
from crokinole.messages import and_list, join_text, msg
from crokinole.nights.log import Night
from crokinole.players.opponents import opponents
from crokinole.storage.nights import saved_nights

_NAME_ROW: Final = "name"


class SeasonPage(Page):
    """A `SeasonPage` lists the season's events for the person in the south seat, and starts one."""

    title = msg("The season")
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
        self._season: list[EventProgress] = []

    @property
    def _name(self) -> str:
        """Return the name of the person whose season is shown."""
        return self._preferences.player("south").name.strip()

    def enter(self) -> None:
        """Read the saved nights, and focus the next event, or the name's box while there is no name."""
        self._nights = saved_nights()[0]
        self._choose_person(self._name)
        self.form.focus = self._next_event().event.name if self._name else _NAME_ROW

    def rows(self) -> list[Row]:
        """Return the rows for the person's name and steadiness, and a button for each event of the season."""
        name, about = self._name, msg("Each name has a season of its own.")
        rows: list[Row] = [
            TextBox(
                msg("Your name"), name, self._choose_person, about, hint=msg("type it here"), key=_NAME_ROW
            )
        ]
        if set(self._roster) - {name}:
            names = {known: known for known in self._roster}
            rows.append(Chooser(msg("Or choose"), names, name, self._choose_person, about))
        choose = partial(self._preferences.choose, "south", name)
        hand_row, _ = person_rows("south", self._preferences.player("south"), choose)
        return [*rows, hand_row, *map(self._event_row, self._season)]

    def _next_event(self) -> EventProgress:
        """Return the furthest event of the season that the person has unlocked, with their progress in it."""
        return [progress for progress in self._season if progress.open][-1]

    def _choose_person(self, typed: str) -> None:
        """Seat the named person south, and show their season. Raise BadInput for a computer's name."""
        self._preferences.seat_person(
            "south", clean_name(typed, [rival.title for rival in opponents().values()])
        )
        self._season = season_of(self._name, self._nights, self._preferences.people)

    def _event_row(self, progress: EventProgress) -> Row:
        """Return the button that plays an event, with its opponents and how the person has done in it."""
        event, is_next = progress.event, progress is self._next_event()
        rivals = [opponents()[level] for level in event.opponents]
        who = msg("With {opponents}.", opponents=and_list(rival.title for rival in rivals))
        styles = [join_text(": ", [rival.title, rival.about]) for rival in rivals if rival.about]
        button = Button(
            event.title,
            partial(self._play, event.name),
            _progress_text(progress),
            join_text(" ", styles),
            text=join_text(" ", [event.about, who]),
            tint=style.GOOD if progress.passed and not is_next else "",
            main=is_next,
        )
        button.key = event.name
        return button

    def _play(self, event_name: str) -> None:
        """Open the person's unfinished club night for this event of the season, or start a new one.

        Raise BadInput if they have no name or have not qualified for it.
        """
        self.form.require_committed()
        if not self._name:
            self.form.focus = _NAME_ROW
            raise BadInput(msg("Type your name first, so that the season can keep your place."))
        number = [progress.event.name for progress in self._season].index(event_name)
        progress = self._season[number]
        if not progress.open:
            before = self._season[number - 1].event
            raise BadInput(
                msg("First finish in the top {place} at “{event}”.", place=before.place, event=before.title)
            )
        night = progress.unfinished or night_of(
            progress.event, self._preferences.player("south"), self._registry
        )
        self.display.push(self._routes.night(night))


def _progress_text(progress: EventProgress) -> str:
    """Return a few words for the person's status in a season's event, such as "won" or "not open yet"."""
    if progress.unfinished:
        return msg("go on with it")
    if progress.best_place == 1:
        return msg("✓ won")
    if progress.passed:
        return msg("✓ through")
    return msg("play") if progress.open else msg("not open yet")
