"""This module has the page with what a night's organiser seldom needs, such as renaming or deleting."""

from functools import partial
from typing import Any

from crokinole.app.background.host import Host
from crokinole.app.menus.club.league_page import LeaguePage
from crokinole.app.menus.club.programme_rows import ProgrammeRows, amending
from crokinole.app.menus.club.questions import ask, redraw_rows
from crokinole.app.screens.routes import Routes
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Gap, Row
from crokinole.club.league import league_names
from crokinole.messages import msg, plural
from crokinole.nights.organiser import Change, Organiser
from crokinole.nights.redrawing import Redraw, redraw_on_offer, rounds_saved_by_closing_gaps


class DetailsPage(Page):
    """A `DetailsPage` renames a night, changes what is still open in it, mends its draw, or deletes it."""

    title = msg("More for this night")
    width = 640.0

    def __init__(self, display: Display, host: Host, routes: Routes) -> None:
        super().__init__(display)
        self._host, self._routes, self._leagues = host, routes, league_names()
        self._redraw, self._rounds_saved = (
            redraw_on_offer(host.evening.night),
            rounds_saved_by_closing_gaps(host.night),
        )

    def problem(self) -> str:
        """Return what has gone wrong with saving or playing the night, if anything."""
        return self._host.problem

    def rows(self) -> list[Row]:
        """Return the rows that edit the night's programme, and the buttons that apply to it as it stands."""
        evening, display = self._host.evening, self.display
        edit = ProgrammeRows(evening.programme, self._amend)
        rows = [edit.title(), *edit.boards(), *edit.league(self._leagues)]
        if evening.due and evening.stage == "pool":
            rows.append(edit.regroup(len(evening.entrants)))
        if evening.due and evening.stage != "playoff":
            rows += edit.playoff(len(evening.entrants))
        elif evening.due and not evening.playoff_has_begun:
            rows += edit.ties()
        rows.append(Gap())
        if evening.programme.league:
            league = partial(LeaguePage, display, evening, self._host.people)
            rows.append(Button(msg("League table"), lambda: display.push(league())))
        if self._redraw:
            about = msg("it was kept through a correction")
            rows.append(
                Button(msg("Make the draw again…"), partial(self._ask_to_redraw, self._redraw), about)
            )
        if self._rounds_saved:
            saving = plural("saves {count} round", "saves {count} rounds", self._rounds_saved)
            rearrange = partial(self._change, Organiser.close_gaps, msg("The later rounds are rearranged."))
            rows.append(Button(msg("Rearrange the later rounds"), rearrange, saving))
        about = msg("Set up another night, beginning with these players and this format.")
        next_week = Button(
            msg("Next week's night"), lambda: display.push(self._routes.new_night(evening)), help=about
        )
        return [*rows, next_week, Button(msg("Delete this night…"), self._ask_to_delete)]

    def _amend(self, fields: dict[str, Any]) -> None:
        """Give these fields of the night's programme new values."""
        self._host.change(amending(fields))
        self._rounds_saved = rounds_saved_by_closing_gaps(self._host.night)

    def _change(self, change: Change, news: str) -> None:
        """Take an action, and go back to the night with `news` of it."""
        self._host.change(change)
        self.leave_with(news)

    def _ask_to_redraw(self, redraw: Redraw) -> None:
        """Say what making the draw again would change, and ask whether to."""
        again = partial(
            self._change, partial(Organiser.redraw, since=redraw.since), msg("The draw is made again.")
        )
        ask(self, msg("Make the draw again?"), redraw_rows(redraw), Button(msg("Make it again"), again))

    def _ask_to_delete(self) -> None:
        """Ask whether to delete the night, and if so go to the list of nights."""

        def delete() -> None:
            self._host.delete()
            self.display.go(self._routes.club())

        title = msg("Delete “{title}”?", title=self._host.evening.programme.title)
        text = msg(
            "Its typed results will no longer count for any player or league. "
            "The list of club nights can bring it back."
        )
        ask(self, title, text, Button(msg("Delete it"), delete))
