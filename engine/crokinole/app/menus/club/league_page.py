"""This module has the page with a league's table."""

from functools import partial
from typing import Any, Final

from msgspec.structs import replace

from crokinole.app.menus.club.night_rows import FigureRow
from crokinole.app.menus.club.programme_rows import ProgrammeRows, amending
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Gap, Paragraph, Row
from crokinole.club import night_words as words
from crokinole.club.league import League, LeagueRow, league_of
from crokinole.dates import day_text
from crokinole.messages import join_text, msg, plural
from crokinole.nights.evening import Evening
from crokinole.nights.organiser import act
from crokinole.storage.nights import change_night, with_present_names
from crokinole.storage.people import People

_NIGHTS_SHOWN: Final = 4  # the latest, each in a column


class LeaguePage(Page):
    """A `LeaguePage` shows a league's table, and sets how many of each player's nights count."""

    width = 760.0

    def __init__(self, display: Display, evening: Evening, people: People) -> None:
        """Show the league that the night `evening` is in."""
        super().__init__(display)
        self._people = people
        self._league = self._league_of(evening)
        self.title = msg("League: {name}", name=self._league.name)

    def _league_of(self, evening: Evening) -> League:
        """Return the league of one of its nights, from the saved nights."""
        league = league_of(evening, self._people.directory)
        assert league
        return league

    def rows(self) -> list[Row]:
        """Return how the points are earned, the box for the nights that count, and a line for each player."""
        league = self._league
        counted = replace(league.nights[-1].programme, best_nights=league.best_nights)
        shown = range(len(league.nights))[-_NIGHTS_SHOWN:]
        sentences = [
            plural("{count} night so far.", "{count} nights so far.", len(league.nights)),
            words.league_rule(league),
        ]
        if any(evening.winner is None for evening in league.nights):
            sentences.append(msg("A night earns nothing until it is over."))
        head = [
            *(day_text(league.nights[index].night.started) for index in shown),
            msg("Came"),
            msg("Won"),
            msg("Points"),
        ]
        return [
            Paragraph(join_text(" ", sentences)),
            ProgrammeRows(counted, self._amend).best_nights(),
            Gap(),
            FigureRow("", "", head, style.FAINT),
            *(FigureRow(str(row.place), row.name, _figures(row, shown), style.TEXT) for row in league.rows),
        ]

    def _amend(self, fields: dict[str, Any]) -> None:
        """Change every night of the league, so that the choice holds whichever of them is deleted."""
        for evening in self._league.nights:
            night = change_night(evening.night, partial(act, change=amending(fields)))
        self._league = self._league_of(Evening(with_present_names([night], self._people.directory)[0]))


def _figures(row: LeagueRow, shown: range) -> list[str]:
    """Return a player's points on each of the `shown` nights, and then their attendance, wins and total."""
    by_night = ["–" if points is None else str(points) for points in row.nights_as_shown[shown.start :]]
    return [*by_night, str(row.attendance), str(row.wins), str(row.points)]
