"""This module has the page that mends a name which was entered wrongly in one club night."""

from functools import partial

from crokinole.app.background.host import Host
from crokinole.app.menus.club.member_rows import member_rows
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.club.roster import as_spelled_in, clean_name
from crokinole.errors import BadInput
from crokinole.files.text import folded
from crokinole.messages import msg
from crokinole.nights.organiser import Organiser
from crokinole.nights.programme import Entrant
from crokinole.play.record import HUMAN, Player


class NamePage(Page):
    """A `NamePage` gives one entrant's games in a night to the people who really played them."""

    width = 700.0

    def __init__(self, display: Display, host: Host, number: int, roster: list[str]) -> None:
        super().__init__(display)
        self._host, self._number, self._roster = host, number, roster
        self._players = host.evening.entrants[number].players
        self._names: list[str] = [player.name for player in self._players]
        others = [entrant for other, entrant in enumerate(host.evening.entrants) if other != number]
        self._taken = [player.name for entrant in others for player in entrant.players]
        self.title = msg("Who is “{name}”?", name=host.evening.name(number))

    def rows(self) -> list[Row]:
        """Return a box for each person's name and, for one player, the members who are not in the night."""
        rows: list[Row] = [
            Paragraph(
                msg("This night's results go to the name that you give. Other nights stay as they are.")
            )
        ]
        for index, player in enumerate(self._players):
            if player.level == HUMAN:
                rows.append(
                    TextBox(
                        msg("Name"), self._names[index], partial(self._set_name, index), submit=self._save
                    )
                )
        if len(self._players) == 1:
            taken = set(map(folded, self._taken))
            free = [name for name in self._roster if folded(name) not in taken]
            rows += member_rows(free, self._names, partial(self._set_name, 0))
        return rows

    def buttons(self) -> list[Button]:
        """Return Save."""
        return [Button(msg("Save"), self._save, main=True)]

    def _set_name(self, index: int, typed: str) -> None:
        """Take a typed name for one of the entrant's players. Raise BadInput if it cannot be used."""
        if not (name := clean_name(typed, self._taken)):
            raise BadInput(msg("A player needs a name."))
        self._names[index] = as_spelled_in(self._roster, name)

    def _save(self) -> None:
        """Give the entrant the names in the boxes, and go back to the night."""
        self.form.require_committed()
        directory = self._host.people.directory
        players = [
            player if name == player.name else Player(name=name, person=directory.id_of(name))
            for player, name in zip(self._players, self._names, strict=True)
        ]
        self._host.change(partial(Organiser.rename, number=self._number, entrant=Entrant(tuple(players))))
        was_changed = players != list(self._players)
        news = (
            msg("Players and statistics can remove a name that nobody has played under.")
            if was_changed
            else ""
        )
        self.leave_with(news, pages=2)
