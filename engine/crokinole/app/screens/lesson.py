"""This module holds the screen of a lesson or a puzzle: one shot with a goal, tried until it succeeds."""

from crokinole.app.aiming import Aiming
from crokinole.app.screens.coaching import lined_up_advice
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.single_shot import SingleShotScreen
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.playback import show_entry
from crokinole.app.table.side_card import Item, Words
from crokinole.app.table.stage import Label, Script
from crokinole.app.ui import style
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.course import Exercise
from crokinole.exercises.goals import goal_shortfall
from crokinole.messages import join_text, msg
from crokinole.play.record import Entry
from crokinole.play.shooting import Flick, preview_motion
from crokinole.steps import Proceed, Proceeded
from crokinole.storage.progress import mark_solved

_RING_VALUES = [
    Label((0, 0, 0), "20", style.GOLD),
    *(Label((r, -38, 0), str(value)) for r, value in ((55, 15), (150, 10), (248, 5))),
]


class LessonScreen(SingleShotScreen):
    """A `LessonScreen` runs the exercise at one index of a list, and leads on to the next."""

    def __init__(
        self,
        context: AppContext,
        exercises: list[Exercise],
        index: int,
        registry: PluginRegistry,
        routes: Routes,
    ) -> None:
        self._routes = routes
        self._exercises, self._index, self._exercise = exercises, index, exercises[index]
        setup = self._exercise.setup
        self._position = setup.state_before(setup.attempts[0])
        super().__init__(context, setup.preset, self._position, registry, setup.hand)
        self._advised: Aiming | None = None
        self._note = ""
        self.solved, self.helping = False, index == 0
        self.run(self._try_until_solved())

    def _try_until_solved(self, note: str = "") -> Script:
        """Let the player retry the exercise until they meet its goal, and then record it as solved.

        `note` is a message to show beside the board during the first try.
        """
        stage, setup = self.stage, self._exercise.setup
        assert setup.goal
        self.solved, self._note = False, note
        while not self.solved:
            stage.show(self._position)
            stage.say(setup.preset.title, setup.preset.summary)
            flick = yield from self.aim_shot(_RING_VALUES if self._index == 0 else ())
            entry = yield from self.shoot(flick, goal=setup.goal)
            yield from self._show_automatic_steps()
            fault = goal_shortfall(setup.goal, self._position, entry)
            self.solved = not fault
            self._note = join_text(" ", [msg("Not yet."), fault]) if fault else ""
        self.display.show_notice(mark_solved(self._exercise.name))
        self.display.guard_input(LONG_PAUSE)
        self.context.sounds.play("win")
        what_next = msg("That was the last.")
        if self._has_next:
            what_next = msg("Press {key} for the next.", key=self.display.keys.name_for("space"))
        stage.say(msg("Well done!"), what_next, style.GOLD)

    def _show_automatic_steps(self) -> Script:
        """Show the steps that the game takes by itself after the shot, as many as the exercise asks for."""
        stage = self.stage
        for _ in range(self._exercise.setup.play_on):
            if isinstance(step := stage.referee.next_step(stage.state), Proceed):
                outcome = Proceeded(step.label)
                entry = Entry(step, outcome, stage.referee.apply(stage.state, outcome))
                yield from show_entry(stage, entry, self.preset.physics)

    @property
    def _has_next(self) -> bool:
        """Return whether another exercise follows this one in the list."""
        return self._index + 1 < len(self._exercises)

    def _solution(self) -> Flick:
        """Return the flick that solves the exercise."""
        return Flick(self.due_step().picks[0], self._exercise.setup.attempts[0].shot)

    def _hint(self) -> None:
        """Line the player's disc up for the solution and show its path, if they are aiming."""
        if self.aiming:
            flick = self._solution()
            self.aiming.advise(flick, preview_motion(self._position, flick, self.preset.physics))
            self._advised, self.helping = self.aiming, False

    def _demonstrate(self) -> Script:
        """Play the solution for the player to watch, and then let them try."""
        self.solved = False
        self.stage.show(self._position)
        self.stage.say(self.preset.title, msg("Watch."))
        yield from self.shoot(self._solution())
        yield from self._show_automatic_steps()
        yield from self._try_until_solved(msg("Now you try."))

    def _open_next(self) -> None:
        """Close this exercise, and open the next one if there is one."""
        self.display.pop()
        if self._has_next:
            self.display.push(self._routes.lesson(self._exercises, self._index + 1))

    def side_items(self) -> list[Item]:
        """Return the side panel's contents: the difficulty and aiming-aid buttons, and any advice.

        The advice is a note on the last try, and how to play a hinted shot.
        """
        items = self.hand_and_aids_tools()
        if self._note:
            items.append(Words(self._note, style.GOLD))
        if self.aiming and self.aiming is self._advised:
            items.append(lined_up_advice(self.aiming, self.display.keys))
        return items

    def footnote(self) -> str:
        """Return this exercise's place among its variant's lessons or puzzles, such as "Lesson 2 of 9"."""
        group, kind = self._exercise.group, self._exercise.kind
        alike = [exercise for exercise in self._exercises if (exercise.group, exercise.kind) == (group, kind)]
        number = alike.index(self._exercise) + 1
        if kind == "puzzle":
            return msg("Puzzle {number} of {total}", number=number, total=len(alike))
        return msg("Lesson {number} of {total}", number=number, total=len(alike))

    def tools(self) -> list[Tool]:
        """Return the toolbar's buttons: for help and skipping, or for going on once the task is solved."""
        close = self.close_tool()
        if self.solved:
            onward = Tool("space", msg("Next") if self._has_next else msg("Finish"), self._open_next, True)
            return [
                onward,
                Tool("r", msg("Again"), lambda: self.run(self._try_until_solved())),
                self.view_tool(),
                close,
            ]
        return [
            Tool("c", msg("Hint"), self._hint),
            Tool("tab", msg("Show me"), lambda: self.run(self._demonstrate())),
            Tool("n", msg("Skip"), self._open_next),
            self.view_tool(),
            self.help_tool(),
            close,
        ]
