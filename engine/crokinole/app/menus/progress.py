"""A page that shows saved games, and so follows their list as it is read."""

from crokinole.app.ui import style
from crokinole.app.ui.charts import Meter
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Row
from crokinole.storage.history import History


class HistoryPage(Page):
    def __init__(self, display: Display, history: History) -> None:
        super().__init__(display)
        self.history = history
        self._listed: object = None
        self._done = 0

    def renew(self) -> None:
        """The list is a new one."""

    def enter(self) -> None:
        self.history.refresh(launching=not self.display.canvas.words)
        self._listed = self.history.by_last_played
        self.renew()

    def tick(self, seconds: float) -> bool:
        if self._listed is not self.history.by_last_played:
            self._listed = self.history.by_last_played
            self.renew()
            self.display.redraw()
        if (done := self.history.progress[0] // 10 + 1 if self.history.progress else 0) != self._done:
            self._done = done
            self.display.redraw()
        return False

    def progress(self) -> list[Row]:
        if not (progress := self.history.progress):
            return []
        done, total = progress
        return [Meter("Reading games", [(done / total, style.GOLD)], f"{done:,} of {total:,}")]
