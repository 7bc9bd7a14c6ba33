"""A lesson or a puzzle: one shot with a goal, tried until it comes off."""

from crokinole.app.aiming import Aiming
from crokinole.app.screens.coaching import how_to_play_it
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
from crokinole.exercises.goals import met
from crokinole.messages import msg
from crokinole.play.record import Entry
from crokinole.play.shooting import Flick, preview
from crokinole.steps import Proceed, Proceeded
from crokinole.storage.progress import mark_solved

_RING_VALUES = [
    Label((0, 0, 0), "20", style.GOLD),
    *(Label((r, -38, 0), str(value)) for r, value in ((55, 15), (150, 10), (248, 5))),
]


class LessonScreen(SingleShotScreen):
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
        self._position = setup.before(setup.attempts[0])
        super().__init__(context, setup.preset, self._position, registry, setup.hand)
        self._advised: Aiming | None = None
        self._missed = ""
        self.solved, self.helping = False, index == 0
        self.run(self._try())

    def _try(self, missed: str = "") -> Script:
        stage, setup = self.stage, self._exercise.setup
        assert setup.goal
        self.solved, self._missed = False, missed
        while not self.solved:
            stage.show(self._position)
            stage.say(setup.preset.title, setup.preset.summary)
            flick = yield from self.aim_shot(_RING_VALUES if self._index == 0 else ())
            entry = yield from self.shoot(flick, goal=setup.goal)
            yield from self._play_on()
            fault = met(setup.goal, self._position, entry)
            self.solved, self._missed = not fault, fault and f"Not yet. {fault}"
        self.display.tell(mark_solved(self._exercise.name))
        self.display.guard_input(LONG_PAUSE)
        self.context.sounds.play("win")
        stage.say(
            "Well done!",
            msg("Press {key} for the next.", key=self.display.keys.cap("space"))
            if self._following
            else "That was the last.",
            style.GOLD,
        )

    def _play_on(self) -> Script:
        """Show what the game does next by itself, where the lesson is about that."""
        stage = self.stage
        for _ in range(self._exercise.setup.play_on):
            if isinstance(step := stage.referee.next_step(stage.state), Proceed):
                outcome = Proceeded(step.label)
                entry = Entry(step, outcome, stage.referee.apply(stage.state, outcome))
                yield from show_entry(stage, entry, self.preset.physics)

    @property
    def _following(self) -> bool:
        return self._index + 1 < len(self._exercises)

    def _solution(self) -> Flick:
        return Flick(self.due().picks[0], self._exercise.setup.attempts[0].shot)

    def _advise(self) -> None:
        if self.aiming:
            flick = self._solution()
            self.aiming.advise(flick, preview(self._position, flick, self.preset.physics))
            self._advised, self.helping = self.aiming, False

    def _demonstrate(self) -> Script:
        self.solved = False
        self.stage.show(self._position)
        self.stage.say(self.preset.title, "Watch.")
        yield from self.shoot(self._solution())
        yield from self._play_on()
        yield from self._try("Now you try.")

    def _next(self) -> None:
        self.display.pop()
        if self._following:
            self.display.push(self._routes.lesson(self._exercises, self._index + 1))

    def side_items(self) -> list[Item]:
        hint = (
            [how_to_play_it(self.aiming, self.display.keys)]
            if self.aiming and self.aiming is self._advised
            else []
        )
        return [*self.choices(), *[Words(self._missed, style.GOLD)] * bool(self._missed), *hint]

    def footnote(self) -> str:
        kin = [
            it for it in self._exercises if (it.group, it.kind) == (self._exercise.group, self._exercise.kind)
        ]
        return f"{self._exercise.kind.capitalize()} {kin.index(self._exercise) + 1} of {len(kin)}"

    def tools(self) -> list[Tool]:
        close = Tool("escape", "Close", self.display.pop)
        if self.solved:
            onward = Tool("space", "Next" if self._following else "Finish", self._next, True)
            return [onward, Tool("r", "Again", lambda: self.run(self._try())), self.view_tool(), close]
        return [
            Tool("c", "Hint", self._advise),
            Tool("tab", "Show me", lambda: self.run(self._demonstrate())),
            Tool("n", "Skip", self._next),
            self.view_tool(),
            self.help_tool(),
            close,
        ]
