"""This module has the page that waits for a download or an install, while the window goes on drawing."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, Final, TypeVar

from crokinole.app.background.jobs import start_job
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.display import Display
from crokinole.app.ui.form import Form
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import CONTROL_BACKGROUND, INSET, SECONDARY_SIZE, Row
from crokinole.install.progress import Progress
from crokinole.messages import msg

_Result = TypeVar("_Result")
_MEGABYTE: Final = 1_000_000


class WorkingPage(Page):
    """A `WorkingPage` does one job at a time in the background, and shows its error if it fails."""

    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self.progress: Progress | None = None  # of the job under way, if it is a download
        self._job: Future[Any] | None = None
        self._then: Callable[[Any], object] = print
        self._shown_bytes = 0

    @property
    def is_working(self) -> bool:
        """Return whether a job is under way."""
        return self._job is not None

    def work(self, job: Callable[[], _Result], then: Callable[[_Result], object]) -> None:
        """Start a job that must be left to finish. `then` gets its result, in the window's thread."""
        self._job, self._then, self.progress = start_job(job), then, None

    def download(self, job: Callable[[Progress], _Result], then: Callable[[_Result], object]) -> None:
        """Start a job that fetches something, and that the player can cancel."""
        progress = Progress()
        self.work(partial(job, progress), then)
        self.progress = progress

    def cancel(self) -> None:
        """Stop the download that is under way, if there is one."""
        if self.progress:
            self.progress.is_cancelled = True

    def leave(self) -> None:
        """Stop any download, as the page is closed."""
        self.cancel()

    def back(self) -> None:
        """Close the page, or only stop its download if one is under way. Any other job must end first."""
        if self.is_working:
            self.cancel()
        else:
            super().back()

    def tick(self, seconds: float) -> bool:
        """Show a download's progress, and hand on a job's result. Return False, as the table is still."""
        if self.progress and self.progress.received != self._shown_bytes:
            self._shown_bytes = self.progress.received
            self.display.redraw()
        if (job := self._job) and job.done():
            self._job = self.progress = None
            self.display.guard_input(self.input_pause)
            self.form.attempt(lambda: self._then(job.result()))
            self.display.redraw()
        return False


class BarRow(Row):
    """A `BarRow` is some words about a job, over a bar that shows the share of it that is `done`."""

    def __init__(self, words: str, done: float) -> None:
        self._words, self._done = words, done

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the height of the words and the bar."""
        return 52

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the words, and the bar under them."""
        bar = Rect(rect.x + INSET, rect.y + 32, rect.width - 2 * INSET, 10)
        canvas.box(bar, CONTROL_BACKGROUND, 5, style.RIM)
        if self._done:
            canvas.box(bar._replace(width=bar.width * min(self._done, 1)), style.GOLD, 5)
        canvas.text(self._words, bar.x, rect.y + 14, SECONDARY_SIZE, most=bar.width)


class ProgressRow(BarRow):
    """A `ProgressRow` says how much of a download has come, and fills its bar if the whole size is known."""

    def __init__(self, progress: Progress) -> None:
        received, total, done = progress.received, progress.total, progress.received / _MEGABYTE
        if total:
            words = msg("Fetching: {done:.1f} of {total:.1f} MB", done=done, total=total / _MEGABYTE)
        else:
            words = msg("Fetching: {done:.1f} MB", done=done) if received else msg("Connecting…")
        super().__init__(words, received / total if total else 0)
