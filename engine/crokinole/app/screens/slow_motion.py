"""This module replays the last shots slowly, in the middle of a game."""

from functools import partial

from crokinole.app.screens.routes import Routes
from crokinole.app.screens.table_screen import ScoredScreen
from crokinole.app.table.hud import Tool
from crokinole.app.table.playback import SLOW, show_shot
from crokinole.app.table.stage import Script, Stage
from crokinole.messages import join_text, msg, plural
from crokinole.play.record import Record
from crokinole.play.wording import player_name
from crokinole.steps import ShotOutcome


class SlowMotion(ScoredScreen):
    """`SlowMotion` is a screen that replays the last shot, or an earlier one, and then closes itself."""

    def __init__(self, record: Record, game_stage: Stage, routes: Routes) -> None:
        super().__init__(
            Stage(game_stage.context, game_stage.referee, record.state, game_stage.camera.seat), record
        )
        self.stage.camera, self._record, self._shots_back = game_stage.camera, record, 0
        self._routes = routes
        self._shots = [
            (record.before(number), entry)
            for number, entry in reversed(list(enumerate(record.entries)))
            if entry.ruling
        ]
        self.run(self._watch())

    def _watch(self) -> Script:
        """Play the chosen shot slowly with its ruling, and then close this screen."""
        before, entry = self._shots[self._shots_back]
        assert isinstance(entry.outcome, ShotOutcome)
        assert entry.ruling
        self.stage.show(before)
        heading = msg("The last shot, in slow motion")
        if self._shots_back:
            count = self._shots_back + 1
            heading = plural("{count} shot ago, in slow motion", "{count} shots ago, in slow motion", count)
        name, ruling = player_name(self._record, entry.outcome.seat), entry.ruling
        call = msg("{name}: valid.", name=name) if ruling.valid else msg("{name}: a foul.", name=name)
        self.stage.say(heading, join_text(" ", [call, ruling.reason]))
        yield from show_shot(self.stage, entry.outcome, SLOW)
        yield from self.stage.pause(2.0)
        self.display.pop()

    def _go_back(self, shots: int) -> None:
        """Replay the shot that came so many before the one on show, or after it if `shots` is negative."""
        self._shots_back = min(max(self._shots_back + shots, 0), len(self._shots) - 1)
        self.run(self._watch())

    def _send(self) -> None:
        """Open the page that sends the shot on show to a friend."""
        self.display.push(
            self._routes.send_shot(self._record.preset, *self._shots[self._shots_back], self._record)
        )

    def leave(self) -> None:
        """End any close-up, since the game's screen shares this camera."""
        super().leave()
        self.stage.camera.close_up(None)

    def tools(self) -> list[Tool]:
        """Return the buttons that pick another shot, send it to a friend, and go back to the game."""
        return [
            Tool("arrow_left", msg("Before"), partial(self._go_back, 1)),
            Tool("arrow_right", msg("After"), partial(self._go_back, -1)),
            Tool("g", msg("Send"), self._send),
            self.close_tool(),
        ]

    def hidden_tools(self) -> list[Tool]:
        """Return the action that changes the view."""
        return [self.view_tool()]
