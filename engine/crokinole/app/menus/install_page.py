"""This module asks the player before a plugin, a preset or a board is installed."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.install import claims, installing
from crokinole.install.upgrades import WouldBreak
from crokinole.messages import join_text, msg


class InstallPage(Page):
    """An `InstallPage` shows what a plugin claims to be. None of its code runs until the player agrees."""

    width = 680.0
    input_pause = LONG_PAUSE

    def __init__(self, display: Display, path: Path) -> None:
        """Read the claims of what is at `path`, and raise BadInput if it cannot be installed."""
        super().__init__(display)
        self.title, self._path = msg("Install {file}?", file=path.name), path
        self._offer = None if installing.is_preset(path) else installing.read_offer(path)
        self._job: Future[str] | None = None
        self._would_break = ""  # the warning from an install that stopped because it would break something
        self.form.focus = FOOT

    def rows(self) -> list[Row]:
        """Return warnings about the file and what the plugin says of itself, or a line while it installs.

        For a preset or a board, return a note that it runs no code.
        """
        if self._job:
            return [Paragraph(msg("Checking and installing it…"), style.TEXT)]
        if not self._offer:
            return [Paragraph(msg("A preset or a board holds only options, and runs nothing."), style.TEXT)]
        warnings = (
            [self._would_break] if self._would_break else [*self._offer.doubts, installing.PROGRAM_WARNING]
        )
        claim_lines = [
            msg("{label}: {claim}", label=label, claim=claim)
            for label, claim in self._offer.claims.labelled()
        ]
        return [
            *(Paragraph(warning, style.STRAINED, style.BODY) for warning in warnings),
            Paragraph(claims.HEADING),
            Paragraph(join_text("\n", claim_lines), style.TEXT),
        ]

    def buttons(self) -> list[Button]:
        """Return Cancel and the button that installs, or no buttons while the install is under way."""
        if self._job:
            return []
        if self._would_break:
            label = msg("Upgrade anyway")
        else:
            label = msg("Replace it anyway") if self._has_doubts else msg("Install")
        return [Button(msg("Cancel"), self.back, main=True), Button(label, self._install)]

    def foot_buttons(self) -> list[Button]:
        """Return the page's buttons without Back, since Cancel does the same."""
        return self.buttons()

    def back(self) -> None:
        """Close the page, unless the install is under way."""
        if not self._job:
            super().back()

    def tick(self, seconds: float) -> bool:
        """Close the page with the news of the background install once that ends, or show why it failed.

        Return False, as nothing on the table moves.
        """
        if (job := self._job) and job.done():
            self._job, self.form.column = None, 0
            self.display.guard_input(LONG_PAUSE)
            if isinstance(job.exception(), WouldBreak):
                self._would_break = str(job.exception())
            else:
                self.form.attempt(lambda: self.leave_with(job.result()))
            self.display.redraw()
        return False

    @property
    def _has_doubts(self) -> bool:
        """Return whether there is a reason not to let this plugin replace the installed one."""
        return bool(self._offer and self._offer.doubts)

    def _install(self) -> None:
        """Start the install in a background thread, accepting the warnings that are on show."""
        # The install tries the plugin in another process, and the window must not wait for that.
        worker = ThreadPoolExecutor(1)
        self._job = worker.submit(installing.install, self._path, self._has_doubts, bool(self._would_break))
        worker.shutdown(wait=False)
