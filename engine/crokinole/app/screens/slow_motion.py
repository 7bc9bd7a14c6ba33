"""The last shot again, slowly, in the middle of a game."""

from functools import partial

from crokinole.app.screens.table_screen import ScoredScreen
from crokinole.app.table.hud import Tool
from crokinole.app.table.playback import SLOW, show_shot
from crokinole.app.table.stage import Script, Stage
from crokinole.play.record import Record
from crokinole.play.wording import player_name
from crokinole.steps import ShotOutcome


class SlowMotion(ScoredScreen):
    """The last shot again, or one before it, and then back to where the player was."""

    def __init__(self, record: Record, over: Stage) -> None:
        super().__init__(Stage(over.context, over.referee, record.state, over.camera.seat), record)
        self.stage.camera, self._record, self._back = over.camera, record, 0
        self._shots = [
            (record.before(at), entry)
            for at, entry in reversed(list(enumerate(record.entries)))
            if entry.ruling
        ]
        self.run(self._watch())

    def _watch(self) -> Script:
        before, entry = self._shots[self._back]
        assert isinstance(entry.outcome, ShotOutcome)
        assert entry.ruling
        self.stage.show(before)
        which = f"{self._back + 1} shots ago" if self._back else "The last shot"
        who, ruling = player_name(self._record, entry.outcome.seat), entry.ruling
        self.stage.say(
            f"{which}, in slow motion", f"{who}: {'valid' if ruling.valid else 'a foul'}. {ruling.reason}"
        )
        yield from show_shot(self.stage, entry.outcome, SLOW)
        yield from self.stage.pause(2.0)
        self.display.pop()

    def _turn(self, by: int) -> None:
        self._back = min(max(self._back + by, 0), len(self._shots) - 1)
        self.run(self._watch())

    def leave(self) -> None:
        super().leave()
        self.stage.camera.close_up(None)

    def tools(self) -> list[Tool]:
        return [
            Tool("arrow_left", "The shot before", partial(self._turn, 1)),
            Tool("arrow_right", "After", partial(self._turn, -1)),
            self.view_tool(),
            Tool("escape", "Back to the game", self.display.pop),
        ]
