"""After a game: the shots that cost most, each beside a better one."""

from collections.abc import Sequence
from functools import partial

from crokinole.app.screens.coaching import chances
from crokinole.app.screens.table_screen import ScoredScreen
from crokinole.app.table.hud import Tool
from crokinole.app.table.paths import ghost_paths
from crokinole.app.table.playback import show_shot
from crokinole.app.table.stage import Script, Stage
from crokinole.app.table.venue import Venue
from crokinole.app.thinking import Thinking
from crokinole.catalogue.rulebook import referee_for
from crokinole.catalogue.shelf import Shelf
from crokinole.play.record import Record
from crokinole.play.wording import player_name
from crokinole.players.coach import Lapse
from crokinole.steps import ShotOutcome

_PLAYED, _BETTER = "#d83020", "#109c48"


class ReviewScreen(ScoredScreen):
    def __init__(self, venue: Venue, record: Record, shelf: Shelf, thinking: Thinking) -> None:
        seats, self._shelf, self._thinking = record.people, shelf, thinking
        super().__init__(Stage(venue, referee_for(record.preset, shelf), record.state, seats[0]), record)
        self._record, self._at = record, 0
        self._lapses: list[Lapse] = []
        self.run(self._study(seats))

    def _study(self, seats: Sequence[str]) -> Script:
        self.stage.say("The coach is going over the game…", "This takes a few seconds.")
        review = self._thinking.thinker.review(self._record, self._shelf, seats)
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
        self._thinking.stop()

    def tools(self) -> list[Tool]:
        close = [self.view_tool(), Tool("escape", "Close", self.display.pop)]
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
