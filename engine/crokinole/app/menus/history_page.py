"""This module has the base of the pages that show saved games, and follow their list as it is read."""

from crokinole.app.ui import style
from crokinole.app.ui.charts import Meter
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Row
from crokinole.messages import msg
from crokinole.storage.history import History


class HistoryPage(Page):
    """A `HistoryPage` is a page that is renewed whenever more of the saved games have been read."""

    def __init__(self, display: Display, history: History) -> None:
        super().__init__(display)
        self.history = history
        self._shown_list: object = None
        self._shown_tens: int | None = None  # of files read, while the meter is on show

    def renew(self) -> None:
        """Rebuild whatever the page shows from the list of saved games. In the base class, do nothing."""

    def enter(self) -> None:
        """Look for saved games whose files have changed, and rebuild the page from the list of games."""
        self.history.refresh(launching=not self.display.canvas.words)
        self._shown_list = self.history.by_last_played
        self.renew()

    def tick(self, seconds: float) -> bool:
        """Rebuild the page if the list of saved games has changed, and redraw as each ten files are read.

        Return False, as nothing on the table moves.
        """
        if self._shown_list is not self.history.by_last_played:
            self._shown_list = self.history.by_last_played
            self.renew()
            self.display.redraw()
        progress = self.history.progress
        tens = progress[0] // 10 if progress else None
        if tens != self._shown_tens:
            self._shown_tens = tens
            self.display.redraw()
        return False

    def progress(self) -> list[Row]:
        """Return a list with a progress bar while many saved games are being read, and otherwise []."""
        if not (progress := self.history.progress):
            return []
        done, total = progress
        figure = msg("{done:,} of {total:,}", done=done, total=total)
        return [Meter(msg("Reading games"), [(done / total, style.GOLD)], figure)]
