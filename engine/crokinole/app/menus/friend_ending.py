"""This module holds the page at the end of a game with friends in other homes."""

from functools import partial

from crokinole.app.menus.ending import Ending
from crokinole.app.screens.friends.game import FriendGameScreen
from crokinole.app.screens.friends.herald import ShowsNotes
from crokinole.app.screens.friends.notes import Note
from crokinole.app.screens.routes import Routes
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.messages import and_list, msg, plural
from crokinole.play.match import match_continues
from crokinole.storage.history import History


class FriendEnding(Ending, ShowsNotes):
    """A `FriendEnding` is the result of a game between homes. Another game needs everybody to agree."""

    def __init__(
        self, screen: FriendGameScreen, registry: PluginRegistry, history: History, routes: Routes
    ) -> None:
        super().__init__(screen, screen.meeting.standing, registry, history, routes)
        self._table, self._meeting = screen, screen.meeting
        # A next game that is there already must not whisk the result away before it has been read.
        self._follows = not (self._meeting.has_next_game or match_continues(self._record))
        self._is_next_game_wanted = False
        self._notes_shown = [note.heading for note in screen.notes()]
        if screen.can_speak:
            self._next_steps.insert(0, Button(msg("Say something"), screen.open_phrases))

    def rows(self) -> list[Row]:
        """Return any offer, trouble or news of the others, and then what any game's ending has."""
        # Answer… stands at the foot, so that the panel grows over no more of the board than it must.
        notes = [note._replace(tool=None) if self._asks(note) else note for note in self._table.notes()]
        rows, latest = [row for note in notes for row in note.rows()], self._meeting.games[-1]
        if self._meeting.phase == "stopped":
            rows.append(Paragraph(self._meeting.reason, size=15))
        elif left := self._meeting.who_left:
            gone = plural("{names} has left.", "{names} have left.", len(left), names=and_list(left))
            rows.append(Paragraph(gone, size=15))
        elif self._meeting.has_next_game and latest.seat in latest.local_seats:
            rows.append(Paragraph(msg("It is your turn in the next game."), size=15))
        elif self._is_next_game_wanted:
            rows.append(Paragraph(msg("The next game begins as soon as the others have heard of this one.")))
        return [*rows, *super().rows()]

    def _asks(self, note: Note) -> bool:
        """Return whether a note's button opens a friend's question."""
        return bool(note.tool and note.tool.action == self._table.open_question)

    def _onward_buttons(self) -> list[Button]:
        """Return the button for the match's next game or for a rematch, if there can be one."""
        meeting = self._meeting
        if meeting.has_next_game or (match_continues(self._record) and meeting.phase != "stopped"):
            return [Button(msg("Next game"), self._next_game, main=True)]
        if any(map(self._asks, self._table.notes())):
            return [Button(msg("Answer…"), self._table.open_question, main=True)]
        if meeting.offers.can_make("rematch") and not (meeting.offers.asked or meeting.offers.mine):
            return [Button(msg("Offer a rematch"), partial(meeting.offers.make, "rematch"), main=True)]
        return []

    def _next_game(self) -> None:
        """Go to the meeting's next game as soon as it has begun."""
        self._follows = self._is_next_game_wanted = True

    def tick(self, seconds: float) -> bool:
        """Go to a next game that is wanted, or that has just been agreed. Return whether the table moved."""
        if self._follows and self._meeting.has_next_game:
            self._meeting.go_to_next_game()
            self._table.move_on()
            return True
        if (notes := [note.heading for note in self._table.notes()]) != self._notes_shown:
            self._notes_shown = notes
            self.display.guard_input()  # the buttons change with the notes
        if self._table.is_outdated:
            self.back()
        return super().tick(seconds)
