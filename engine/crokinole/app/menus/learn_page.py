"""This module is the page of lessons and puzzles, which also leads to the drills and to practice."""

import math
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Final

from crokinole.app.background.game_findings import GameFindings
from crokinole.app.menus.findings_page import FindingsPage
from crokinole.app.menus.learn_rows import (
    GAP,
    RULE_HEIGHT,
    TABS_HEIGHT,
    StarRule,
    Tab,
    Tabs,
    Tile,
    TileRow,
    picture_size,
)
from crokinole.app.menus.room import room_for_rows
from crokinole.app.preferences import Preferences
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.display import Display, Screen
from crokinole.app.ui.rows import Button, Row
from crokinole.app.ui.stars import draw_star
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.club.own_puzzles import seats_of
from crokinole.errors import CrokinoleError
from crokinole.exercises.attempts import position_for
from crokinole.exercises.course import load_course
from crokinole.look import Look
from crokinole.messages import msg, plural
from crokinole.state import State
from crokinole.storage.history import History
from crokinole.storage.progress import MOST_STARS, best_stars

_SMALLEST_PICTURE: Final = 40
_NARROWEST_TILE: Final = 74


class LearnPage(FindingsPage):
    """A `LearnPage` has a tab for each variant's lessons and for its puzzles, with a tile for each."""

    title = msg("Learn")
    width = 1000.0
    centred = True

    def __init__(
        self,
        display: Display,
        showcase: Showcase,
        preferences: Preferences,
        registry: PluginRegistry,
        history: History,
        findings: GameFindings,
        routes: Routes,
        first: str = "",
    ) -> None:
        """Read the exercises. If `first` is a variant's name, the page opens at that variant's."""
        super().__init__(display, history, findings)
        self._preferences, self._own_due = preferences, 0
        self._showcase, self._registry, self._routes = showcase, registry, routes
        self._faults: list[str] = []
        self._exercises = exercises = load_course(registry, self._faults)
        grouped = groupby(
            range(len(exercises)), lambda index: (exercises[index].group, exercises[index].kind)
        )
        self._groups = [list(indexes) for _, indexes in grouped]  # of indexes among the exercises
        self._pictures: dict[int, tuple[State, Look]] = {}
        self._stars: dict[str, int] | None = None
        self._start = next((index for index, one in enumerate(exercises) if one.group == first), 0)
        self._opened, self._to_focus = 0, -1

    def enter(self) -> None:
        """Load the stars and, if they have changed, go to the next exercise that is not yet solved."""
        self._showcase.show_default()
        super().enter()
        before, self._stars = self._stars, best_stars()
        if self._stars != before and self._exercises:
            variant = self._exercises[self._start].group
            onward = [*range(self._start, len(self._exercises)), *range(self._start)]
            unsolved = [index for index in onward if not self._stars_of(index)]
            if variant:  # a player who came for one variant's exercises stays with them
                unsolved = [index for index in unsolved if self._exercises[index].group == variant]
            self._to_focus = unsolved[0] if unsolved else self._start
            self._opened = next(tab for tab, group in enumerate(self._groups) if self._to_focus in group)

    def renew(self) -> None:
        """Count the puzzles from their own games that are due for whoever sits south."""
        own = seats_of(self._preferences.player("south").name, self.findings.seats())
        self._own_due = len(self.findings.deck(own)[0].due)

    def rows(self) -> list[Row]:
        """Return the tabs, the tiles of the open one, and the rule of the stars."""
        if not self._groups:
            return []
        group = self._groups[self._opened]
        across, height = self._grid(len(group))
        if self._to_focus in group:
            row, self.form.column = divmod(group.index(self._to_focus), across)
            self.form.focus, self._to_focus = f"tiles {row}", -1
        upcoming = next((index for index in group if not self._stars_of(index)), None)
        tiles = [self._tile(index, index == upcoming) for index in group]
        tile_rows = [TileRow(tiles, row, across, height) for row in range(math.ceil(len(tiles) / across))]
        return [Tabs([*map(self._tab, self._groups)], self._opened, self._open_tab), *tile_rows, StarRule()]

    def buttons(self) -> list[Button]:
        """Return the buttons for the player's own puzzles, the drills and the practice table."""
        own = msg("Your own puzzles")
        if self._own_due:
            own = plural("Your own puzzles: {count} due", "Your own puzzles: {count} due", self._own_due)
        return [
            Button(own, partial(self._push, self._routes.own_puzzles), main=bool(self._own_due)),
            Button(msg("Drills"), partial(self._push, self._routes.drills)),
            Button(msg("Practice and study"), partial(self._push, self._routes.practice)),
        ]

    def draw_title(self, canvas: Canvas, rect: Rect) -> None:
        """Draw the title, and at its right the stars that have been earned in all."""
        super().draw_title(canvas, rect)
        stars = sum(map(self._stars_of, range(len(self._exercises))))
        total = msg("{stars} of {most}", stars=stars, most=MOST_STARS * len(self._exercises))
        used = canvas.text(total, rect.right, rect.y + 37, 22, style.GOLD, align="right", bold=True)
        draw_star(canvas, rect.right - used - 22, rect.y + 36, 32)

    def problem(self) -> str:
        """Return the error of the first exercise that could not be read, or "" if all could."""
        return msg("One could not be read: {error}", error=self._faults[0]) if self._faults else ""

    def _grid(self, count: int) -> tuple[int, float]:
        """Return how many of `count` tiles go across, and their height, for the largest pictures that fit."""
        width, room = room_for_rows(self)
        # The tiles of every tab fill the same room, so that the tabs stay under the pointer.
        width, room = width + GAP, room - TABS_HEIGHT - RULE_HEIGHT
        grids = [
            (across, room / math.ceil(count / across))
            for across in range(3, int(width // _NARROWEST_TILE) + 1)
        ]
        sizes = {grid: picture_size(width / grid[0] - GAP, grid[1] - GAP) for grid in grids}
        best = max(grids, key=sizes.__getitem__)
        return best if sizes[best] >= _SMALLEST_PICTURE else (int(width // 130), 130)  # which scrolls

    def _stars_of(self, index: int) -> int:
        """Return the most stars that the exercise with this index has earned."""
        return (self._stars or {}).get(self._exercises[index].name, 0)

    def _tab(self, group: list[int]) -> Tab:
        """Return the tab for the exercises of one kind and variant."""
        variant, kind = self._exercises[group[0]].group_title, self._exercises[group[0]].kind
        if kind == "lesson":
            title = msg("{variant} lessons", variant=variant) if variant else msg("Lessons")
        else:
            title = msg("{variant} puzzles", variant=variant) if variant else msg("Puzzles")
        return Tab(title, sum(map(self._stars_of, group)), MOST_STARS * len(group))

    def _tile(self, index: int, is_next: bool) -> Tile:
        """Return the tile of the exercise with this index."""
        setup = self._exercises[index].setup
        if index not in self._pictures:
            try:
                referee = referee_for(setup.preset, self._registry)
                position = position_for(setup, referee, setup.attempts[0])
                self._pictures[index] = position, referee.look(position)
            except CrokinoleError:  # opening the exercise will say what is wrong
                self._pictures[index] = setup.state_before(setup.attempts[0]), Look()
        position, look = self._pictures[index]
        return Tile(
            setup.preset.title, position, look, self._stars_of(index), is_next, partial(self._open, index)
        )

    def _open_tab(self, tab: int) -> None:
        """Show the tiles of the tab with that index."""
        self._opened = tab

    def _open(self, index: int) -> None:
        """Open the screen for the exercise that has this index among them all."""
        self._start = index
        self.display.push(self._routes.lesson(self._exercises, index))

    def _push(self, route: Callable[[], Screen]) -> None:
        """Open the screen that `route` makes."""
        self.display.push(route())
