"""The club nights: starting one, and going back to one."""

from functools import partial
from pathlib import Path

from crokinole.app.menus.past_page import day
from crokinole.app.menus.programme_page import ProgrammePage
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.evening import Evening
from crokinole.club.programme import read_programme
from crokinole.storage.nights import Night, new_night, saved_nights

_MOST_LISTED = 50


class ClubPage(Page):
    title = "Club night"

    def __init__(self, display: Display, registry: PluginRegistry, roster: list[str], routes: Routes) -> None:
        super().__init__(display)
        self._registry, self._roster, self._routes = registry, roster, routes
        self._rows: list[Row] = []

    def enter(self) -> None:
        nights, faults = saved_nights()
        nights = [it for it in nights if not it.programme.event][:_MOST_LISTED]
        last = nights[0].programme if nights else None
        page = partial(ProgrammePage, self.display, self._registry, self._roster, last, self._routes)
        self._rows = [
            Paragraph(
                "Everyone plays everyone once, and the best go on to a playoff. "
                "Play on the screen, or on wood and type in the results."
            ),
            Button("A new club night", lambda: self.display.push(page()), main=True),
            Button("Open one from a file…", self._find),
            *[Heading("Your club nights")] * bool(nights),
            *map(self._row, nights),
            *(Paragraph(it, style.BAD) for it in faults),
        ]

    def rows(self) -> list[Row]:
        return self._rows

    def _row(self, night: Night) -> Row:
        evening = Evening(night)
        detail = "go on with it" if evening.winner is None else f"won by {evening.name(evening.winner)}"
        text = f"{day(night.started)} · {', '.join(it.name for it in night.programme.entrants)}"
        tint = style.GOLD if evening.winner is None else style.TEXT
        return Button(night.programme.title, partial(self._open, night), detail, text=text, tint=tint)

    def _open(self, night: Night) -> None:
        self.display.push(self._routes.night(night))

    def _find(self) -> None:
        def chosen(path: Path) -> None:
            self._open(new_night(read_programme(path, self._registry)[0]))

        self.display.push(self._routes.pick_file("Open a club night", Path.home(), (".toml",), chosen))
