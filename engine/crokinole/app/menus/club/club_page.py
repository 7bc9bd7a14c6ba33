"""This module has the page that starts a club night, or goes back to one or to a league."""

from functools import partial
from pathlib import Path
from typing import Final

from crokinole.app.background.hosts import Hosts
from crokinole.app.menus.club.league_page import LeaguePage
from crokinole.app.menus.club.questions import ask
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.club_file import ClubFile, read_club_file
from crokinole.club.file_nights import FileEdits, saved_night_of, start_from
from crokinole.club.league import League, leagues
from crokinole.dates import date_text
from crokinole.errors import BadInput
from crokinole.files.toml import text_without_places
from crokinole.messages import join_text, msg, plural
from crokinole.nights.evening import Evening
from crokinole.nights.log import Night
from crokinole.nights.organiser import Organiser
from crokinole.storage.nights import (
    last_deleted_night,
    read_night,
    restore_night,
    saved_nights,
    with_present_names,
)
from crokinole.storage.people import People

_MAX_LISTED: Final = 200
_NAMES_LISTED: Final = 12


class ClubPage(Page):
    """A `ClubPage` offers a new club night, and lists the leagues and the nights outside the season."""

    title = msg("Club night")

    def __init__(
        self, display: Display, registry: PluginRegistry, people: People, hosts: Hosts, routes: Routes
    ) -> None:
        super().__init__(display)
        self._registry, self._people, self._hosts, self._routes = registry, people, hosts, routes
        self._rows: list[Row] = []

    def enter(self) -> None:
        """Read the saved nights, and make the page's rows from them."""
        saved, faults = saved_nights()
        by_id = {
            night.id: night for night in (*saved, *self._hosts.unsaved_nights()) if not night.programme.event
        }
        nights = sorted(by_id.values(), key=lambda night: night.started, reverse=True)
        self._people.reload()
        evenings = [Evening(night) for night in with_present_names(nights, self._people.directory)]
        self._rows = self._starting_rows(evenings[0] if evenings else None)
        if by_name := leagues(reversed(evenings)):
            self._rows += [Heading(msg("Leagues")), *map(self._league_row, reversed(by_name.values()))]
        if nights:
            self._rows += [
                Heading(msg("Your club nights")),
                *map(self._night_row, nights[:_MAX_LISTED], evenings),
            ]
        if deleted := last_deleted_night():
            label = msg("Bring back “{title}”", title=Evening(deleted[1]).programme.title)
            self._rows.append(Button(label, partial(self._restore, *deleted), msg("deleted")))
        self._rows += [Paragraph(fault, style.BAD) for fault in faults]

    def rows(self) -> list[Row]:
        """Return the rows that were made on entering."""
        return self._rows

    def _starting_rows(self, last: Evening | None) -> list[Row]:
        """Return the buttons that start a night or, if the `last` one is unfinished, go on with that."""
        about = msg(
            "The game makes the draw, and keeps the standings and the league. "
            "Play on wooden boards and type in the results, or play on this screen."
        )
        rows: list[Row] = [Paragraph(about)]
        if last and last.winner is None:
            label = msg("Go on with “{title}”", title=last.programme.title)
            rows.append(Button(label, partial(self._open, last.night.id), main=True))
        if last:
            like = msg("like “{title}”", title=last.programme.title)
            rows.append(
                Button(
                    msg("Next week's night"), partial(self._set_up, last), like, main=last.winner is not None
                )
            )
        rows.append(Button(msg("A new club night"), partial(self._set_up, None), main=not last))
        return [*rows, Button(msg("Open one from a file…"), self._pick_file)]

    def _league_row(self, league: League) -> Row:
        """Return the button that opens a league's table."""
        page = partial(LeaguePage, self.display, league.nights[-1], self._people)
        nights = plural("{count} night", "{count} nights", len(league.nights))
        return Button(league.name, lambda: self.display.push(page()), nights)

    def _night_row(self, night: Night, evening: Evening) -> Row:
        """Return the button that opens a saved club night, labelled from `evening`, its progress so far."""
        names = [entrant.name for entrant in evening.entrants]
        who = (
            plural("{count} plays", "{count} play", len(names))
            if len(names) > _NAMES_LISTED
            else join_text(", ", names)
        )
        if evening.winner is None:
            detail, tint = msg("go on with it"), style.GOLD
        else:
            detail, tint = msg("won by {name}", name=evening.name(evening.winner)), style.TEXT
        text = join_text(" · ", [date_text(night.started), who])
        return Button(evening.programme.title, partial(self._open, night), detail, text=text, tint=tint)

    def _set_up(self, last: Evening | None) -> None:
        """Show the page that sets up a night, beginning from `last` if that is given."""
        self.display.push(self._routes.new_night(last))

    def _open(self, night: Night | str, file: ClubFile | None = None) -> None:
        """Show the page of a night, which follows the edits of its `file` if that is given."""
        self.display.push(self._routes.night(night, file))

    def _restore(self, path: Path, night: Night) -> None:
        """Bring back a deleted night, and list it again."""
        restore_night(path, night.id)
        self.enter()
        self.form.news = msg("“{title}” is back.", title=Evening(night).programme.title)

    def _pick_file(self) -> None:
        """Let the player pick a club file or a saved night."""
        self.display.push(
            self._routes.pick_file(msg("Open a club night"), Path.home(), (".toml", ".json"), self._open_file)
        )

    def _open_file(self, path: Path) -> None:
        """Go on with a file's night, or start one.

        Ask which if its night is over, or cannot follow its edits.
        """
        if path.suffix.lower() == ".json":
            self._open(read_night(path))
            return
        file = read_club_file(path, self._registry)
        night = saved_night_of(file, self._people.directory)

        def start() -> None:
            self._open(start_from(file, self._people))

        if night is None:
            start()
            return
        obstacle = ""
        if Evening(night).winner is not None:
            obstacle = msg("That file's night of {date} is over.", date=date_text(night.started))
        try:
            FileEdits(file, self._people.directory).apply(Organiser(night))
            follow: ClubFile | None = file
        except BadInput as error:
            obstacle, follow = text_without_places(error, [str(path)]), None
        if obstacle:
            answers = (
                Button(msg("Open that night"), partial(self._open, night, follow)),
                Button(msg("Start another"), start),
            )
            ask(self, file.programme.title, obstacle, *answers)
        else:
            self._open(night, file)
