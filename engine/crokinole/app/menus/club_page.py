"""This module has the page that starts a club night, or goes back to one."""

from functools import partial
from pathlib import Path
from typing import Final

from crokinole.app.menus.programme_page import ProgrammePage
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.evening import Evening
from crokinole.club.programme import read_programme
from crokinole.dates import date_text
from crokinole.messages import join_text, msg
from crokinole.storage.nights import Night, new_night, saved_nights, with_present_names
from crokinole.storage.people import People

_MAX_LISTED: Final = 50


class ClubPage(Page):
    """A `ClubPage` offers a new club night, and lists the saved ones that are not part of the season."""

    title = msg("Club night")

    def __init__(self, display: Display, registry: PluginRegistry, roster: list[str], routes: Routes) -> None:
        super().__init__(display)
        self._registry, self._roster, self._routes = registry, roster, routes
        self._rows: list[Row] = []

    def enter(self) -> None:
        """Read the saved nights, and make the page's rows from them."""
        saved, faults = saved_nights()
        nights = [night for night in saved if not night.programme.event][:_MAX_LISTED]
        shown = with_present_names(nights, People().directory)
        last = shown[0].programme if shown else None
        page = partial(ProgrammePage, self.display, self._registry, self._roster, last, self._routes)
        about = msg(
            "Everyone plays everyone once, and the best go on to a playoff. "
            "Play on the screen, or on wood and type in the results."
        )
        self._rows = [
            Paragraph(about),
            Button(msg("A new club night"), lambda: self.display.push(page()), main=True),
            Button(msg("Open one from a file…"), self._pick_file),
        ]
        if nights:
            self._rows.append(Heading(msg("Your club nights")))
        self._rows += map(self._night_row, nights, map(Evening, shown))
        self._rows += [Paragraph(fault, style.BAD) for fault in faults]

    def rows(self) -> list[Row]:
        """Return the rows made on entering: buttons to start or open a club night, and the saved nights."""
        return self._rows

    def _night_row(self, night: Night, evening: Evening) -> Row:
        """Return the button that opens a saved club night, labelled from `evening`, its progress so far."""
        names = join_text(", ", [entrant.name for entrant in evening.night.programme.entrants])
        if evening.winner is None:
            detail, tint = msg("go on with it"), style.GOLD
        else:
            detail, tint = msg("won by {name}", name=evening.name(evening.winner)), style.TEXT
        text = join_text(" · ", [date_text(night.started), names])
        return Button(night.programme.title, partial(self._open, night), detail, text=text, tint=tint)

    def _open(self, night: Night) -> None:
        """Show the page of this night."""
        self.display.push(self._routes.night(night))

    def _pick_file(self) -> None:
        """Let the player pick a club file, and start a night from it."""

        def chosen(path: Path) -> None:
            self._open(new_night(read_programme(path, self._registry)[0]))

        self.display.push(self._routes.pick_file(msg("Open a club night"), Path.home(), (".toml",), chosen))
