"""After a game: the shots that cost most, each beside a better one."""

from collections.abc import Sequence
from functools import partial

from crokinole.app.background.thinking import Thinking
from crokinole.app.screens.coaching import chances
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.table_screen import ScoredScreen
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.paths import ADVISED, ghost_paths
from crokinole.app.table.playback import show_shot
from crokinole.app.table.side_card import Item, Share, Words, heading
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.play.record import Record
from crokinole.play.remarks import remark
from crokinole.play.wording import player_name
from crokinole.players.coach import Mistake
from crokinole.players.shot_names import MISS
from crokinole.steps import ShotOutcome

_PLAYED = "#d83020"


class ReviewScreen(ScoredScreen):
    def __init__(
        self,
        context: AppContext,
        record: Record,
        registry: PluginRegistry,
        thinking: Thinking,
        routes: Routes,
    ) -> None:
        self._routes = routes
        seats, self._registry, self._thinking = record.people, registry, thinking
        super().__init__(Stage(context, referee_for(record.preset, registry), record.state, seats[0]), record)
        self._record, self._at = record, 0
        self._lapses: list[Mistake] = []
        self.run(self._study(seats))

    def _study(self, seats: Sequence[str]) -> Script:
        self.stage.say("The coach is going over the game…", "This takes a few seconds.")
        review = self._thinking.thinker.review(self._record, self._registry, seats)
        while not review.done():
            yield False
        self._lapses = review.result()
        if self._lapses:
            yield from self._compare()
        else:
            self.stage.say("Nothing to mend", "The coach found no shot that cost you anything.")

    def _shots(self) -> tuple[Mistake, ShotOutcome, ShotOutcome]:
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
        who = player_name(self._record, played.seat)
        amount = f"{lapse.cost:.0f}" if lapse.cost >= 3 else f"{max(lapse.cost, 0.1):.1f}"
        cost = f"this shot cost about {amount} points" if lapse.in_points else "a costly shot"
        stage.say(
            f"{self._at + 1} of {len(self._lapses)}: {cost}",
            f"Red dashes show what {'you' if who == 'You' else who} played.",
        )
        if watch:
            stage.show(before)
            yield from show_shot(stage, watch)
            yield from stage.pause(1.2)
        stage.show(before)
        stage.mark(
            ghost_paths(played.motion, stage.look, stage.board, _PLAYED, True)
            + ghost_paths(better.motion, stage.look, stage.board, ADVISED)
        )
        yield True

    def _turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._lapses)
        self.run(self._compare())

    def _try_again(self) -> None:
        lapse = self._lapses[self._at]
        flick, before = lapse.better.flick, self._record.before(lapse.step)
        self.display.push(self._routes.practice_at(self._record.preset, before, flick.pick.seat, flick.shot))

    def side_items(self) -> list[Item]:
        if not self._lapses:
            return []
        lapse, record = self._lapses[self._at], self._record
        better = lapse.better
        if lapse.fault == "stroke":
            said = remark(record.before(lapse.step), record.entries[lapse.step], record.preset.physics)
            how = f" Your stroke: {said.words.lower()}." if said and not said.perfect else ""
            items: list[Item] = [
                heading("The stroke, not the choice"),
                Words(f"The {better.name} was a good shot to try.{how}"),
            ]
        else:
            yours = (
                "Your shot could not work as it was lined up."
                if lapse.meant_kind == MISS
                else f"You chose the {lapse.meant}."
            )
            items = [
                heading("The choice, not the stroke"),
                Words(f"{yours} Better: the {better.name}. {better.why}"),
            ]
        items += [Words("The green shot, with your hand:", style.FAINT), *chances(better)]
        if lapse.wins is not None:
            items += [Words("After yours:", style.FAINT), Share("Win the round", lapse.wins, style.BAD)]
        return items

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
            Tool("e", "Watch the green one", lambda: self.run(self._compare(better))),
            Tool("t", "Try it again", self._try_again, True),
            *close,
        ]
