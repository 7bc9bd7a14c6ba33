"""The lessons and the puzzles."""

from functools import partial
from itertools import groupby

from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.course import course
from crokinole.storage.progress import solved


class LearnPage(Page):
    title = "Learn"
    width = 500.0

    def __init__(
        self, display: Display, showcase: Showcase, registry: PluginRegistry, routes: Routes, first: str = ""
    ) -> None:
        super().__init__(display)
        self._showcase, self._routes = showcase, routes
        self._faults: list[str] = []
        self._exercises, self._first = course(registry, self._faults), first
        self._solved: set[str] | None = None

    def enter(self) -> None:
        self._showcase.show_the_usual()
        before, self._solved = self._solved, solved()
        if self._solved != before:
            self.restart(
                next(
                    (
                        at
                        for at, it in enumerate(self._exercises)
                        if it.name not in self._solved and self._first in ("", it.group)
                    ),
                    0,
                )
            )

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        done = self._solved or set()
        for (group, kind), some in groupby(
            enumerate(self._exercises), lambda pair: (pair[1].group_title, pair[1].kind)
        ):
            found = list(some)
            count = sum(it.name in done for _, it in found)
            rows.append(
                Heading(
                    f"{f'{group} {kind}' if group else kind.capitalize()}s: {count} of {len(found)} solved"
                )
            )
            for number, (at, it) in enumerate(found, 1):
                preset, mark = it.setup.preset, "✓ solved" if it.name in done else ""
                label = f"{number}.  {preset.title}"
                rows.append(Button(label, partial(self._open, at), mark, preset.summary, tint=style.GOOD))
        return rows

    def trouble(self) -> str:
        return "".join(f"One could not be read: {fault}" for fault in self._faults[:1])

    def _open(self, index: int) -> None:
        self.display.push(self._routes.lesson(self._exercises, index))
