"""A lesson or a puzzle: one shot with a goal, tried until it comes off."""

from crokinole.app import style
from crokinole.app.hud import Tool
from crokinole.app.shell import App
from crokinole.app.showing import show_entry
from crokinole.app.stage import Label, Script
from crokinole.app.trying import TryingScreen
from crokinole.lessons import Exercise, met
from crokinole.match import Flick
from crokinole.physics import simulate
from crokinole.shots import launch
from crokinole.storage.progress import mark_solved

_RING_VALUES = [
    Label((0, 0, 0), "20", style.GOLD),
    *(Label((r, -38, 0), str(value)) for r, value in ((55, 15), (150, 10), (248, 5))),
]


class LessonScreen(TryingScreen):
    def __init__(self, app: App, exercises: list[Exercise], index: int) -> None:
        self._exercises, self._index, self._exercise = exercises, index, exercises[index]
        setup = self._exercise.setup
        self._position = setup.before(setup.attempts[0])
        super().__init__(app, setup.preset, self._position)
        self.solved, self.helping = False, index == 0
        self.run(self._try())

    def _try(self, missed: str = "") -> Script:
        stage, setup = self.stage, self._exercise.setup
        assert setup.goal
        self.solved = False
        while not self.solved:
            stage.show(self._position)
            stage.say(setup.preset.title, f"{setup.preset.summary}\n{missed}".strip())
            entry = self.played((yield from self.line_up(_RING_VALUES if self._index == 0 else ())))
            yield from show_entry(stage, entry)
            fault = met(setup.goal, self._position, entry)
            self.solved, missed = not fault, f"Not yet. {fault}"
        self.app.tell(mark_solved(self._exercise.name))
        self.app.sounds.play("win")
        stage.say(
            "Well done!", "Press Space for the next." if self._following else "That was the last.", style.GOLD
        )

    @property
    def _following(self) -> bool:
        return self._index + 1 < len(self._exercises)

    def _solution(self) -> Flick:
        return Flick(self.due().picks[0], self._exercise.setup.attempts[0].shot)

    def _advise(self) -> None:
        if self.aiming:
            flick = self._solution()
            shot = launch(flick.pick.seat, flick.pick.disc, flick.shot)
            self.aiming.advise(flick, simulate(self._position.discs, shot, self.preset.physics, True))
            advice = "It is lined up. Pull straight back, or hold Space, to the green mark on the meter."
            self.stage.say(self.preset.title, f"{self.preset.summary}\n{advice}")

    def _demonstrate(self) -> Script:
        self.solved = False
        self.stage.show(self._position)
        self.stage.say(self.preset.title, "Watch.")
        yield from show_entry(self.stage, self.played(self._solution()))
        yield from self._try("Now you try.")

    def _next(self) -> None:
        self.app.pop()
        if self._following:
            self.app.push(LessonScreen(self.app, self._exercises, self._index + 1))

    def footnote(self) -> str:
        kin = [it for it in self._exercises if it.kind == self._exercise.kind]
        return f"{self._exercise.kind.capitalize()} {kin.index(self._exercise) + 1} of {len(kin)}"

    def tools(self) -> list[Tool]:
        close = Tool("escape", "Close", self.app.pop)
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
