"""This module asks before one of the player's own things is deleted."""

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Action
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.page import Dialog, Page
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.messages import msg


def confirm_delete(page: Page, title: str, delete: Action, note: str = "", leaves: bool = False) -> None:
    """Ask over `page` whether to call `delete`, with any `note` on what is kept.

    If the page is about the thing itself, it `leaves` with it.
    """

    def go_ahead() -> None:
        delete()
        page.leave_with(msg("Deleted {title}.", title=title), pages=2 if leaves else 1)

    rows: list[Row] = [Paragraph(note, style.TEXT)] if note else []
    rows += [Button(msg("Keep it"), page.display.pop), Button(msg("Delete"), go_ahead)]
    page.display.push(Dialog(page.display, msg("Delete {title}?", title=title), lambda: rows))
    page.display.guard_input(LONG_PAUSE)
