"""This module has the page on which a home waits for the host, for the other seats, or for a mend."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from crokinole.app.menus.friends.meeting_page import MeetingPage
from crokinole.app.ui import style
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.distance.carrier import KEPT_DAYS
from crokinole.distance.codes import spaced
from crokinole.distance.invitations import Invitation
from crokinole.messages import msg, plural

_PATIENCE: Final = 6.0  # seconds of looking at a relay that is up, before saying why nothing may be found


class WaitingPage(MeetingPage):
    """A `WaitingPage` says what a meeting is waiting for, and goes on by itself once that has come."""

    _looked_for = 0.0  # seconds
    _to_mend: object = ()  # what the player could put right here, when the focus was last moved to it

    def tick(self, seconds: float) -> bool:
        """Count the time spent looking, and follow the meeting. Return whether the table changed."""
        is_connected = any(status.state == "up" for status in self.meeting.relay_statuses)
        self._looked_for = self._looked_for + seconds if is_connected else 0.0
        self._focus_on_the_mend()
        return super().tick(seconds)

    def _focus_on_the_mend(self) -> None:
        """Give the focus to the first button, when that has newly become a way to put something right."""
        meeting = self.meeting
        to_mend = [mismatch.text for mismatch in meeting.mismatches if mismatch.plugin and not self._is_final]
        if all(status.state == "down" for status in meeting.relay_statuses):
            to_mend += [status.reason for status in meeting.relay_statuses if status.wants_login]
        if to_mend and to_mend != self._to_mend:
            self.restart()
            self.form.column = 0
            self.display.guard_input()
        self._to_mend = to_mend

    def view(self) -> object:
        """Return all that the page shows, which includes whether it has looked for a long time."""
        return super().view(), self._looked_for > _PATIENCE

    def rows(self) -> list[Row]:
        """Return what is being waited for, the game and its seats once they are known, and the relays."""
        meeting, host = self.meeting, self.meeting.lobby.host_name
        self.title = msg("{name}'s game", name=host) if host else msg("Looking for the game")
        trouble = self.relay_trouble_rows()
        rows = [*trouble, *self._stage_rows()]
        if meeting.lobby.plan:
            rows += [Heading(self.game_title), *self.seat_rows()]
        return rows if trouble or self._is_final else [*rows, self.relays_button()]

    def buttons(self) -> list[Button]:
        """Return the buttons that show the rules and, before the game has begun, stop waiting for it."""
        if self._can_ask_again:
            about = msg("Ask for a seat once more, in case that was a slip.")
            return [Button(msg("Ask again"), self._ask_again, help=about, main=True), *self.rules_buttons()]
        if self._is_final or self.meeting.has_begun:
            return self.rules_buttons()
        stop = partial(self.ask_to_leave, msg("That game is off your list."))
        about = msg("Give this game up. Back keeps your place, even if you close Crokinole.")
        return [*self.rules_buttons(), Button(msg("Stop waiting…"), stop, help=about)]

    def back(self) -> None:
        """Go back to the table, or to the list of games, where this one stays unless it was refused."""
        self.close_with("" if self._is_final else msg("The game stays in this list. Continue it here."))

    @property
    def _can_ask_again(self) -> bool:
        """Return whether the host has turned this home away, and still has seats enough for it."""
        meeting, lobby = self.meeting, self.meeting.lobby
        has_room = len(lobby.own_players) <= len(lobby.open_seats)
        return meeting.phase == "refused" and lobby.is_turned_away and has_room and not meeting.who_left

    def _ask_again(self) -> None:
        """Forget the request that was turned down, and make a new one for the same players."""
        meeting = self.meeting
        meeting.close()
        invitation = Invitation(meeting.code)
        self.display.go(self._routes.ask_to_join(invitation, meeting.lobby.own_players, meeting.relays))

    @property
    def _is_final(self) -> bool:
        """Return whether the host has said no, or the game has stopped."""
        return self.meeting.phase in ("refused", "stopped")

    def _stage_rows(self) -> Iterator[Row]:
        """Yield the sentences on the stage that the meeting is at, with what the player can do about it."""
        meeting = self.meeting
        if meeting.mismatches and not self._is_final:
            yield from self.mismatch_rows(meeting.mismatches)
            yield Paragraph(msg("The game goes on by itself once that is put right."))
        elif self._is_final:
            yield Paragraph(meeting.reason, style.GOLD, 18)
            yield from self._watching_rows()
        elif meeting.phase == "looking":
            yield from self._looking_rows()
        else:
            yield Paragraph(self._waiting_for(), style.TEXT, 18)

    def _looking_rows(self) -> Iterator[Row]:
        """Yield the code that is being looked for and, after a while, why nothing may be found."""
        code = spaced(self.meeting.code)
        if self._looked_for <= _PATIENCE:
            yield Paragraph(msg("Looking for {code}…", code=code), style.TEXT, 18)
            return
        yield Paragraph(
            msg("There is no game with the code {code} at this relay.", code=code), style.GOLD, 18
        )
        yield Paragraph(
            msg(
                "Your friend may use another relay. Ask for their whole invitation, and paste it under Join."
            ),
            style.TEXT,
        )
        expired = plural(
            "Or the invitation has run out, as it does after {count} day. Ask your friend to continue it.",
            "Or the invitation has run out, as it does after {count} days. Ask your friend to continue it.",
            KEPT_DAYS,
        )
        yield Paragraph(expired, style.TEXT)
        yield Paragraph(msg("Or the game is over. A relay keeps nothing of a finished one."), style.TEXT)

    def _waiting_for(self) -> str:
        """Return the sentence on whom this home is waiting for."""
        meeting, lobby = self.meeting, self.meeting.lobby
        if not (lobby.is_admitted or meeting.is_watcher):
            return msg("You have asked to play. Waiting for {name} to admit you…", name=lobby.host_name)
        if not (free := len(lobby.open_seats)):
            return msg("Every seat is taken. The game is on its way…")
        if meeting.is_watcher:
            return msg("You will watch this game, which begins when every seat is taken.")
        return plural(
            "You have a seat. Waiting for {count} more player…",
            "You have a seat. Waiting for {count} more players…",
            free,
        )

    def _watching_rows(self) -> Iterator[Row]:
        """Yield the offer to watch to a player who gets no seat, or else how to be allowed to."""
        meeting, lobby = self.meeting, self.meeting.lobby
        if meeting.phase != "refused" or meeting.who_left:
            return
        if meeting.is_watcher:
            yield Paragraph(msg("If {name} allows it, this page goes on by itself.", name=lobby.host_name))
        elif lobby.allows_watchers:
            yield Button(msg("Watch instead"), lobby.watch_instead, main=True)
        elif not lobby.is_turned_away:
            yield Paragraph(msg("You could watch, if {name} allowed it.", name=lobby.host_name))
