"""This module holds the menu over a game with friends in other homes, which goes on while it is open."""

from functools import cached_property, partial

from crokinole.app.background.meetings import unreachable_text
from crokinole.app.live_registry import LiveRegistry
from crokinole.app.menus.friends.leaving import confirm_leaving
from crokinole.app.menus.pause import Pause
from crokinole.app.menus.resign_page import ResignPage
from crokinole.app.screens.friends.clock_words import clock_text, timeouts
from crokinole.app.screens.friends.game import FriendGameScreen
from crokinole.app.screens.friends.herald import ShowsNotes
from crokinole.app.screens.friends.note_row import NoteRow
from crokinole.app.screens.friends.offer_words import NO_PATH_YET
from crokinole.app.screens.friends.whereabouts import is_connected
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.choosers import Switch
from crokinole.app.ui.editing import copy
from crokinole.app.ui.page import FOOT
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.distance.codes import spaced
from crokinole.distance.invitations import invitation_text
from crokinole.distance.meeting_files import Status
from crokinole.errors import Refused
from crokinole.messages import join_text, msg
from crokinole.storage.history import History


class FriendPause(Pause, ShowsNotes):
    """A `FriendPause` is the menu over a game between homes. If the game has stopped, the menu says why."""

    def __init__(
        self, screen: FriendGameScreen, plugins: LiveRegistry, history: History, routes: Routes
    ) -> None:
        super().__init__(screen, True, plugins, routes)
        self._table, self._meeting, self._history = screen, screen.meeting, history
        self._places: dict[str, Button] = {}  # the actions as they were when the menu came to the top
        self._clock_news = ""
        if not screen.fault:
            self.title = screen.meeting.rules.title

    def enter(self) -> None:
        """Give each action its place, which it keeps for as long as the menu is on top."""
        super().enter()
        self._places = self._present_actions()

    def _present_actions(self) -> dict[str, Button]:
        """Return the buttons for what can be done now, each by its key or else its label."""
        return {button.detail or button.label: button for button in super()._action_buttons()}

    def _action_buttons(self) -> list[Button]:
        """Return the buttons in their places. The game goes on, and none may move under the pointer."""
        present = self._present_actions()
        return [
            present.get(place) or Button(button.label, _refuse, button.detail, button.help)
            for place, button in self._places.items()
        ]

    @cached_property
    def _where_kept(self) -> str:
        """Return the sentences that say where the records of a game that has stopped for good are."""
        record, meeting = self._table.game.record, self._meeting
        if not any(entry.ruling for entry in record.entries):
            return msg("No shot has been played, so there is nothing to keep.")
        self._history.refresh()
        if meeting.who_left and not meeting.is_watcher:
            return msg("What was played is kept under Past games.")
        if any(game.id == record.id for game in self._history.games):
            return msg("Your record is kept under Past games, and each friend's is kept on their computer.")
        return ""

    def tick(self, seconds: float) -> bool:
        """Follow any clock, and say so if the game stops under the menu. The 3D table does not change."""
        table = self._table
        table.has_explained_stop = table.is_stopped
        news = timeouts(table.live)[-1:]
        if table.aiming and table.is_clock_running:
            news = [clock_text(table.stage, table.aiming, table.live.seconds_at_line)]
        if (text := join_text(" ", news)) != self._clock_news:
            self._clock_news = text
            self.display.redraw()
        if self._table.fault and self.title != (title := msg("The game has stopped")):
            self.title, self.form.focus, self.form.column = title, FOOT, 0
            self.enter()
            self.display.guard_input()
            self.display.redraw()
        return False

    def _menu_rows(self) -> list[Row]:
        """Return the menu's rows: what needs attention, the game's other actions, and who may watch."""
        if self._table.is_stopped:
            return [Paragraph(self._table.fault, style.BAD), Paragraph(self._where_kept, style.TEXT)]
        note = next(iter(self._table.notes()), None)
        warning = self._clock_news or ("" if self._table.game.record.over else self._meeting.reason)
        news = [NoteRow(warning, note)] if warning or note or not self._table.fault else []
        return [*news, *super()._menu_rows(), *self._code_rows()]

    def _people_rows(self) -> list[Row]:
        """Return the rows for the hands and aids of the people here, with any aid that must be agreed."""
        limits = [] if self._table.may_be_helped else [Paragraph(NO_PATH_YET, size=15)]
        return [*super()._people_rows(), *limits]

    def _practice_buttons(self) -> list[Button]:
        """Return the button for the practice table, which has a coach, once everybody has agreed to that."""
        if not self._table.may_be_helped:
            return []
        practise = partial(self._close_and, self._table.pages.open_practice)
        return [Button(msg("Practise this position"), practise, help=msg("The game goes on meanwhile."))]

    def _last_buttons(self) -> list[Button]:
        """Return the buttons that resign this game, and that leave it for good."""
        table, buttons = self._table, []
        if table.game.record.over:  # and the table has yet to show it
            return []
        if table.live.local_seats and self._meeting.phase == "playing":
            buttons.append(Button(msg("Resign…"), self._ask_to_resign, help=msg("Give this game up.")))
        label = msg("Stop watching…") if self._meeting.is_watcher else msg("Leave for good…")
        about = msg("To go on another day, choose Main menu instead.")
        return [*buttons, Button(label, self._ask_to_leave, help=about)]

    def _ask_to_resign(self) -> None:
        """Open the question before resigning."""
        self.display.push(ResignPage(self._table, self._plugins.registry))

    def _ask_to_leave(self) -> None:
        """Ask whether to leave the game for good, and if so go to the main menu."""

        def leave() -> None:
            if not (is_connected(self._meeting) or self._meeting.is_watcher):
                untold = msg("Your friends have not been told, so tell them yourself.")
                self.display.show_notice(join_text(" ", [unreachable_text(self._meeting), untold]))
            self._meeting.leave()
            self.display.home()

        status: Status = "watching" if self._meeting.is_watcher else "your-turn"
        confirm_leaving(self.display, status, self._meeting.rules.title, leave)

    def _code_rows(self) -> list[Row]:
        """Return the game's code, and for the host the switch that lets others with the code watch."""
        meeting, lobby = self._meeting, self._meeting.lobby
        rows: list[Row] = [
            Button(msg("Copy the code"), self._copy_code, spaced(meeting.code), tint=style.GOLD)
        ]
        if meeting.is_host:
            about = msg("Anybody with the code may then see the game, but cannot touch it.")
            rows.append(Switch(msg("Let others watch"), lobby.allows_watchers, lobby.allow_watchers, about))
        return rows

    def _copy_code(self) -> None:
        """Put an invitation with the game's code on the clipboard."""
        copy(self.display.canvas.render(invitation_text(self._meeting.code, self._meeting.relays)))
        self.form.news = msg("Copied. Paste it into a message to a friend.")

    def _leaving_buttons(self) -> list[Button]:
        """Return the button for the main menu, which says what then becomes of the game."""
        fate = msg("The game is kept, and you forfeit nothing: Continue brings it back.")
        if self._meeting.unsent:
            fate = msg("The game is kept, and keeps trying to send for as long as Crokinole is open.")
        return [Button(msg("Main menu"), self.display.home, help=fate)]

    def foot_buttons(self) -> list[Button]:
        """Return the buttons that go back to the table and that leave it. A stopped game has no way on."""
        if not self._table.is_stopped:
            return super().foot_buttons()
        return [
            Button(msg("Main menu"), self.display.home, main=True),
            Button(msg("Past games"), lambda: self.display.go(self._routes.past_games())),
            Button(msg("Look at the table"), self.display.pop),
        ]


def _refuse() -> None:
    """Raise Refused, for a button whose action the game has overtaken."""
    raise Refused(msg("That cannot be asked for now."))
