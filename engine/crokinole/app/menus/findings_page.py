"""This module has the base of the pages that show what the coach has found in the saved games."""

from crokinole.app.background.game_findings import GameFindings
from crokinole.app.menus.history_page import HistoryPage
from crokinole.app.ui.display import Display
from crokinole.app.ui.rows import Paragraph, Row
from crokinole.messages import plural
from crokinole.storage.history import History


class FindingsPage(HistoryPage):
    """A `FindingsPage` sets the coach to work on the saved games, and is renewed as each is gone over."""

    def __init__(self, display: Display, history: History, findings: GameFindings) -> None:
        super().__init__(display, history)
        self.findings = findings
        self._shown_findings: object = None

    def enter(self) -> None:
        """Read the findings again, since another copy of the game may have added to them."""
        self.findings.reload()
        super().enter()

    def tick(self, seconds: float) -> bool:
        """Rebuild the page if more has been found, or the day has changed. Return False, as nothing moves."""
        findings = self.findings
        findings.tick()
        found = findings.stored, findings.games_left, findings.is_working, findings.problem, findings.today
        if found != self._shown_findings:
            self._shown_findings = found
            self.renew()
            self.display.redraw()
        return super().tick(seconds)

    def progress(self) -> list[Row]:
        """Return a row that says how many games are still to be read or gone over, if any are."""
        if not (left := len(self.findings.games_left)):
            return super().progress()
        return [
            Paragraph(
                plural(
                    "The coach is going over your games: {count} to go.",
                    "The coach is going over your games: {count} to go.",
                    left,
                )
            )
        ]
