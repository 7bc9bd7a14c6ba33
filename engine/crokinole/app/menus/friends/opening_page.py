"""This module has the page that is on show while a meeting's keys are made and it is opened."""

from collections.abc import Callable
from typing import TypeVar

from crokinole.app.menus.working_page import WorkingPage
from crokinole.app.screens.routes import Routes
from crokinole.app.ui.display import Display
from crokinole.app.ui.rows import Paragraph, Row
from crokinole.distance.meeting import Meeting
from crokinole.messages import msg

_Prepared = TypeVar("_Prepared")


class OpeningPage(WorkingPage):
    """An `OpeningPage` does what is slow in a thread, connects, and gives way to the meeting's screen."""

    def __init__(
        self,
        display: Display,
        prepare: Callable[[], _Prepared],
        connect: Callable[[_Prepared], Meeting],
        routes: Routes,
    ) -> None:
        super().__init__(display)
        self.title, self._routes = msg("One moment"), routes
        self.work(prepare, lambda prepared: self._show(connect(prepared)))

    def rows(self) -> list[Row]:
        """Return a line while the work goes on. After a failure, the page shows only the error."""
        self.title = msg("One moment") if self.is_working else msg("The game cannot be opened")
        return [Paragraph(msg("Getting the game ready…"))] if self.is_working else []

    def back(self) -> None:
        """Close the page at once. Nothing has connected, and the keys are thrown away."""
        self.display.pop()

    def _show(self, meeting: Meeting) -> None:
        """Go to the meeting's screen. If that cannot be made, close the meeting again."""
        try:
            screen = self._routes.meeting(meeting)
        except BaseException:
            meeting.close()
            raise
        self.display.go(screen)
