"""The install page asks before a plugin, a preset or a board is installed."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.install import claims, installing
from crokinole.install.upgrades import WouldBreak


class InstallPage(Page):
    """This page shows what a plugin says about itself, and runs none of its code until the player agrees."""

    width = 680.0
    input_pause = LONG_PAUSE

    def __init__(self, display: Display, path: Path) -> None:
        """Read the claims of what is at `path`, and raise BadInput if it cannot be installed."""
        super().__init__(display)
        self.title, self._path = f"Install {path.name}?", path
        self._offer = None if installing.is_preset(path) else installing.look_at(path)
        self._job: Future[str] | None = None
        self._would_break = ""
        self.form.focus = FOOT

    def rows(self) -> list[Row]:
        if self._job:
            return [Paragraph("Checking and installing it…", style.TEXT)]
        if not self._offer:
            return [Paragraph("A preset or a board holds only options, and runs nothing.", style.TEXT)]
        warnings = (
            [self._would_break] if self._would_break else [*self._offer.doubts, installing.PROGRAM_WARNING]
        )
        said = "\n".join(f"{label}: {claim}" for label, claim in self._offer.claims.labelled())
        return [
            *(Paragraph(warning, style.STRAINED, style.BODY) for warning in warnings),
            Paragraph(claims.HEADING),
            Paragraph(said, style.TEXT),
        ]

    def buttons(self) -> list[Button]:
        label = "Replace it anyway" if self._doubtful else "Install"
        go_on = Button("Upgrade anyway" if self._would_break else label, self._install)
        return [] if self._job else [Button("Cancel", self.back, main=True), go_on]

    def foot(self) -> list[Button]:
        return self.buttons()

    def back(self) -> None:
        if not self._job:
            super().back()

    def tick(self, seconds: float) -> bool:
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
    def _doubtful(self) -> bool:
        return bool(self._offer and self._offer.doubts)

    def _install(self) -> None:
        # The install tries the plugin in another process, and the window must not wait for that.
        worker = ThreadPoolExecutor(1)
        self._job = worker.submit(installing.install, self._path, self._doubtful, bool(self._would_break))
        worker.shutdown(wait=False)
