"""This module holds the screen of a lesson or a puzzle: one shot with a goal, tried until it succeeds."""

from typing import Final

from crokinole.app.aiming import Aiming
from crokinole.app.screens.coaching import lined_up_items
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.single_shot import SingleShotScreen
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.markers import Label
from crokinole.app.table.playback import show_entry
from crokinole.app.table.side_card import Item, Words
from crokinole.app.table.stage import Script
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.stars import draw_award
from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.attempts import (
    AttemptResult,
    automatic_steps,
    flick_of,
    position_for,
    shortfall,
    step_due,
)
from crokinole.exercises.course import Exercise
from crokinole.look import Die
from crokinole.messages import join_text, msg, plural
from crokinole.play.record import Entry
from crokinole.play.shooting import preview_motion
from crokinole.steps import Roll, Rolled, Shoot
from crokinole.storage.progress import FEW_TRIES, MOST_STARS, mark_solved, stars_for

_RING_VALUES = [
    Label((0, 0, 0), "20", style.GOLD),
    *(Label((r, -38, 0), str(value)) for r, value in ((55, 15), (150, 10), (248, 5))),
]
_STAR_NOTES: Final = (659.0, 784.0, 1047.0)  # in hertz
_STAR_SECONDS: Final = 0.5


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
        self._start = setup.state_before(setup.attempts[0])
        super().__init__(context, setup.preset, self._start, registry, setup.hand)
        self._position = position_for(setup, self.stage.referee, setup.attempts[0])
        self._advised: Aiming | None = None
        self._note = ""
        self._tries, self._helped = 0, False
        self.stars = 0  # that this go has earned, which is none until the exercise is solved
        self._stars_shown = 0.0  # which grows to `stars`, as they appear one by one
        self.run(self._start_afresh())

    def _start_afresh(self) -> Script:
        """Begin a go with no tries and no help: show the game's first steps, and then let the player try."""
        self._tries, self._helped, self.last_stance, self.stars, self._note = 0, False, None, 0, ""
        self.stage.show(self._start)
        yield from self._show_automatic_steps(self._exercise.setup.play_first)
        yield from self._try_until_solved()

    def _try_until_solved(self, note: str = "") -> Script:
        """Let the player retry the exercise until they meet its goal, and then give them their stars.

        `note` is a message to show beside the board during the first try.
        """
        stage, setup = self.stage, self._exercise.setup
        first = automatic_steps(stage.referee, self._start, setup.play_first)
        self._note = note
        while True:
            stage.show(self._position)
            stage.say(setup.preset.title, setup.preset.summary, dice=_dice_of(first))
            flick = yield from self.aim_shot(_RING_VALUES if self._index == 0 else ())
            self._tries += 1
            entry = yield from self.shoot(flick, goal=setup.goal)
            yield from self._show_automatic_steps(setup.play_on)
            fault = shortfall(setup, stage.referee, AttemptResult(setup.attempts[0], self._position, entry))
            self._note = join_text(" ", [msg("Not yet."), fault]) if fault else ""
            if not fault:
                break
        yield from self._award_stars()

    def _award_stars(self) -> Script:
        """Store the stars that the player has earned, and show them one by one, each with its note."""
        self.stars, self._stars_shown = stars_for(self._tries, self._helped), 0.0
        self.display.show_notice(mark_solved(self._exercise.name, self.stars))
        self.display.guard_input(LONG_PAUSE)
        self.stage.say(msg("Well done!"), self._star_advice(), style.GOLD)
        still = self.context.settings.reduced_motion
        for star in range(self.stars):
            self.context.sounds.play_note(_STAR_NOTES[star])
            for progress in self.stage.progress_over(_STAR_SECONDS):
                self._stars_shown = self.stars if still else star + progress
                self.display.redraw()
                yield False
        if self.stars == MOST_STARS:
            self.context.sounds.play("win")

    def _star_advice(self) -> str:
        """Return the sentence that says how to earn more stars than this go did, or that it earned all."""
        if self.stars == MOST_STARS:
            return msg("You earned every star.")
        if self._helped:
            return msg("Do it again without help, for more stars.")
        return plural(
            "Do it in {count} try, for the last star.",
            "Do it within {count} tries, for the last star.",
            FEW_TRIES,
        )

    def _show_automatic_steps(self, count: int) -> Script:
        """Show up to `count` steps that the game takes by itself from the position on show."""
        for entry in automatic_steps(self.stage.referee, self.stage.state, count):
            yield from show_entry(self.stage, entry, self.preset.physics)

    def due_step(self) -> Shoot:
        """Return the step for the exercise's shot, which may offer a choice of discs."""
        return step_due(self._exercise.setup, self.stage.referee, self._position)

    @property
    def _has_next(self) -> bool:
        """Return whether another exercise follows this one in the list."""
        return self._index + 1 < len(self._exercises)

    def _hint(self) -> None:
        """Line the player's disc up for the solution and show its path, if they are aiming."""
        if self.aiming:
            setup = self._exercise.setup
            flick = flick_of(setup, setup.attempts[0])
            self.aiming.advise(flick, preview_motion(self._position, flick, self.preset.physics))
            self._advised, self._helped = self.aiming, True

    def _demonstrate(self) -> Script:
        """Play the solution for the player to watch, and then let them try."""
        setup, self._helped, self._note = self._exercise.setup, True, ""
        self.stage.show(self._position)
        self.stage.say(self.preset.title, msg("Watch."))
        yield from self.shoot(flick_of(setup, setup.attempts[0]))
        yield from self._show_automatic_steps(setup.play_on)
        yield from self._try_until_solved(msg("Now you try."))

    def _open_next(self) -> None:
        """Close this exercise, and open the next one if there is one."""
        self.display.pop()
        if self._has_next:
            self.display.push(self._routes.lesson(self._exercises, self._index + 1))

    def side_items(self) -> list[Item]:
        """Return any advice for beside the board: a note on the last try, and how to play a hinted shot."""
        items: list[Item] = []
        if self._note:
            items.append(Words(self._note, style.GOLD))
        if self.aiming and self.aiming is self._advised:
            items += lined_up_items(self.aiming, self.display.keys)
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
        """Return the toolbar's buttons: for help and the menu, or for going on once the task is solved."""
        if self.stars:
            onward = Tool("space", msg("Next") if self._has_next else msg("Finish"), self._open_next, True)
            return [
                onward,
                Tool("r", msg("Again"), lambda: self.run(self._start_afresh())),
                self.close_tool(),
            ]
        return [Tool("c", msg("Hint"), self._hint), self._show_me_tool(), self.menu_tool()]

    def _show_me_tool(self) -> Tool:
        """Return the button that plays the solution. Its key is Tab, unless that chooses among discs."""
        key = "tab" if len(self.due_step().picks) == 1 else "l"
        return Tool(key, msg("Show me"), lambda: self.run(self._demonstrate()))

    def hidden_tools(self) -> list[Tool]:
        """Return the actions that the menu lists, which also answer to their keys."""
        if self.stars:
            return [self.view_tool()]
        skip, show_me = Tool("n", msg("Skip"), self._open_next), self._show_me_tool()
        tools = [skip, *self.hand_and_aids_tools(), self.view_tool(), self.help_tool()]
        # No button of a gamepad stands for L, so the menu must offer it.
        return tools if show_me.key == "tab" else [show_me, *tools]

    def draw(self, canvas: Canvas) -> None:
        """Draw the table's panels, and any stars that have been earned."""
        super().draw(canvas)
        if self.stars:
            draw_award(canvas, self._stars_shown, MOST_STARS)


def _dice_of(entries: list[Entry]) -> list[tuple[Die, int]]:
    """Return each die of the last roll among these steps, with the index of the face that came up."""
    for entry in reversed(entries):
        if isinstance(entry.asked, Roll) and isinstance(entry.outcome, Rolled):
            return list(zip(entry.asked.dice, entry.outcome.faces, strict=True))
    return []
