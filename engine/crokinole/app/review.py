"""After a game: the shots that cost most, each beside a better one."""

from collections.abc import Sequence
from functools import partial

from crokinole.app.coaching import chances
from crokinole.app.hud import Tool
from crokinole.app.picture import ghost_paths
from crokinole.app.shell import App
from crokinole.app.showing import show_shot
from crokinole.app.stage import Script, Stage
from crokinole.app.table_screen import ScoredScreen
from crokinole.catalogue.rulebook import referee_for
from crokinole.players.coach import Lapse
from crokinole.record import Record
from crokinole.steps import ShotOutcome
from crokinole.wording import player_name

_PLAYED, _BETTER = "#d83020", "#109c48"


class ReviewScreen(ScoredScreen):
    def __init__(self, app: App, record: Record, seats: Sequence[str]) -> None:
        super().__init__(
            app, Stage(app, referee_for(record.preset, app.shelf), record.state, seats[0]), record
        )
        self._record, self._at = record, 0
        self._lapses: list[Lapse] = []
        self.run(self._study(seats))

    def _study(self, seats: Sequence[str]) -> Script:
        self.stage.say("The coach is going over the game…", "This takes a few seconds.")
        review = self.app.thinker.review(self._record, self.app.shelf, seats)
        while not review.done():
            yield False
        self._lapses = review.result()
        if self._lapses:
            yield from self._compare()
        else:
            self.stage.say(
                "Nothing to mend", "The coach found no shot that a better choice would have beaten."
            )

    def _shots(self) -> tuple[Lapse, ShotOutcome, ShotOutcome]:
        lapse = self._lapses[self._at]
        played, (pick, shot) = (
            self._record.entries[lapse.step].outcome,
            (lapse.better.flick.pick, lapse.better.flick.shot),
        )
        assert isinstance(played, ShotOutcome)
        return lapse, played, ShotOutcome(pick.seat, pick.disc, shot, lapse.better.motion)

    def _compare(self, watch: ShotOutcome | None = None) -> Script:
        stage, (lapse, played, better) = self.stage, self._shots()
        before = self._record.before(lapse.step)
        stage.camera.sit(played.seat)
        self.active = before.seats[played.seat]
        who = f"{stage.look.round_name} {before.round}, {player_name(self._record, played.seat)}"
        stage.say(
            f"{self._at + 1} of {len(self._lapses)}: this shot cost about {lapse.cost:.0f} points",
            f"{who}. Red dashes: as played. Green: a better shot ({chances(lapse.better)}).",
        )
        if watch:
            stage.show(before)
            yield from show_shot(stage, watch)
            yield from stage.pause(1.2)
        stage.show(before)
        stage.mark(
            ghost_paths(played.motion, stage.look, _PLAYED, True)
            + ghost_paths(better.motion, stage.look, _BETTER)
        )
        yield True

    def _turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._lapses)
        self.run(self._compare())

    def leave(self) -> None:
        super().leave()
        self.app.stop_thinking()

    def tools(self) -> list[Tool]:
        close = [self.view_tool(), Tool("escape", "Close", self.app.pop)]
        if not self._lapses:
            return close
        _, played, better = self._shots()
        return [
            Tool("arrow_left", "Back", partial(self._turn, -1)),
            Tool("arrow_right", "Next", partial(self._turn, 1)),
            Tool("q", "Watch yours", lambda: self.run(self._compare(played))),
            Tool("e", "Watch the better one", lambda: self.run(self._compare(better))),
            *close,
        ]
