"""This module asks for the name and password that a relay for members wants."""

from functools import partial
from typing import Final

from crokinole.app.preferences import Preferences
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.distance.meeting import Meeting
from crokinole.distance.relays import relay_name, with_login, without_login
from crokinole.errors import BadInput
from crokinole.messages import msg

_BOXES: Final = {"name": msg("Name"), "password": msg("Password")}


def password_buttons(display: Display, preferences: Preferences, meeting: Meeting) -> list[Button]:
    """Return a button that takes a name and password, for each of a meeting's relays that wants them."""

    def ask(address: str) -> None:
        display.push(PasswordPage(display, preferences, meeting, address))

    return [
        Button(msg("Give a password…"), partial(ask, status.address), relay_name(status.address), main=True)
        for status in meeting.relay_statuses
        if status.wants_login
    ]


class PasswordPage(Page):
    """A `PasswordPage` gives a login to one of a meeting's relays, and to the same one in the settings."""

    title = msg("The relay's password")
    head = 58.0

    def __init__(self, display: Display, preferences: Preferences, meeting: Meeting, address: str) -> None:
        super().__init__(display)
        self._preferences, self._meeting, self._address = preferences, meeting, address
        self._typed = dict.fromkeys(_BOXES, "")

    def rows(self) -> list[Row]:
        """Return whose name and password are wanted, and a box for each."""
        why = msg(
            "Type the name and password that the owner of {relay} gave you. Your friends never see them.",
            relay=relay_name(self._address),
        )
        rows: list[Row] = [Paragraph(why, style.TEXT)]
        for key, label in _BOXES.items():
            change = partial(self._typed.__setitem__, key)
            rows.append(TextBox(label, self._typed[key], change, submit=self._connect, key=key))
        return rows

    def buttons(self) -> list[Button]:
        """Return the button that tries the relay again."""
        about = msg("The name and password are kept on this computer.")
        return [Button(msg("Connect"), self._connect, help=about, main=True)]

    def _connect(self) -> None:
        """Try the relay with what is typed, or move to an empty box. May raise BadInput."""
        if empty := next((key for key, text in self._typed.items() if not text.strip()), ""):
            is_next_box, self.form.focus = (self.form.focus, empty) == tuple(_BOXES), empty
            if is_next_box:
                return
            raise BadInput(msg("Type both the name and the password first."))
        address = with_login(self._address, self._typed["name"].strip(), self._typed["password"])

        def with_it(relays: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(address if without_login(other) == self._address else other for other in relays)

        self._preferences.change(relays=with_it(self._preferences.settings.relays))
        self._meeting.use_relays(with_it(self._meeting.relays))
        self.display.pop()
