"""This module is the page that lists the lessons and the puzzles."""

from functools import partial
from itertools import groupby

from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Row
from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.course import Exercise, load_course
from crokinole.messages import join_text, msg
from crokinole.storage.progress import solved


class LearnPage(Page):
    """A `LearnPage` has a button for each lesson and puzzle, grouped by the variant that brings them."""

    title = msg("Learn")
    width = 500.0

    def __init__(
        self, display: Display, showcase: Showcase, registry: PluginRegistry, routes: Routes, first: str = ""
    ) -> None:
        """Read the exercises. If `first` is a variant's name, the page opens at that variant's."""
        super().__init__(display)
        self._showcase, self._routes = showcase, routes
        self._faults: list[str] = []
        self._exercises, self._first_variant = load_course(registry, self._faults), first
        self._solved: set[str] | None = None

    def enter(self) -> None:
        """Load which exercises are solved and, if that has changed, focus the first unsolved one."""
        self._showcase.show_default()
        solved_before, self._solved = self._solved, solved()
        if self._solved != solved_before:
            unsolved = [
                index
                for index, exercise in enumerate(self._exercises)
                if not self._is_solved(exercise) and self._first_variant in ("", exercise.group)
            ]
            self.restart(unsolved[0] if unsolved else 0)

    def rows(self) -> list[Row]:
        """Return a heading for each variant's lessons and for its puzzles, with their buttons below it."""
        rows: list[Row] = []
        for _, pairs in groupby(enumerate(self._exercises), lambda pair: (pair[1].group, pair[1].kind)):
            section = list(pairs)
            rows.append(Heading(self._heading([exercise for _, exercise in section])))
            for number, (index, exercise) in enumerate(section, 1):
                preset, mark = exercise.setup.preset, msg("✓ solved") if self._is_solved(exercise) else ""
                label = join_text("  ", [f"{number}.", preset.title])
                rows.append(Button(label, partial(self._open, index), mark, preset.summary, tint=style.GOOD))
        return rows

    def problem(self) -> str:
        """Return the error of the first exercise that could not be read, or "" if all could."""
        return msg("One could not be read: {error}", error=self._faults[0]) if self._faults else ""

    def _is_solved(self, exercise: Exercise) -> bool:
        """Return whether the player has solved an exercise."""
        return exercise.name in (self._solved or ())

    def _heading(self, section: list[Exercise]) -> str:
        """Return the heading for exercises of one kind and variant, which says how many are solved."""
        counts = {"solved": sum(map(self._is_solved, section)), "total": len(section)}
        variant, are_lessons = section[0].group_title, section[0].kind == "lesson"
        if variant and are_lessons:
            return msg("{variant} lessons: {solved} of {total} solved", variant=variant, **counts)
        if variant:
            return msg("{variant} puzzles: {solved} of {total} solved", variant=variant, **counts)
        if are_lessons:
            return msg("Lessons: {solved} of {total} solved", **counts)
        return msg("Puzzles: {solved} of {total} solved", **counts)

    def _open(self, index: int) -> None:
        """Open the screen for the exercise that has this index among them all."""
        self.display.push(self._routes.lesson(self._exercises, index))
