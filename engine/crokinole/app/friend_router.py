"""This module makes the screens that lead up to a game with friends elsewhere.

Their modules, and so the libraries for relays and keys, are imported only when one is opened.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from crokinole.app.screens.routes import Routes
from crokinole.app.shell import App
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui.display import Screen
from crokinole.catalogue.preset import Preset
from crokinole.play.record import Player

if TYPE_CHECKING:
    from crokinole.app.menus.friends.relay_pages import Relays
    from crokinole.distance.invitations import Invitation
    from crokinole.distance.keys import Keys
    from crokinole.distance.meeting import Meeting


_Prepared = TypeVar("_Prepared")


class FriendRouter(Routes):
    """The `FriendRouter` is the part of the `Router` that invites friends, joins them and finds relays."""

    def __init__(self, app: App) -> None:
        self._display, self._context, self._preferences = app.display, app.context, app.preferences
        self._plugins, self._thinking, self._history = app.plugins, app.thinking, app.history
        self._app, self._showcase = app, Showcase(app.context)

    def friends(self) -> Screen:
        """Return the page that joins and invites friends elsewhere, and lists the games under way."""
        from crokinole.app.menus.friends.friends_page import FriendsPage

        return FriendsPage(self._display, self._showcase, self._preferences, self._app.meetings, self)

    def invite(
        self,
        preset: Preset,
        players: Sequence[Player],
        best_of: int,
        seed: int | None = None,
        relays: Sequence[str] = (),
    ) -> Screen:
        """Return the first page on the way to inviting friends to the seats of players who are `elsewhere`.

        A person here is first asked for any name that they lack. With no `relays`, the settings' are used.
        """
        from crokinole.app.menus.friends.name_rows import NamePage, seat_without_a_name
        from crokinole.distance.keys import new_keys
        from crokinole.distance.opening import host_meeting

        def go_on(named: Sequence[Player]) -> Screen:
            return self.invite(preset, named, best_of, seed, relays)

        self._show_a_table()
        if seat_without_a_name(players):
            return NamePage(self._display, self._preferences, players, self._roster(), go_on)

        def host(chosen: "Relays", keys: "Keys") -> "Meeting":
            meetings, seated = self._app.meetings, self._introduced(players)
            return meetings.add(host_meeting(keys, meetings.equipment, chosen, preset, seated, best_of, seed))

        return self._opening(relays, new_keys, host)

    def join(self, invitation: "Invitation | None" = None, relays: Sequence[str] = ()) -> Screen:
        """Return the page that asks for a code and a name, with any `invitation` filled in.

        Any `relays` take the place of the invitation's.
        """
        from crokinole.app.menus.friends.join_page import JoinPage

        self._show_a_table()
        go_on = partial(self.ask_to_join, relays=relays)
        return JoinPage(self._display, self._preferences, self._roster(), invitation, go_on)

    def ask_to_join(
        self, invitation: "Invitation", players: Sequence[Player], relays: Sequence[str] = ()
    ) -> Screen:
        """Return the first page on the way to asking for seats for `players`, or with none to watch.

        A game that is here already goes on. Any `relays` take the place of its own and the invitation's.
        """
        from crokinole.app.menus.friends.name_rows import NamePage, seat_without_a_name
        from crokinole.distance.keys import keys_for
        from crokinole.distance.meeting_files import has_meeting, saved_summary
        from crokinole.distance.opening import join_meeting
        from crokinole.distance.relays import MAX_RELAYS, with_own_logins

        self._show_a_table()
        code, named = invitation.code, with_own_logins(invitation.relays, self._preferences.settings.relays)
        if has_meeting(code):
            # A host who has moved to another relay sends the invitation again.
            both = with_own_logins((*saved_summary(code).relays, *invitation.relays), ())[-MAX_RELAYS:]
            return self.continue_meeting(code, relays or both)
        if seat_without_a_name(players):
            go_on = partial(self.ask_to_join, invitation, relays=relays)
            return NamePage(self._display, self._preferences, players, self._roster(), go_on)

        def join(chosen: "Relays", keys: "Keys") -> "Meeting":
            meetings = self._app.meetings
            return meetings.add(join_meeting(keys, meetings.equipment, chosen, self._introduced(players)))

        return self._opening(relays or named, partial(keys_for, code), join)

    def continue_meeting(self, code: str, relays: Sequence[str]) -> Screen:
        """Return the first page on the way back to a saved meeting, through these relays."""
        return self._opening(relays, lambda: code, lambda chosen, _: self._app.meetings.resume(code, chosen))

    def meeting(self, meeting: "Meeting") -> Screen:
        """Return an open meeting's table, or the page that waits for its players or for a mend."""
        from crokinole.app.menus.friends.host_page import HostPage
        from crokinole.app.menus.friends.waiting_page import WaitingPage

        if meeting.live and meeting.phase in ("playing", "stopped"):
            return self.friend_game(meeting)
        is_inviting = meeting.is_host and meeting.lobby.open_seats and meeting.phase != "stopped"
        page = HostPage if is_inviting else WaitingPage
        return page(self._context, self._showcase, self._plugins, meeting, self)

    def relays(self, meeting: "Meeting | None" = None) -> Screen:
        """Return the page that changes the relays for new games, or that says how a meeting's stand."""
        from crokinole.app.menus.friends.relay_pages import MeetingRelaysPage, RelaysPage

        preferences = self._preferences
        if meeting:
            return MeetingRelaysPage(self._display, preferences, meeting)
        return RelaysPage(self._display, preferences, preferences.settings.relays, self._keep_relays)

    def _opening(
        self,
        relays: Sequence[str],
        prepare: Callable[[], _Prepared],
        connect: "Callable[[Relays, _Prepared], Meeting]",
    ) -> Screen:
        """Return the page that calls `prepare` in a thread and then `connect`, after any notice on relays.

        With no `relays` the settings' are used, and a change to them is saved.
        """
        from crokinole.app.menus.friends.opening_page import OpeningPage
        from crokinole.app.menus.friends.relay_pages import RelayNoticePage, unagreed

        def go_on(chosen: "Relays") -> Screen:
            return OpeningPage(self._display, prepare, partial(connect, chosen), self)

        used = tuple(relays or self._preferences.settings.relays)
        if not unagreed(used, self._preferences):
            return go_on(used)
        changed = (lambda _: None) if relays else self._keep_relays
        return RelayNoticePage(self._display, self._preferences, used, go_on, changed)

    def _show_a_table(self) -> None:
        """Set out the main menu's table if there is none yet, as when a command has opened the window."""
        if not self._context.table_owner:
            self._showcase.show_default()

    def _keep_relays(self, relays: "Relays") -> None:
        """Save the relays that new games use."""
        self._preferences.change(relays=relays)

    def _introduced(self, players: Sequence[Player]) -> list[Player]:
        """Return the players with the id of each named person here, and the portrait that friends see.

        The player is told of a name that friends cannot read, wherever it was typed.
        """
        from crokinole.app.menus.friends.name_rows import lettering_warning

        preferences = self._preferences
        if warning := lettering_warning(self._display, [player.name for player in players]):
            self._display.show_notice(warning)
        return [
            replace(player, portrait=preferences.figure("", player.name).animal)
            if player.is_named_person
            else player
            for player in preferences.people.register(players)
        ]

    def _roster(self) -> list[str]:
        """Return the names of all the people who are known from saved games and from the settings."""
        from crokinole.club.roster import games_with_present_names, roster

        people = self._preferences.people
        return roster(
            games_with_present_names(self._history.games, people), people, self._preferences.settings
        )
