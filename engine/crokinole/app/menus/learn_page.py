"""The lessons and the puzzles."""

from functools import partial

from crokinole.app import style
from crokinole.app.menus.page import Page
from crokinole.app.menus.rows import Button, Heading, Row
from crokinole.app.menus.showcase import show_the_usual
from crokinole.app.shell import App
from crokinole.lessons import course
from crokinole.storage.progress import solved


class LearnPage(Page):
    title = "Learn"
    width = 500.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._exercises = course(app.shelf)
        self._solved: set[str] | None = None

    def enter(self) -> None:
        show_the_usual(self.app)
        before, self._solved = self._solved, solved()
        if self._solved != before:
            self.restart(
                next((at for at, it in enumerate(self._exercises) if it.name not in self._solved), 0)
            )

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        done = self._solved or set()
        for kind in ("lesson", "puzzle"):
            found = [(at, it) for at, it in enumerate(self._exercises) if it.kind == kind]
            count = sum(it.name in done for _, it in found)
            rows.append(Heading(f"{kind.capitalize()}s: {count} of {len(found)} solved"))
            for number, (at, it) in enumerate(found, 1):
                preset, mark = it.setup.preset, "✓ solved" if it.name in done else ""
                label = f"{number}.  {preset.title}"
                rows.append(Button(label, partial(self._open, at), mark, preset.summary, tint=style.GOOD))
        return rows

    def _open(self, index: int) -> None:
        from crokinole.app.lesson import LessonScreen

        self.app.push(LessonScreen(self.app, self._exercises, index))
