"""This module asks before Crokinole closes while something has not been sent to friends elsewhere."""

from crokinole.app.menus.friends.under_way import UNSENT
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Dialog
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.distance.meeting_files import Unsent
from crokinole.messages import msg


class QuitPage(Dialog):
    """A `QuitPage` says what has not been sent, and how it can be sent later."""

    width = 560.0

    def __init__(self, display: Display, unsent: Unsent) -> None:
        text = msg(
            "It is kept, but your friends cannot see it until it is sent. If you quit, choose Play a friend "
            "next time, and then Send it now."
        )
        rows: list[Row] = [Paragraph(text, style.TEXT)]
        super().__init__(display, UNSENT[unsent], lambda: rows)

    def foot_buttons(self) -> list[Button]:
        """Return the button that stays, and then the one that quits."""
        return [Button(msg("Stay"), self.back, main=True), Button(msg("Quit anyway"), self.display.quit)]
